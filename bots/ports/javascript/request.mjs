import { NO_CARD, parseCard } from "./cards.mjs";
import { Move } from "./moves.mjs";
import { Pile } from "./pile.mjs";
import { Random, mixBits } from "./random.mjs";
import { Round } from "./round.mjs";
import { variantNamed } from "./variants.mjs";

const cardOrNone = (name) => (name ? parseCard(name) : NO_CARD);
const parsePile = (names) => Pile.of(names.map(parseCard));

/** What a bot is asked, as typed values. The manual's page on the protocol explains each field. */
export class Request {
  /** Read one line of JSON. */
  constructor(line) {
    const json = JSON.parse(line);
    if (json.rules) throw new Error("this port doesn't play house rules");
    this.protocol = json.protocol;
    this.variant = variantNamed(json.variant);
    this.seat = json.seat;
    this.round = json.round;
    this.scores = json.scores;
    this.target = json.target; // null in a single game
    this.stopCalls = json.stop_calls;
    this.opponent = { name: json.opponent.name, isPerson: json.opponent.kind === "person" };
    this.decision = json.decision;
    this.timeLeft = json.time_left;
    this.increment = json.increment;
    this.botSeed = json.bot_seed;
    this.history = json.history.map(({ seat, move, card }) => ({
      seat,
      move: Move.parse(move), // null for a Stop call or a misplay
      card: cardOrNone(card),
    }));
    this.lastRound = json.last_round; // null, or its end and points
    this.houses = json.houses.map(parsePile);
    this.foundations = json.foundations.map(parseCard);
    this.drawn = cardOrNone(json.drawn);
    this.players = json.players.map((seen) => ({
      reserve: parsePile(seen.reserve),
      reserveHidden: seen.reserve_hidden,
      stock: seen.stock,
      stockKnown: parsePile(seen.stock_known),
      waste: parsePile(seen.waste),
    }));
    this.unseen = json.unseen.map((pack) => pack.map(parseCard));
    this.shuffles = json.shuffles;
    this.revealed = json.revealed;
    this.idle = json.idle;
    this.turns = json.turns;
    this.legal = json.legal.map(Move.parse);
  }

  /**
   * Random numbers that depend only on the match and the decision, so that a bot plays the same on
   * your machine as on the site.
   */
  random() {
    return new Random(mixBits(mixBits(this.botSeed) + this.decision));
  }

  /** The position, with the unseen cards dealt at random. Pass one `random` for several deals. */
  sample(random = this.random()) {
    const packs = this.unseen.map((pack) => random.shuffled(pack));
    const sides = this.players.map(({ reserve, reserveHidden, stock, stockKnown, waste }, seat) => {
      const pack = packs[seat % packs.length]; // one for both, if they are swapped
      const isStockKnown = stockKnown.size > 0;
      return {
        reserve,
        hiddenReserve: Pile.of(pack.splice(0, reserveHidden)),
        stock: isStockKnown ? stockKnown : Pile.of(pack.splice(0, stock)),
        waste,
        isStockKnown,
      };
    });
    return new Round({ ...this, sides, turn: this.seat });
  }
}
