/** Where a card comes from or goes to, as the seat to move sees it. The houses are 0 to 7. */
export const Place = Object.freeze({
  FOUNDATION: 8,
  THEIR_RESERVE: 9,
  THEIR_WASTE: 10,
  RESERVE: 11,
  WASTE: 12,
  DRAWN: 13,
  NOWHERE: 14,
});

const NAMES = "H1 H2 H3 H4 H5 H6 H7 H8 F OR OW R W D".split(" ");
const BY_NAME = new Map();

/** A move. Each exists only once, so compare them with ===. It prints as the protocol writes it. */
export class Move {
  static DRAW = new Move("draw");
  static DISCARD = new Move("discard");
  static PASS = new Move("pass");
  static REVEAL = new Move("reveal");

  /** The move with a name such as "R-H3", "H2-H5x3" or "draw", or else null. */
  static parse(name) {
    return BY_NAME.get(name) ?? null;
  }

  /** The move of some cards from one place to another. */
  static transfer(source, target, cards = 1) {
    return TRANSFERS[source][target][cards - 1];
  }

  constructor(name, source = Place.NOWHERE, target = Place.NOWHERE, cards = 0) {
    this.name = name;
    this.source = source;
    this.target = target;
    this.cards = cards;
    this.isShuffle = source < 8 && target < 8; // from house to house
    BY_NAME.set(name, this);
  }

  toString() {
    return this.name;
  }
}

const TRANSFERS = NAMES.map((from, source) =>
  NAMES.map((to, target) =>
    Array.from({ length: source < 8 && target < 8 ? 13 : 1 }, (_, more) => {
      return new Move(`${from}-${to}${more ? `x${more + 1}` : ""}`, source, target, more + 1);
    }),
  ),
);
