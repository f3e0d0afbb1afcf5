package crapette;

import java.util.List;

/** A pile of cards. It never changes, so positions can share it, and a copy of one is cheap. */
public final class Pile {
    public static final Pile EMPTY = new Pile(null, null, 0, 1);

    /** The top card, or null if the pile is empty. */
    public final Card top;

    /** The pile without its top card. */
    public final Pile below;

    public final int size;
    final long hash;

    private Pile(Card top, Pile below, int size, long hash) {
        this.top = top;
        this.below = below;
        this.size = size;
        this.hash = hash;
    }

    /** A pile of these cards, the bottom one first. */
    public static Pile of(List<Card> cards) {
        Pile pile = EMPTY;
        for (Card card : cards) pile = pile.plus(card);
        return pile;
    }

    /** Each bit of the result depends on every bit of the argument. This is from SplitMix64. */
    static long mixBits(long bits) {
        bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
        return bits ^ bits >>> 31;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** This pile with a card on top. */
    public Pile plus(Card card) {
        return new Pile(card, this, size + 1, mixBits(hash * 53 + card.index));
    }

    /** This pile turned over. */
    public Pile reversed() {
        Pile turned = EMPTY;
        for (Pile rest = this; !rest.isEmpty(); rest = rest.below) turned = turned.plus(rest.top);
        return turned;
    }

    /** The cards, the bottom one first. */
    public List<Card> cards() {
        var cards = new Card[size];
        for (Pile rest = this; !rest.isEmpty(); rest = rest.below) cards[rest.size - 1] = rest.top;
        return List.of(cards);
    }
}
