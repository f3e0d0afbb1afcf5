package crapette;

import java.util.EnumSet;

/** The three variants. Whatever differs between them is a field here. */
public enum Variant {
    RUSSIAN_BANK(
            "russian-bank",
            13,
            EnumSet.of(
                    Rule.FILL_SPACES,
                    Rule.FOUNDATIONS_FIRST,
                    Rule.HOUSE_BEFORE_LOADING,
                    Rule.RESERVE_BEFORE_STOCK,
                    Rule.PLAY_DRAWN)),
    CRAPETTE(
            "crapette",
            13,
            EnumSet.of(
                    Rule.MOVES_RUNS,
                    Rule.DRAWN_NEEDS_SPACE,
                    Rule.RESERVE_TO_FOUNDATION,
                    Rule.FOUNDATIONS_FIRST,
                    Rule.RESERVE_INTO_SPACE)),
    CRAPO(
            "crapo",
            14,
            EnumSet.of(
                    Rule.MOVES_RUNS,
                    Rule.PLAYS_FROM_WASTE,
                    Rule.HAS_REVEAL,
                    Rule.RESERVE_NEEDS_SPACE,
                    Rule.DRAWN_NEEDS_SPACE,
                    Rule.RESERVE_TO_FOUNDATION,
                    Rule.REVEAL_FIRST,
                    Rule.PLAY_DRAWN));

    /** The options that a variant may have, and then the duties. */
    public enum Rule {
        MOVES_RUNS,
        PLAYS_FROM_WASTE,
        HAS_REVEAL,
        RESERVE_NEEDS_SPACE, // to go anywhere but a foundation
        DRAWN_NEEDS_SPACE, // to go on the opponent's reserve
        FILL_SPACES, // 5.1
        RESERVE_TO_FOUNDATION, // 5.2
        FOUNDATIONS_FIRST, // 5.3
        HOUSE_BEFORE_LOADING, // 5.4
        RESERVE_BEFORE_STOCK, // 5.5
        RESERVE_INTO_SPACE, // 5.6
        REVEAL_FIRST, // 5.7
        PLAY_DRAWN // 5.8
    }

    public final String slug;
    public final int reserveSize;
    private final EnumSet<Rule> rules;

    Variant(String slug, int reserveSize, EnumSet<Rule> rules) {
        this.slug = slug;
        this.reserveSize = reserveSize;
        this.rules = rules;
    }

    public static Variant named(String slug) {
        for (Variant variant : values()) {
            if (variant.slug.equals(slug)) return variant;
        }
        throw new IllegalArgumentException("this port plays only russian-bank, crapette and crapo");
    }

    public boolean has(Rule rule) {
        return rules.contains(rule);
    }
}
