// Cards as elements, in sentences and aloud. The server names them as "TH" or "AS".

import { element } from "./elements.js";

export const BACK = "back";
export const RANKS = "A23456789TJQK";

const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARD_NAME = /\b([A2-9TJQK][CDHS])\b/g;

const index = ([rank]) => (rank === "T" ? "10" : rank);

export function cardElement(card) {
  const face = card === BACK ? [] : [element("b", {}, index(card))];
  return element("span", { class: "card", "data-card": card, "aria-hidden": true }, ...face);
}

/** A sentence for a screen reader, with its cards spelled out. */
export function spoken(sentence) {
  return sentence.replace(CARD_NAME, ([rank, suit]) => `${RANK_WORDS[rank] ?? rank} of ${SUIT_WORDS[suit]}`);
}

/** A sentence as nodes, with its cards as a rank and a suit's sign. */
export function written(sentence) {
  return sentence.split(CARD_NAME).map((part, place) => (place % 2 ? named(part) : part));
}

function named(card) {
  const colour = "DH".includes(card[1]) ? "red" : "black";
  const sign = `${index(card)}${SUIT_SIGNS[card[1]]}\ufe0e`;
  return element("span", { class: `named ${colour}`, role: "img", "aria-label": spoken(card) }, sign);
}

/** "H2-H5x3" as its piles and its number of cards. "draw" and the like have no target. */
export function parseMove(notation) {
  const [source, target, count = 1] = notation.split(/[-x]/);
  return { notation, source, target, count: Number(count) };
}
