import { NO_CARD } from "./cards.mjs";
import { mixBits } from "./random.mjs";

/** A pile of cards. It never changes, so positions can share it, and a copy of one is cheap. */
export class Pile {
  static EMPTY = new Pile(NO_CARD, null, 0, 1, 2);

  /** A pile of these cards, the bottom one first. */
  static of(cards) {
    return cards.reduce((pile, card) => pile.plus(card), Pile.EMPTY);
  }

  constructor(top, below, size, hashHigh, hashLow) {
    this.top = top; // or NO_CARD
    this.below = below; // the pile without its top card
    this.size = size;
    this.hashHigh = hashHigh; // a hash in two halves, since bitwise arithmetic has only 32 bits
    this.hashLow = hashLow;
  }

  /** This pile with a card on top. */
  plus(card) {
    const high = mixBits(this.hashLow + card);
    return new Pile(card, this, this.size + 1, high, mixBits(this.hashHigh + high + 1));
  }

  /** The cards, the bottom one first. */
  cards() {
    const cards = [];
    for (let rest = this; rest.size; rest = rest.below) cards.push(rest.top);
    return cards.reverse();
  }
}
