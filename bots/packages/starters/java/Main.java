// A Russian Bank bot. Try it: crapette match . house:random
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

public class Main {
    /** House-to-house moves to try in a row, in the hope of freeing a card. */
    static final int PATIENCE = 4;

    /** How much we like a move. "R-H3" takes the top of our reserve to house 3. */
    static int worth(String move, int shuffles) {
        if (move.startsWith("R-")) return 5; // reserve cards count double, so be rid of them first
        if (move.endsWith("-F") || move.contains("-O")) return 4; // a foundation, or the opponent
        if (move.startsWith("D-") || move.startsWith("W-")) return 3; // the drawn card, our waste
        if (move.startsWith("H")) return shuffles < PATIENCE ? 2 : 0; // house to house
        return 1; // draw, discard, pass or reveal
    }

    /**
     * The request is JSON with the whole table, of which this bot reads three fields. For the
     * rest, put a JSON parser beside this file: every .java file here is compiled.
     */
    static String field(String request, String key, char end) {
        int start = request.indexOf('"' + key + "\":") + key.length() + 3;
        return request.substring(start, request.indexOf(end, start));
    }

    static String choose(String request) {
        int shuffles = Integer.parseInt(field(request, "shuffles", ','));
        int decision = Integer.parseInt(field(request, "decision", ','));
        String legal = field(request, "legal", ']').replace("[", "").replace("\"", "");

        var byWorth = new TreeMap<Integer, List<String>>();
        for (String move : legal.split(",")) {
            byWorth.computeIfAbsent(worth(move, shuffles), key -> new ArrayList<>()).add(move);
        }
        List<String> best = byWorth.lastEntry().getValue();
        return best.get(decision % best.size()); // vary the choice among equals
    }

    /** One line in and one line out for each decision. What goes to System.err is your log. */
    public static void main(String[] arguments) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request; (request = requests.readLine()) != null; ) {
            System.out.println("{\"move\": \"" + choose(request) + "\"}");
        }
    }
}
