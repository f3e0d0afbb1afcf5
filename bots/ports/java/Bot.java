package crapette;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** A bot's main loop. */
public final class Bot {
    private Bot() {}

    /**
     * Answers the requests on standard input until it ends. What goes to System.err is your log.
     *
     * <p>{@code choose} returns a plan of one or more moves. The first is the answer to this
     * request, and the rest answer the following ones. After the first, forced moves may be listed
     * or left out. It is called again when the plan has run out, its next move isn't legal, or the
     * opponent has moved.
     */
    public static void run(Function<Request, List<Move>> choose) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Deque<Move> plan = new ArrayDeque<>();
        Request last = null;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isBlank()) continue;
            Request request = Request.parse(line);
            boolean isNext =
                    last != null
                            && request.round() == last.round()
                            && request.decision() == last.decision() + 1;
            if (!isNext || !follow(plan, request)) plan = new ArrayDeque<>(choose.apply(request));
            if (plan.isEmpty()) throw new IllegalStateException("choose must return a legal move");
            last = request;
            // The first newline ends any line that the bot left open, which would spoil the answer.
            System.out.println("\n{\"move\": \"" + plan.peek() + "\"}");
        }
    }

    /** Steps past the moves that have been played, and says whether the plan can answer. */
    private static boolean follow(Deque<Move> plan, Request request) {
        for (Request.Entry entry : request.history()) {
            if (entry.seat() != request.seat() || plan.isEmpty()) return false;
            if (plan.peek().equals(entry.move())) plan.pop();
        }
        return !plan.isEmpty() && request.legal().contains(plan.peek());
    }
}
