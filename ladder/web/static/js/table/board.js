// The one table, for playing, watching, replays and pictures. It shows what it is given.

import { BACK, RANKS, cardElement, parseMove, spoken } from "./cards.js";
import { element } from "./elements.js";
import { arrange } from "./gliding.js";

const PILE_WORDS = { R: "reserve", W: "waste", D: "drawn card", S: "stock" };

export class Board {
  #faceUp = {};

  /** `near` is the seat at the bottom. Piles are named as in that seat's moves: R, OW, H3. */
  constructor(root, { names, near = 0, target = null }) {
    Object.assign(this, { root, names, near, target });
    root.addEventListener("click", (event) => {
      const caption = event.target.closest("button[data-fan]");
      if (caption) this.fanOut(caption.dataset.fan);
    });
  }

  pile(name) {
    return this.root.querySelector(`[data-pile="${name}"]`);
  }

  side(seat) {
    return this.root.querySelector(seat === this.near ? ".near" : ".far");
  }

  /** The pile that `seat` means by this name. */
  pileOf(seat, name) {
    if (seat === this.near || !/^O?[RWDS]$/.test(name)) return this.pile(name);
    return this.pile(name.startsWith("O") ? name.slice(1) : `O${name}`);
  }

  faceUp(name) {
    return this.#faceUp[name];
  }

  /** Show a position, or a frame's, with cards gliding for so many milliseconds. */
  show({ position, scores = [0, 0], move = null, ending = null }, glide = 0) {
    const layout = new Map();
    this.#layMiddle(position, layout);
    for (const seat of [0, 1]) {
      this.#laySide(position, seat, layout);
      this.#showPlate(seat, position.sides[seat].count, scores[seat]);
    }
    this.showTurn(ending ? null : position.turn);
    const moved = arrange(layout, glide, (holder) => this.#origin(holder));
    this.mark("last", move && glide ? moved : []);
  }

  showTurn(turn) {
    for (const seat of [0, 1]) this.side(seat).classList.toggle("to-move", seat === turn);
  }

  /** Give a class to these elements, and to no others. */
  mark(name, elements) {
    for (const marked of this.root.querySelectorAll(`.${name}`)) marked.classList.remove(name);
    for (const each of elements) each.classList.add(name);
  }

  /** Show a card, or a run, as picked up, and where it may go. */
  showPicked(source, count, targets) {
    this.mark("picked", source ? [...this.pile(source).children].slice(-count) : []);
    this.mark("target", targets.map((name) => this.pile(name)));
  }

  /** Point at the piles of a move by `seat`, or at none. */
  pointAt(seat, move) {
    const { source, target } = parseMove(move ?? "");
    const piles = target ? [source, target] : [{ draw: "S", discard: "W", reveal: "R" }[move]];
    this.mark("pointed", piles.filter(Boolean).map((name) => this.pileOf(seat, name)));
  }

  fanOut(name) {
    const cards = this.#faceUp[name];
    if (!/^O?[RW]$/.test(name) || cards.length < 2) return;
    const fan = this.root.querySelector(".fan");
    const seat = name.startsWith("O") ? 1 - this.near : this.near;
    fan.replaceChildren(
      element("p", {}, `The ${PILE_WORDS[name.at(-1)]} of ${this.names[seat]}, bottom first`),
      element("div", { role: "img", "aria-label": listed(cards) }, ...cards.map(cardElement)),
    );
    fan.showPopover();
    fan.focus();
  }

  #layMiddle({ houses, foundations }, layout) {
    houses.forEach((cards, place) => {
      const house = this.#lay(layout, `H${place + 1}`, cards, `House ${place + 1}: ${listed(cards)}`);
      house.classList.toggle("long", cards.length > 7);
    });
    this.#label("F", `Foundations: ${listed(foundations)}`);
    [...this.pile("F").children].forEach((holder, place) => layout.set(holder, upTo(foundations[place])));
  }

  #laySide({ sides, drawn, turn }, seat, layout) {
    const { reserve, reserve_hidden: hidden, stock, waste } = sides[seat];
    const lay = (letter, faceUp, faceDown) => {
      const name = seat === this.near ? letter : `O${letter}`;
      const size = faceUp.length + faceDown;
      const words = [PILE_WORDS[letter], letter !== "D" && `${size} ${size === 1 ? "card" : "cards"}`, listed(faceUp.slice(-1), "")];
      const pile = this.#lay(layout, name, faceUp, `${this.names[seat]}: ${words.filter(Boolean).join(", ")}`);
      if (faceDown) layout.set(pile, [BACK, ...faceUp]);
      const caption = pile.nextElementSibling;
      caption.querySelector("b")?.replaceChildren(size);
      caption.disabled = faceUp.length < 2;
      caption.title = caption.disabled ? "" : "Fan these cards out";
      return pile;
    };
    lay("R", reserve, hidden);
    lay("W", waste, 0);
    lay("D", drawn && turn === seat ? [drawn] : [], 0);
    lay("S", [], stock).classList.toggle("turns-over", !stock && waste.length > 0);
  }

  #lay(layout, name, cards, label) {
    this.#faceUp[name] = cards;
    this.#label(name, label);
    layout.set(this.pile(name), cards);
    return this.pile(name);
  }

  #label(name, label) {
    if (this.pile(name).matches("button")) this.pile(name).setAttribute("aria-label", label);
  }

  #showPlate(seat, count, score) {
    const side = this.side(seat);
    side.dataset.seat = seat;
    side.querySelector(".name span").textContent = this.names[seat];
    side.querySelector(".count").textContent = count;
    const [points, progress] = side.querySelectorAll(".score, .progress");
    points.hidden = progress.hidden = !this.target;
    points.replaceChildren(element("b", {}, score), ` / ${this.target}`);
    progress.style.setProperty("--share", `${(100 * score) / (this.target ?? 1)}%`);
  }

  #origin(holder) {
    const name = holder.dataset.pile;
    return name?.endsWith("D") ? this.pile(name.replace("D", "S")) : holder;
  }
}

function listed(cards, otherwise = "empty") {
  return spoken(cards.join(", ")) || otherwise;
}

/** A foundation's cards, from its top one. */
function upTo(top) {
  return top ? [...RANKS.slice(0, RANKS.indexOf(top[0]) + 1)].map((rank) => rank + top[1]) : [];
}
