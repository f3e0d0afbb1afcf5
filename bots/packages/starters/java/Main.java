// A Russian Bank bot. Try it: crapette match . house:random
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    /** How much we like a move. "R-H3" takes the top of our reserve to house 3. */
    static int worth(String move) {
        if (move.startsWith("R-")) return 4; // reserve cards count double, so be rid of them first
        if (move.endsWith("-F") || move.contains("-O")) return 3; // a foundation, or the opponent
        if (move.startsWith("D-") || move.startsWith("W-")) return 2; // the drawn card, our waste
        if (move.startsWith("H")) return 0; // house to house: only a search can tell when it helps
        return 1; // draw, discard, pass or reveal
    }

    /**
     * The request is JSON with the whole table. This reads only "legal", a list of plain strings.
     * For the rest, put a JSON parser beside this file: every .java file here is compiled.
     */
    static String choose(String request) {
        int start = request.indexOf('[', request.indexOf("\"legal\":"));
        String legal = request.substring(start + 1, request.indexOf(']', start));
        String best = null;
        for (String move : legal.replace("\"", "").split(",")) {
            if (best == null || worth(move) > worth(best)) best = move;
        }
        return best;
    }

    /** One line in and one line out for each decision. What goes to System.err is your log. */
    public static void main(String[] arguments) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request; (request = requests.readLine()) != null; ) {
            System.out.println("{\"move\": \"" + choose(request) + "\"}");
        }
    }
}
