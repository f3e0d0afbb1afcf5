// A Russian Bank bot that plans its turn. Try it: crapette match . house:planner
// The rules are in crapette/Round.java. To build it yourself: javac -d out Main.java
import crapette.Bot;
import crapette.Move;
import crapette.Pile;
import crapette.Request;
import crapette.Round;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;

public class Main {
    static final int BUDGET = 500; // positions for each plan

    /** A position, the moves that lead to it, its worth, and how many were found before it. */
    record Node(Round table, List<Move> plan, int value, int number) {}

    static final Comparator<Node> MOST_PROMISING_FIRST =
            Comparator.comparingInt(Node::value).reversed().thenComparingInt(Node::number);

    /**
     * How good a position is for a seat, in hundredths of a point. Start improving the bot here.
     * Don't look at a card that has just been turned up: in a sampled round it is only a guess.
     */
    static int worth(Round table, int seat) {
        if (table.isOver()) {
            int lead = table.points(seat) - table.points(1 - seat);
            return 100 * lead + (table.winner() == seat ? 100_000 : 0);
        }
        int value = 100 * (table.count(1 - seat) - table.count(seat));
        int tempo = 100; // what it is worth to be the one to move
        for (Pile house : table.houses()) {
            value -= 10 * house.size; // short houses are easier to work
            if (house.isEmpty()) tempo += 150; // any card fits an empty one
        }
        return value + (table.turn == seat ? tempo : -tempo);
    }

    /** A best-first search. It is called again whenever its plan has been played. */
    static List<Move> choose(Request request) {
        Round start = request.sample(request.random());
        var seen = new HashSet<>(List.of(start.key()));
        var open = new PriorityQueue<>(MOST_PROMISING_FIRST); // whose moves are still to be tried
        open.add(new Node(start, List.of(), 0, 0));
        var best = new Node(start, request.legal().subList(0, 1), Integer.MIN_VALUE, 0);

        while (!open.isEmpty() && seen.size() < BUDGET) {
            Node parent = open.remove();
            for (Move move : parent.table.legalMoves()) {
                Round table = parent.table.after(move);
                if (!seen.add(table.key())) continue;
                var plan = new ArrayList<>(parent.plan);
                plan.add(move);
                int value = worth(table, request.seat()) - plan.size(); // shorter is better
                var node = new Node(table, plan, value, seen.size());

                // A plan that ended between houses could just be undone by the next one.
                if (value > best.value && !move.isShuffle()) best = node;
                // A plan ends with the turn, or at a card that we can't know.
                if (table.turn == request.seat() && !parent.table.turnsUpCard(move)) open.add(node);
            }
        }
        return best.plan;
    }

    public static void main(String[] arguments) throws IOException {
        Bot.run(Main::choose);
    }
}
