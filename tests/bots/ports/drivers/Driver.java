// The driver of the Java port. __init__.py lists its commands.
import static java.nio.charset.StandardCharsets.UTF_8;

import crapette.Bot;
import crapette.Card;
import crapette.Move;
import crapette.Pile;
import crapette.Request;
import crapette.Round;
import crapette.Side;
import crapette.Variant;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

public class Driver {
    static final PrintStream out =
            new PrintStream(new BufferedOutputStream(System.out), false, UTF_8);
    static Round table;
    static Request request;
    static Random random = new Random(1);

    static String join(List<?> items) {
        return String.join(" ", items.stream().map(String::valueOf).toList());
    }

    static void print(String name, Object value) {
        if (value instanceof Pile pile) value = pile.cards();
        if (value instanceof List<?> items) value = join(items);
        if (value instanceof Boolean isSo) value = isSo ? 1 : 0;
        if (value instanceof Double number) value = String.format(Locale.ROOT, "%.3f", number);
        out.print(name + "=" + value + ";");
    }

    static void printPosition() {
        for (Pile house : table.houses()) print("house", house);
        print("foundations", table.foundations());
        print("drawn", Objects.toString(table.drawn, ""));
        for (Side side : table.sides) {
            print("reserve", side.reserve);
            print("waste", side.waste);
            print("known_stock", side.isStockKnown ? side.stock : "");
            print("hidden_stock", side.isStockKnown ? "" : side.stock);
            print("hidden_reserve", side.hiddenReserve);
        }
        print("turn", table.turn);
        print("shuffles", table.shuffles);
        print("revealed", table.revealed);
        print("idle", List.of(table.idle[0], table.idle[1]));
        print("turns", table.turns);
        print("counts", List.of(table.count(0), table.count(1)));
        print("over", table.isOver());
        print("winner", table.winner());
        print("points", List.of(table.points(0), table.points(1)));
        var legal = table.legalMoves().stream();
        print("legal", legal.map(move -> move + (table.turnsUpCard(move) ? "!" : "")).toList());
        out.println("key=" + table.key());
    }

    static String describe(Request.Entry entry) {
        String move = Objects.toString(entry.move(), "other");
        return entry.seat() + ":" + move + ":" + Objects.toString(entry.card(), "-");
    }

    static void printRequest() {
        print("protocol", request.protocol());
        print("variant", request.variant().slug);
        print("round", request.round());
        print("scores", request.scores());
        print("target", Objects.toString(request.target(), "0"));
        print("stop_calls", request.stopCalls());
        print("opponent", request.opponent().name());
        print("person", request.opponent().isPerson());
        print("decision", request.decision());
        print("bot_seed", request.botSeed());
        print("time_left", request.timeLeft());
        print("increment", request.increment());
        var last = request.lastRound();
        String end = last == null ? "none " : last.isStalemate() ? "stalemate " : "win ";
        print("last_round", end + (last == null ? "0 0" : join(last.points())));
        print("history", request.history().stream().map(Driver::describe).toList());
        out.println("legal=" + join(request.legal()));
    }

    static long perft(Round from, int depth) {
        if (depth == 0) return 1;
        return from.legalMoves().stream()
                .mapToLong(move -> perft(from.after(move), depth - 1))
                .sum();
    }

    static void timePlayouts(int count) {
        var clock = ManagementFactory.getThreadMXBean();
        long began = clock.getCurrentThreadCpuTime();
        long moves = 0;
        while (count-- > 0) {
            for (var playing = new Round(table); !playing.isOver(); moves++) {
                List<Move> legal = playing.legalMoves();
                playing.play(legal.get(random.nextInt(legal.size())));
            }
        }
        out.println(moves + " " + (clock.getCurrentThreadCpuTime() - began) / 1e9);
    }

    static List<Move> choose(Request asked) {
        Round sample = asked.sample(asked.random());
        var plan = new ArrayList<Move>();
        for (int step = 0; step < 6 && !sample.isOver(); step++) {
            List<Move> legal = sample.legalMoves();
            Move move = legal.get(asked.decision() % legal.size());
            if (legal.size() > 1 || asked.decision() % 2 == 1) plan.add(move);
            if (sample.turnsUpCard(move)) break;
            sample.play(move);
        }
        plan.add(Move.DRAW);
        return plan;
    }

    static void obey(String command, String rest) {
        switch (command) {
            case "deal" -> {
                var cards = Stream.of(rest.split(" ")).skip(1).map(Card::parse).toList();
                table = Round.layOut(Variant.named(rest.split(" ")[0]), cards);
                printPosition();
            }
            case "play" -> {
                List<Move> legal = table.legalMoves();
                if (!legal.isEmpty()) table.play(legal.get(Integer.parseInt(rest) % legal.size()));
                printPosition();
            }
            case "perft" -> out.println(perft(table, Integer.parseInt(rest)));
            case "request" -> {
                try {
                    request = Request.parse(rest);
                    random = request.random();
                    printRequest();
                } catch (IllegalArgumentException error) {
                    out.println("error: " + error.getMessage());
                }
            }
            case "sample" -> {
                table = request.sample(random);
                printPosition();
            }
            default -> timePlayouts(Integer.parseInt(rest));
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            Bot.run(Driver::choose);
            return;
        }
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(
                        line -> {
                            String[] parts = line.split(" ", 2);
                            obey(parts[0], parts[parts.length - 1]);
                        });
        out.flush();
    }
}
