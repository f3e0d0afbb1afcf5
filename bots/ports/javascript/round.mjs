// Laying out a round, playing a move and keeping the score (sections 1, 4 and 6).
import { NO_CARD, rankOf } from "./cards.mjs";
import { listLegalMoves } from "./legal-moves.mjs";
import { Move, Place } from "./moves.mjs";
import { Pile } from "./pile.mjs";
import { mixBits } from "./random.mjs";

const TURN_LIMIT = 600;
const GOING_OUT_BONUS = 30;

/** One seat's piles, the face-down ones too. */
export class Side {
  constructor({ reserve, hiddenReserve, stock, waste = Pile.EMPTY, isStockKnown = false }) {
    this.reserve = reserve; // the face-up cards
    this.hiddenReserve = hiddenReserve;
    this.stock = stock; // the next card to be drawn is on top
    this.waste = waste;
    this.isStockKnown = isStockKnown; // whether the stock is a waste that was turned over
  }

  turnUpReserve() {
    this.reserve = this.reserve.plus(this.hiddenReserve.top);
    this.hiddenReserve = this.hiddenReserve.below;
  }

  draw() {
    if (!this.stock.size) {
      this.stock = Pile.of(this.waste.cards().reverse());
      this.waste = Pile.EMPTY;
      this.isStockKnown = true;
    }
    const card = this.stock.top;
    this.stock = this.stock.below;
    return card;
  }
}

/** A position. `new Round(table)` is a copy, which is cheap since the piles are shared. */
export class Round {
  /** A new round, from seat 0's 52 cards in dealing order and then seat 1's. */
  static layOut(variant, deal) {
    const size = variant.reserveSize;
    const packs = [deal.slice(0, 52), deal.slice(52)];
    const sides = packs.map((pack) => ({
      reserve: Pile.of([pack[0]]),
      hiddenReserve: Pile.of(pack.slice(1, size).reverse()),
      stock: Pile.of(pack.slice(size + 4).reverse()),
    }));
    const houses = packs.flatMap((pack) =>
      pack.slice(size, size + 4).map((card) => Pile.of([card])),
    );
    // The seat with the lower reserve card starts. The houses break a tie.
    const leads = [0, size, size + 1, size + 2, size + 3].map(
      (index) => rankOf(packs[0][index]) - rankOf(packs[1][index]),
    );
    return new Round({ variant, houses, sides, turn: leads.find(Boolean) > 0 ? 1 : 0 });
  }

  constructor(from) {
    this.variant = from.variant;
    this.houses = [...from.houses];
    this.foundations = from.foundations ?? []; // the top of each, in the order they were started
    this.sides = [new Side(from.sides[0]), new Side(from.sides[1])];
    this.drawn = from.drawn ?? NO_CARD;
    this.turn = from.turn; // the seat to move
    this.revealed = from.revealed ?? false; // whether this turn has had a reveal (4.5)
    this.shuffles = from.shuffles ?? 0; // house-to-house moves in a row (4.6)
    this.idle = [...(from.idle ?? [0, 0])]; // turns that each has ended with no progress (6.2)
    this.turns = from.turns ?? 0;
    this.isOver = from.isOver ?? false;
  }

  /** What a seat has left: 2 for each reserve card, and 1 for each of its others. */
  count(seat) {
    const { reserve, hiddenReserve, stock, waste } = this.sides[seat];
    const drawn = seat === this.turn && this.drawn !== NO_CARD ? 1 : 0;
    return 2 * (reserve.size + hiddenReserve.size) + stock.size + waste.size + drawn;
  }

  /** The seat that went out, or null in a stalemate and while the round goes on. */
  get winner() {
    return this.isOver && this.count(this.turn) === 0 ? this.turn : null;
  }

  /** What a seat scores, which is 0 until the round is over. */
  points(seat) {
    if (!this.isOver) return 0;
    const lead = this.count(1 - seat) - this.count(seat);
    return this.winner === seat ? lead + GOING_OUT_BONUS : Math.max(lead, 0);
  }

  /** The legal moves in the referee's order. There are none once the round is over. */
  legalMoves() {
    return this.isOver ? [] : listLegalMoves(this);
  }

  /** Whether a legal move shows a card that nobody has seen. In a sample, that card is a guess. */
  turnsUpCard(move) {
    const mine = this.sides[this.turn];
    if (move === Move.DRAW) return mine.stock.size > 0 && !mine.isStockKnown;
    if (move.source !== Place.RESERVE) return move === Move.REVEAL;
    return mine.reserve.size === 1 && mine.hiddenReserve.size > 0;
  }

  /** A hash of 53 bits, for transpositions. It ignores the order of the houses, and the counters. */
  key() {
    let high = 0;
    let low = 0;
    for (const house of this.houses) {
      high = (high + house.hashHigh) | 0;
      low = (low + house.hashLow) | 0;
    }
    const mixIn = (moreHigh, moreLow) => {
      high = mixBits(high + low + moreHigh);
      low = mixBits(low + high + moreLow);
    };
    mixIn(this.drawn, 2 * this.turn + this.revealed);
    for (const top of this.foundations) mixIn(top, 0);
    for (const { reserve, hiddenReserve, stock, waste, isStockKnown } of this.sides) {
      for (const pile of [reserve, hiddenReserve, stock, waste]) mixIn(pile.hashHigh, pile.hashLow);
      mixIn(isStockKnown && stock.size ? 1 : 0, 0);
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }

  /** The position after a legal move. */
  after(move) {
    const table = new Round(this);
    table.play(move);
    return table;
  }

  /** Play a move, which must be legal: that isn't checked. */
  play(move) {
    if (move.isShuffle) {
      this.#moveRun(move.source, move.target, move.cards);
      this.shuffles++;
    } else if (move.cards) {
      this.#putCard(move.target, this.#takeCard(move.source));
      this.#noteProgress();
      this.isOver = this.count(this.turn) === 0;
    } else if (move === Move.DRAW) {
      this.drawn = this.sides[this.turn].draw();
      this.shuffles = 0;
    } else if (move === Move.REVEAL) {
      this.sides[this.turn].turnUpReserve();
      this.revealed = true;
      this.#noteProgress();
    } else {
      this.#endTurn();
    }
  }

  #noteProgress() {
    this.shuffles = this.idle[0] = this.idle[1] = 0;
  }

  #moveRun(source, target, cards) {
    const card = this.#takeCard(source);
    if (cards > 1) this.#moveRun(source, target, cards - 1);
    this.#putCard(target, card);
  }

  #takeCard(source) {
    const mine = this.sides[this.turn];
    let card;
    if (source === Place.DRAWN) {
      card = this.drawn;
      this.drawn = NO_CARD;
    } else if (source === Place.WASTE) {
      card = mine.waste.top;
      mine.waste = mine.waste.below;
    } else if (source === Place.RESERVE) {
      card = mine.reserve.top;
      mine.reserve = mine.reserve.below;
      if (!mine.reserve.size && mine.hiddenReserve.size) mine.turnUpReserve(); // 3.6
    } else {
      card = this.houses[source].top;
      this.houses[source] = this.houses[source].below;
    }
    return card;
  }

  #putCard(target, card) {
    const theirs = this.sides[1 - this.turn];
    if (target === Place.FOUNDATION) {
      // An ace starts a foundation. Any other card goes on the first that takes it.
      const tops = [...this.foundations];
      tops[rankOf(card) === 1 ? tops.length : tops.indexOf(card - 1)] = card;
      this.foundations = tops;
    } else if (target === Place.THEIR_RESERVE) {
      theirs.reserve = theirs.reserve.plus(card);
    } else if (target === Place.THEIR_WASTE) {
      theirs.waste = theirs.waste.plus(card);
    } else {
      this.houses[target] = this.houses[target].plus(card);
    }
  }

  #endTurn() {
    const mine = this.sides[this.turn];
    if (this.drawn !== NO_CARD) mine.waste = mine.waste.plus(this.drawn);
    this.drawn = NO_CARD;
    this.idle[this.turn]++;
    this.turns++;
    this.turn = 1 - this.turn;
    this.shuffles = 0;
    this.revealed = false;
    this.isOver = this.turns >= TURN_LIMIT || (this.#isStuck(0) && this.#isStuck(1));
  }

  /** Whether a seat has been through all of its cards since the last progress (6.2). */
  #isStuck(seat) {
    const { stock, waste } = this.sides[seat];
    return this.idle[seat] >= Math.max(1, stock.size + waste.size);
  }
}
