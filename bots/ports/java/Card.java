package crapette;

/** A card. There are only 52 of these, so compare them with ==. */
public final class Card {
    /** The suits, in pack order. */
    public enum Suit {
        CLUBS,
        DIAMONDS,
        HEARTS,
        SPADES
    }

    // Sets of cards have a bit for each.
    static final long ACES = 1L | 1L << 13 | 1L << 26 | 1L << 39;
    static final long KINGS = ACES << 12;

    private static final String RANKS = "A23456789TJQK";
    private static final String SUITS = "CDHS";
    private static final Card[] PACK = new Card[52];

    static {
        java.util.Arrays.setAll(PACK, Card::new);
    }

    /** Its place in a new pack: 0 is the ace of clubs, and 51 the king of spades. */
    public final int index;

    /** From 1 for an ace to 13 for a king. */
    public final int rank;

    public final Suit suit;
    final long bit;

    private Card(int index) {
        this.index = index;
        rank = index % 13 + 1;
        suit = Suit.values()[index / 13];
        bit = 1L << index;
    }

    public static Card of(int index) {
        return PACK[index];
    }

    /** Reads a name such as "TH". */
    public static Card parse(String text) {
        int rank = text.length() == 2 ? RANKS.indexOf(text.charAt(0)) : -1;
        int suit = rank >= 0 ? SUITS.indexOf(text.charAt(1)) : -1;
        if (suit < 0) throw new IllegalArgumentException(text + " isn't a card");
        return PACK[13 * suit + rank];
    }

    public boolean isRed() {
        return suit == Suit.DIAMONDS || suit == Suit.HEARTS;
    }

    @Override
    public String toString() {
        return "" + RANKS.charAt(rank - 1) + SUITS.charAt(suit.ordinal());
    }
}
