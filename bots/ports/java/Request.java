package crapette;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * What a bot is asked, as typed values. The manual's page on the protocol explains each field. As
 * there, target, lastRound and drawn may be null.
 */
public record Request(
        int protocol,
        Variant variant,
        int seat,
        int round,
        List<Integer> scores,
        Integer target,
        boolean stopCalls,
        Opponent opponent,
        int decision,
        double timeLeft,
        double increment,
        long botSeed,
        List<Entry> history,
        LastRound lastRound,
        List<Pile> houses,
        List<Card> foundations,
        Card drawn,
        List<Player> players,
        List<List<Card>> unseen,
        int shuffles,
        boolean revealed,
        List<Integer> idle,
        int turns,
        List<Move> legal) {

    /** Who is in the other seat. */
    public record Opponent(String name, boolean isPerson) {}

    /** One step of the round's history. The move is null for a Stop call or a misplay. */
    public record Entry(int seat, Move move, Card card) {}

    /** How the round before this one ended. */
    public record LastRound(boolean isStalemate, List<Integer> points) {}

    /** What can be seen of one seat's cards. */
    public record Player(Pile reserve, int reserveHidden, int stock, Pile stockKnown, Pile waste) {}

    /** Reads one line of JSON. Its keys may come in any order, and unknown ones are skipped. */
    public static Request parse(String line) {
        Json json = Json.parse(line);
        Json.require(json.get("rules").value() == null, "this port doesn't play house rules");
        return new Request(
                json.get("protocol").whole(),
                Variant.named(json.get("variant").text()),
                json.get("seat").whole(),
                json.get("round").whole(),
                json.get("scores").list(2, Json::whole),
                json.get("target").orNull(Json::whole),
                json.get("stop_calls").isTrue(),
                readOpponent(json.get("opponent")),
                json.get("decision").whole(),
                json.get("time_left").number(),
                json.get("increment").number(),
                (long) json.get("bot_seed").number(),
                json.get("history").list(Request::readEntry),
                json.get("last_round").orNull(Request::readLastRound),
                json.get("houses").list(8, Request::readPile),
                json.get("foundations").list(Request::readCard),
                json.get("drawn").orNull(Request::readCard),
                json.get("players").list(2, Request::readPlayer),
                json.get("unseen").list(pack -> pack.list(Request::readCard)),
                json.get("shuffles").whole(),
                json.get("revealed").isTrue(),
                json.get("idle").list(2, Json::whole),
                json.get("turns").whole(),
                json.get("legal").list(move -> Move.parse(move.text())));
    }

    /**
     * Random numbers that depend only on the match and the decision, so that a bot plays the same
     * on your machine as on the site.
     */
    public Random random() {
        return new Random(Pile.mixBits(botSeed << 32 | decision));
    }

    /** The position, with the unseen cards dealt at random. Call it again for another deal. */
    public Round sample(Random random) {
        var packs = unseen.stream().map(ArrayList<Card>::new).toList();
        for (List<Card> pack : packs) Collections.shuffle(pack, random);
        Side[] sides = {new Side(), new Side()};
        for (int owner = 0; owner < 2; owner++) {
            Player seen = players.get(owner);
            Side side = sides[owner];
            List<Card> pack = packs.get(owner % packs.size()); // one for both, if they are swapped
            side.reserve = seen.reserve;
            side.hiddenReserve = deal(pack, seen.reserveHidden);
            side.isStockKnown = !seen.stockKnown.isEmpty();
            side.stock = side.isStockKnown ? seen.stockKnown : deal(pack, seen.stock);
            side.waste = seen.waste;
        }
        var table = new Round(variant, houses, foundations, sides);
        table.drawn = drawn;
        table.turn = seat;
        table.revealed = revealed;
        table.shuffles = shuffles;
        table.idle = new int[] {idle.get(0), idle.get(1)};
        table.turns = turns;
        return table;
    }

    private static Pile deal(List<Card> pack, int count) {
        Pile pile = Pile.EMPTY;
        while (pile.size < count) pile = pile.plus(pack.remove(pack.size() - 1));
        return pile;
    }

    private static Card readCard(Json json) {
        return Card.parse(json.text());
    }

    private static Pile readPile(Json json) {
        return Pile.of(json.list(Request::readCard));
    }

    private static Opponent readOpponent(Json json) {
        return new Opponent(json.get("name").text(), "person".equals(json.get("kind").value()));
    }

    private static Entry readEntry(Json json) {
        Card card = json.get("card").orNull(Request::readCard);
        return new Entry(json.get("seat").whole(), Move.parse(json.get("move").text()), card);
    }

    private static LastRound readLastRound(Json json) {
        boolean isStalemate = json.get("end").text().equals("stalemate");
        return new LastRound(isStalemate, json.get("points").list(2, Json::whole));
    }

    private static Player readPlayer(Json json) {
        return new Player(
                readPile(json.get("reserve")),
                json.get("reserve_hidden").whole(),
                json.get("stock").whole(),
                readPile(json.get("stock_known")),
                readPile(json.get("waste")));
    }
}
