// Picking up a card or a run and putting it down, among the moves that the server offers.

import { parseMove } from "../table/cards.js";

const isHouse = (pile) => pile.startsWith("H");

export class Picker {
  #offered = [];
  #faults = [];
  source = null;
  count = 1;

  /** `player` has move(notation), showPick() and `isStrict`, true where a misfit costs the turn. */
  constructor(board, player, { playsFromWaste }) {
    Object.assign(this, { board, player, playsFromWaste });
  }

  /** Start afresh with a state's choices, or with null when there is no move to make. */
  offer(choices) {
    this.choices = choices;
    this.#offered = parsed([...(choices?.moves ?? []), ...(choices?.runs ?? [])]);
    this.#faults = parsed(choices?.faults ?? []);
    const piles = [...this.board.root.querySelectorAll("[data-pile]")];
    this.board.mark("source", piles.filter((pile) => this.canPick(pile.dataset.pile)));
    this.board.mark("drawable", choices?.moves.includes("draw") ? [this.board.pile("S")] : []);
    this.pick(choices && this.canPick("D") ? "D" : null);
  }

  canPick(pile) {
    const isOwn = isHouse(pile) || pile === "R" || pile === "D" || (pile === "W" && this.playsFromWaste);
    return Boolean(this.choices) && isOwn && this.board.faceUp(pile).length > 0;
  }

  /** With no count, pick the fewest cards that can go somewhere. */
  pick(source, count = null) {
    this.source = source;
    this.count = count ?? this.lengths[0] ?? 1;
    this.board.showPicked(source, this.count, this.targets);
    this.player.showPick();
  }

  /** The lengths of run that can leave the picked pile. */
  get lengths() {
    const counts = this.#offered.filter((move) => move.source === this.source).map((move) => move.count);
    return [...new Set(counts)].sort((a, b) => a - b);
  }

  get targets() {
    return this.#picked(this.#offered).map((move) => move.target);
  }

  /** A pile that the picked cards fit though a duty bars them from it, with the duty's words. */
  get barred() {
    const [fault] = this.#picked(this.#faults);
    return fault && { target: fault.target, words: this.choices.why_not[fault.notation] };
  }

  lengthen(step) {
    const count = step > 0 ? this.lengths.find((n) => n > this.count) : this.lengths.findLast((n) => n < this.count);
    if (count) this.pick(this.source, count);
  }

  /** A pile was clicked, or its key pressed. `count` is how deep into a house the click was. */
  choose(pile, count = null) {
    if (!this.choices) return this.board.fanOut(pile);
    if (pile === "S") return this.player.press("draw");
    if (pile === this.source) return count && count !== this.count ? this.pick(pile, count) : this.pick(null);
    if (this.source && this.#meansToPut(pile)) return this.put(pile);
    return this.canPick(pile) ? this.pick(pile, count) : this.board.fanOut(pile);
  }

  /** Try the picked cards on a pile. If they don't go there, the server says why. */
  put(pile) {
    if (pile === "W" && this.source === "D") return this.player.press("discard");
    if (pile === this.source || !takesCards(pile)) return this.pick(this.source, this.count);
    return this.player.move(`${this.source}-${pile}${this.count > 1 && isHouse(pile) ? `x${this.count}` : ""}`);
  }

  #meansToPut(pile) {
    if (this.#picked([...this.#offered, ...this.#faults]).some((move) => move.target === pile)) return true;
    if (pile === "W" && this.source === "D") return !this.#offered.some((move) => move.source === "W");
    // Where a misfit costs the turn, a stray click mustn't be taken for one. A drag still is.
    return takesCards(pile) && !this.player.isStrict && !this.#offered.some((move) => move.source === pile);
  }

  #picked(moves) {
    return moves.filter((move) => move.source === this.source && move.count === this.count);
  }
}

function takesCards(pile) {
  return isHouse(pile) || ["F", "OR", "OW"].includes(pile);
}

function parsed(notations) {
  return notations.map(parseMove).filter((move) => move.target);
}
