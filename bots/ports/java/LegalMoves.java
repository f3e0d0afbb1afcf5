package crapette;

import crapette.Variant.Rule;

import java.util.ArrayList;
import java.util.List;

/** Finds the legal moves: what fits (sections 3 and 4), less what the duties bar (section 5). */
final class LegalMoves {
    // A set of places has a bit for each, by its ordinal.
    private static final int HOUSES = 0xFF;
    private static final int FOUNDATION = 1 << Place.FOUNDATION.ordinal();
    private static final int THEIR_RESERVE = 1 << Place.THEIR_RESERVE.ordinal();
    private static final int THEIR_WASTE = 1 << Place.THEIR_WASTE.ordinal();
    private static final int SHUFFLE_LIMIT = 40; // 4.6

    private final Round table;
    private final Variant variant;
    private final Houses houses;
    private final long theirReserveTakes;
    private final long theirWasteTakes;
    private final List<Move> moves = new ArrayList<>();

    // What the seat to move may do. The duties narrow this down before any move is listed.
    private int reserveTo;
    private int wasteTo;
    private int drawnTo;
    private int housesTo; // where a card from a house may go, if it fits there
    private boolean mayReveal;
    private boolean mayDraw;
    private boolean mayPass;
    private boolean mayDiscard;

    LegalMoves(Round table) {
        this.table = table;
        variant = table.variant;
        houses = table.houses;
        theirReserveTakes = loadsOn(table.sides[1 - table.turn].reserve);
        theirWasteTakes = loadsOn(table.sides[1 - table.turn].waste);
    }

    List<Move> list() {
        findOptions();
        applyDuties();
        if ((housesTo & ~HOUSES) != 0) {
            addTops(table.wanted | theirReserveTakes | theirWasteTakes, housesTo & ~HOUSES);
        }
        addCard(Place.RESERVE, reserveTo);
        addCard(Place.WASTE, wasteTo);
        addCard(Place.DRAWN, drawnTo);
        if (mayDiscard) moves.add(Move.DISCARD);
        if (mayReveal) moves.add(Move.REVEAL);
        if (mayDraw) moves.add(Move.DRAW);
        if (mayPass) moves.add(Move.PASS);
        if ((housesTo & HOUSES) != 0) {
            if (houses.spaces == 0) {
                addTops(houses.takes(), HOUSES);
            } else {
                addShufflesWithSpaces();
            }
        }
        return moves;
    }

    /** The cards that may be loaded on a pile: its top card's neighbours in the suit (3.3). */
    private static long loadsOn(Pile pile) {
        long top = pile.isEmpty() ? 0 : pile.top.bit;
        return (top & ~Card.KINGS) << 1 | (top & ~Card.ACES) >> 1;
    }

    /** The places outside the houses that take any of these cards. */
    private int placesTaking(long cards) {
        return ((cards & table.wanted) != 0 ? FOUNDATION : 0)
                | ((cards & theirReserveTakes) != 0 ? THEIR_RESERVE : 0)
                | ((cards & theirWasteTakes) != 0 ? THEIR_WASTE : 0);
    }

    private int placesFor(Card card) {
        return card == null ? 0 : placesTaking(card.bit) | houses.taking(card) | houses.spaces;
    }

    /** Where cards may go from house to house. A whole house may not move to a space (3.5). */
    private int shuffleTargets() {
        if (table.shuffles >= SHUFFLE_LIMIT) return 0;
        for (Pile house : houses.piles) {
            if (house.size > 1) return HOUSES;
        }
        return HOUSES & ~houses.spaces;
    }

    private void findOptions() {
        Side mine = table.sides[table.turn];
        reserveTo = placesFor(mine.reserve.top);
        wasteTo = variant.has(Rule.PLAYS_FROM_WASTE) ? placesFor(mine.waste.top) : 0;
        drawnTo = placesFor(table.drawn);
        housesTo = placesTaking(houses.tops) | shuffleTargets();
        if (houses.spaces == 0) {
            if (variant.has(Rule.RESERVE_NEEDS_SPACE)) reserveTo &= FOUNDATION;
            if (variant.has(Rule.DRAWN_NEEDS_SPACE)) drawnTo &= ~THEIR_RESERVE;
        }
        mayDiscard = table.drawn != null;
        mayDraw = !mayDiscard && mine.stock.size + mine.waste.size > 0;
        mayPass = !mayDiscard && !mayDraw;
        mayReveal =
                variant.has(Rule.HAS_REVEAL)
                        && !mayDiscard
                        && !table.revealed
                        && houses.spaces == 0
                        && !mine.hiddenReserve.isEmpty()
                        && (reserveTo & FOUNDATION) == 0; // 4.5
    }

    /** Each duty looks only at what the ones before it have left. */
    private void applyDuties() {
        if (variant.has(Rule.FILL_SPACES) && houses.spaces != 0) {
            boolean drawsForSpace = mayDraw && table.sides[table.turn].reserve.isEmpty();
            if (drawsForSpace || canReach(houses.spaces)) {
                allowOnly(houses.spaces);
                mayDraw = drawsForSpace;
            }
        }
        if (variant.has(Rule.RESERVE_TO_FOUNDATION) && (reserveTo & FOUNDATION) != 0) {
            allowOnly(0);
            reserveTo = FOUNDATION;
        }
        if (variant.has(Rule.FOUNDATIONS_FIRST) && canReach(FOUNDATION)) allowOnly(FOUNDATION);
        if (variant.has(Rule.HOUSE_BEFORE_LOADING)) {
            if ((reserveTo & HOUSES) != 0) reserveTo &= HOUSES | FOUNDATION;
            if ((drawnTo & HOUSES) != 0) drawnTo &= HOUSES | FOUNDATION;
        }
        if (variant.has(Rule.RESERVE_BEFORE_STOCK) && reserveTo != 0
                || variant.has(Rule.RESERVE_INTO_SPACE) && (reserveTo & houses.spaces) != 0
                || variant.has(Rule.REVEAL_FIRST) && mayReveal) {
            mayDraw = mayPass = false;
        }
        if (variant.has(Rule.PLAY_DRAWN) && drawnTo != 0) mayDiscard = false;
    }

    private boolean canReach(int targets) {
        return ((reserveTo | wasteTo | drawnTo | housesTo) & targets) != 0;
    }

    private void allowOnly(int targets) {
        reserveTo &= targets;
        wasteTo &= targets;
        drawnTo &= targets;
        housesTo &= targets;
        mayReveal = mayDraw = mayPass = mayDiscard = false;
    }

    private static Place lowest(int places) {
        return Place.ALL[Integer.numberOfTrailingZeros(places)];
    }

    private void addTransfers(Place source, int targets, int cards) {
        for (; targets != 0; targets &= targets - 1) {
            moves.add(new Move(Move.Kind.TRANSFER, source, lowest(targets), cards));
        }
    }

    /** The referee lists a card's moves to the houses after its others. */
    private void addCard(Place source, int targets) {
        addTransfers(source, targets & ~HOUSES, 1);
        addTransfers(source, targets & HOUSES, 1);
    }

    /** Moves of the houses' top cards are listed by card, the last in the pack first. */
    private void addTops(long cards, int allowed) {
        for (cards &= houses.tops; cards != 0; cards ^= Long.highestOneBit(cards)) {
            Card card = Card.of(63 - Long.numberOfLeadingZeros(cards));
            for (int sources = houses.holding(card); sources != 0; sources &= sources - 1) {
                addTransfers(lowest(sources), placesFor(card) & allowed, 1);
            }
        }
    }

    /** Each space doubles the longest run that may move (3.4). These moves are listed by house. */
    private void addShufflesWithSpaces() {
        int longest = variant.has(Rule.MOVES_RUNS) ? 1 << Integer.bitCount(houses.spaces) : 1;
        for (int source = 0; source < houses.piles.length; source++) {
            Pile rest = houses.piles[source];
            for (int cards = 1; cards <= longest && !rest.isEmpty(); cards++, rest = rest.below) {
                int targets = houses.taking(rest.top) | (rest.size > 1 ? houses.spaces : 0);
                addTransfers(Place.ALL[source], targets & housesTo, cards);
            }
        }
    }
}
