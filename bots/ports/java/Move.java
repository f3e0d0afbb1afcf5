package crapette;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A move. Unless it is a transfer, its places are null. It prints as the protocol writes it. */
public record Move(Kind kind, Place source, Place target, int cards) {
    /** In a transfer, cards go from one place to another, as in R-H3 or H2-H5x3. */
    public enum Kind {
        TRANSFER,
        DRAW,
        DISCARD,
        PASS,
        REVEAL
    }

    public static final Move DRAW = new Move(Kind.DRAW, null, null, 0);
    public static final Move DISCARD = new Move(Kind.DISCARD, null, null, 0);
    public static final Move PASS = new Move(Kind.PASS, null, null, 0);
    public static final Move REVEAL = new Move(Kind.REVEAL, null, null, 0);

    private static final Pattern TRANSFER =
            Pattern.compile("(H[1-8]|[RWD])-(H[1-8]|F|O[RW])(?:x(\\d\\d?))?");

    /** The move that this text names, or null. */
    public static Move parse(String text) {
        var parts = TRANSFER.matcher(text);
        if (parts.matches()) {
            int cards = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
            Place source = Place.parse(parts.group(1));
            return new Move(Kind.TRANSFER, source, Place.parse(parts.group(2)), cards);
        }
        for (Move word : List.of(DRAW, DISCARD, PASS, REVEAL)) {
            if (word.toString().equals(text)) return word;
        }
        return null;
    }

    /** Whether it goes from house to house. */
    public boolean isShuffle() {
        return kind == Kind.TRANSFER && source.isHouse() && target.isHouse();
    }

    @Override
    public String toString() {
        if (kind != Kind.TRANSFER) return kind.name().toLowerCase(Locale.ROOT);
        return source.notation + "-" + target.notation + (cards > 1 ? "x" + cards : "");
    }
}
