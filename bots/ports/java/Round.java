package crapette;

import java.util.ArrayList;
import java.util.List;

/** A position, its moves and its score (sections 1, 4 and 6). To try a move, use after(). */
public final class Round {
    private static final int TURN_LIMIT = 600;
    private static final int GOING_OUT_BONUS = 30;

    public final Variant variant;
    public final Side[] sides;

    /** The drawn card, or null. */
    public Card drawn;

    /** The seat to move. */
    public int turn;

    /** Whether this turn has had a reveal (4.5). */
    public boolean revealed;

    /** House-to-house moves in a row (4.6). */
    public int shuffles;

    /** The turns that each seat has ended since the last progress (6.2). */
    public int[] idle = new int[2];

    public int turns;

    final Houses houses;
    long wanted; // the cards that fit a foundation
    private List<Card> foundations;
    private boolean isOver;

    /** Any position, with seat 0 to move and the counters at 0. */
    public Round(Variant variant, List<Pile> houses, List<Card> foundations, Side[] sides) {
        this.variant = variant;
        this.houses = new Houses(houses);
        this.sides = sides;
        setFoundations(List.copyOf(foundations));
    }

    /** A copy, which is cheap since the piles are shared. */
    public Round(Round other) {
        variant = other.variant;
        sides = new Side[] {other.sides[0].copy(), other.sides[1].copy()};
        drawn = other.drawn;
        turn = other.turn;
        revealed = other.revealed;
        shuffles = other.shuffles;
        idle = other.idle.clone();
        turns = other.turns;
        houses = new Houses(other.houses);
        wanted = other.wanted;
        foundations = other.foundations;
        isOver = other.isOver;
    }

    /** A new round, from seat 0's 52 cards in dealing order and then seat 1's. */
    public static Round layOut(Variant variant, List<Card> deal) {
        int size = variant.reserveSize;
        var houses = new ArrayList<Pile>();
        Side[] sides = {new Side(), new Side()};
        for (int seat = 0; seat < 2; seat++) {
            List<Card> pack = deal.subList(52 * seat, 52 * (seat + 1));
            sides[seat].hiddenReserve = Pile.of(pack.subList(0, size)).reversed();
            sides[seat].turnUpReserve();
            for (Card card : pack.subList(size, size + 4)) houses.add(Pile.EMPTY.plus(card));
            sides[seat].stock = Pile.of(pack.subList(size + 4, 52)).reversed();
        }
        // The seat with the lower reserve card starts. The houses break a tie.
        int lead = sides[0].reserve.top.rank - sides[1].reserve.top.rank;
        for (int house = 0; lead == 0 && house < 4; house++) {
            lead = houses.get(house).top.rank - houses.get(4 + house).top.rank;
        }
        var table = new Round(variant, houses, List.of(), sides);
        table.turn = lead > 0 ? 1 : 0;
        return table;
    }

    public List<Pile> houses() {
        return List.of(houses.piles);
    }

    /** The top card of each foundation, in the order that they were started. */
    public List<Card> foundations() {
        return foundations;
    }

    public boolean isOver() {
        return isOver;
    }

    /** What a seat has left: 2 for each reserve card, and 1 for each of its others. */
    public int count(int seat) {
        Side side = sides[seat];
        int others = side.stock.size + side.waste.size + (seat == turn && drawn != null ? 1 : 0);
        return 2 * (side.reserve.size + side.hiddenReserve.size) + others;
    }

    /** The seat that went out, or -1 in a stalemate and while the round goes on. */
    public int winner() {
        return isOver && count(turn) == 0 ? turn : -1;
    }

    /** What a seat scores, which is 0 until the round is over. */
    public int points(int seat) {
        if (!isOver) return 0;
        int lead = count(1 - seat) - count(seat);
        return winner() == seat ? lead + GOING_OUT_BONUS : Math.max(lead, 0);
    }

    /** The legal moves in the referee's order. There are none once the round is over. */
    public List<Move> legalMoves() {
        return isOver ? List.of() : new LegalMoves(this).list();
    }

    /** Whether a legal move shows a card that nobody has seen. In a sample, it is a guess. */
    public boolean turnsUpCard(Move move) {
        Side mine = sides[turn];
        if (move.kind() == Move.Kind.DRAW) return !mine.stock.isEmpty() && !mine.isStockKnown;
        if (move.source() == Place.RESERVE) {
            return mine.reserve.size == 1 && !mine.hiddenReserve.isEmpty();
        }
        return move.kind() == Move.Kind.REVEAL;
    }

    /** A hash for finding transpositions. It ignores the order of the houses, and the counters. */
    public long key() {
        long key =
                Pile.mixBits(
                        4 * (drawn == null ? 53 : drawn.index + 1) + 2 * turn + (revealed ? 1 : 0));
        for (Pile house : houses.piles) key += house.hash;
        for (Card top : foundations) key = Pile.mixBits(key + top.index);
        return sides[1].hash(sides[0].hash(key));
    }

    /** The position after a legal move. */
    public Round after(Move move) {
        var table = new Round(this);
        table.play(move);
        return table;
    }

    /** Plays a move, which must be legal: that isn't checked. */
    public void play(Move move) {
        switch (move.kind()) {
            case TRANSFER -> transfer(move);
            case DRAW -> {
                drawn = sides[turn].draw();
                shuffles = 0;
            }
            case REVEAL -> {
                sides[turn].turnUpReserve();
                revealed = true;
                noteProgress();
            }
            default -> endTurn();
        }
    }

    private void noteProgress() {
        shuffles = idle[0] = idle[1] = 0;
    }

    private void transfer(Move move) {
        if (move.isShuffle()) {
            houses.moveRun(move.source().ordinal(), move.target().ordinal(), move.cards());
            shuffles++;
        } else {
            putCard(move.target(), takeCard(move.source()));
            noteProgress();
            isOver = count(turn) == 0;
        }
    }

    private Card takeCard(Place source) {
        Side mine = sides[turn];
        if (source.isHouse()) return houses.take(source.ordinal());
        if (source == Place.RESERVE) return mine.takeFromReserve();
        Card card;
        if (source == Place.WASTE) {
            card = mine.waste.top;
            mine.waste = mine.waste.below;
        } else {
            card = drawn;
            drawn = null;
        }
        return card;
    }

    private void putCard(Place target, Card card) {
        Side theirs = sides[1 - turn];
        switch (target) {
            case FOUNDATION -> putOnFoundation(card);
            case THEIR_RESERVE -> theirs.reserve = theirs.reserve.plus(card);
            case THEIR_WASTE -> theirs.waste = theirs.waste.plus(card);
            default -> houses.put(target.ordinal(), card);
        }
    }

    /** An ace starts a foundation. Any other card goes on the first that takes it. */
    private void putOnFoundation(Card card) {
        var tops = new ArrayList<>(foundations);
        if (card.rank == 1) {
            tops.add(card);
        } else {
            tops.set(tops.indexOf(Card.of(card.index - 1)), card);
        }
        setFoundations(List.copyOf(tops));
    }

    private void setFoundations(List<Card> tops) {
        foundations = tops;
        wanted = Card.ACES;
        for (Card top : tops) wanted |= (top.bit & ~Card.KINGS) << 1;
    }

    private void endTurn() {
        if (drawn != null) sides[turn].waste = sides[turn].waste.plus(drawn);
        drawn = null;
        idle[turn]++;
        turns++;
        turn = 1 - turn;
        shuffles = 0;
        revealed = false;
        isOver = turns >= TURN_LIMIT || (isStuck(0) && isStuck(1));
    }

    /** Whether a seat has been through all of its cards since the last progress (6.2). */
    private boolean isStuck(int seat) {
        return idle[seat] >= Math.max(1, sides[seat].stock.size + sides[seat].waste.size);
    }
}
