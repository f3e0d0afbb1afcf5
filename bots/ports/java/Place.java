package crapette;

/** Where a card comes from or goes to, as the seat to move sees it. */
public enum Place {
    H1("H1"),
    H2("H2"),
    H3("H3"),
    H4("H4"),
    H5("H5"),
    H6("H6"),
    H7("H7"),
    H8("H8"),
    FOUNDATION("F"),
    THEIR_RESERVE("OR"),
    THEIR_WASTE("OW"),
    RESERVE("R"),
    WASTE("W"),
    DRAWN("D");

    static final Place[] ALL = values();

    final String notation;

    Place(String notation) {
        this.notation = notation;
    }

    /** If it is, its ordinal is the house's number, from 0. */
    public boolean isHouse() {
        return ordinal() < 8;
    }

    /** The place with this notation, or null. */
    static Place parse(String text) {
        for (Place place : ALL) {
            if (place.notation.equals(text)) return place;
        }
        return null;
    }
}
