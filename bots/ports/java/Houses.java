package crapette;

import java.util.List;

/** The eight houses, with an index of their top cards, which every move needs. */
final class Houses {
    final Pile[] piles;
    long tops; // the cards on top, with a bit for each
    int spaces; // the empty houses, with a bit for each
    private final byte[] holders; // for each card, the houses that it is on top of

    Houses(List<Pile> houses) {
        piles = houses.toArray(new Pile[0]);
        holders = new byte[52];
        for (int house = 0; house < piles.length; house++) rememberTop(house);
    }

    Houses(Houses other) {
        piles = other.piles.clone();
        tops = other.tops;
        spaces = other.spaces;
        holders = other.holders.clone();
    }

    /** The houses that this card is on top of. */
    int holding(Card card) {
        return holders[card.index] & 0xFF;
    }

    /** The houses on whose top card this one goes: one rank higher, of the other colour (3.2). */
    int taking(Card card) {
        if (card.rank == 13) return 0;
        int suit = card.isRed() ? 0 : 13; // the first of the two that it needs
        return (holders[suit + card.rank] | holders[39 - suit + card.rank]) & 0xFF;
    }

    /** The cards that go on any of the top cards. */
    long takes() {
        long redRanks = (tops >> 1 | tops >> 40) & 0xFFF;
        long blackRanks = (tops >> 14 | tops >> 27) & 0xFFF;
        return blackRanks | redRanks << 13 | redRanks << 26 | blackRanks << 39;
    }

    Card take(int house) {
        Card card = piles[house].top;
        set(house, piles[house].below);
        return card;
    }

    void put(int house, Card card) {
        set(house, piles[house].plus(card));
    }

    void moveRun(int source, int target, int cards) {
        Card card = take(source);
        if (cards > 1) moveRun(source, target, cards - 1);
        put(target, card);
    }

    private void set(int house, Pile pile) {
        Card top = piles[house].top;
        if (top == null) {
            spaces &= ~(1 << house);
        } else {
            holders[top.index] &= (byte) ~(1 << house);
            if (holders[top.index] == 0) tops &= ~top.bit;
        }
        piles[house] = pile;
        rememberTop(house);
    }

    private void rememberTop(int house) {
        Card top = piles[house].top;
        if (top == null) {
            spaces |= 1 << house;
        } else {
            holders[top.index] |= (byte) (1 << house);
            tops |= top.bit;
        }
    }
}
