// Showing cards: as elements, inside sentences, and for screen readers. The server names them as "TH" or "AS".

import { element } from "./elements.js";

export const BACK = "back";
export const RANKS = "A23456789TJQK";

const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const CARD_NAME = /\b([A2-9TJQK][CDHS])\b/g;

const rankLabel = ([rank]) => (rank === "T" ? "10" : rank);

export function cardElement(card) {
  const face = card === BACK ? [] : [element("b", {}, rankLabel(card))];
  return element("span", { class: "card", "data-card": card, "aria-hidden": true }, ...face);
}

/** A sentence for a screen reader, with its cards spelled out. */
export function withCardNames(sentence) {
  return sentence.replace(CARD_NAME, ([rank, suit]) => `${RANK_WORDS[rank] ?? rank} of ${SUIT_WORDS[suit]}`);
}

/** A sentence as nodes, with each card as its rank and suit symbol. */
export function withCardSymbols(sentence) {
  return sentence.split(CARD_NAME).map((part, place) => (place % 2 ? cardSymbol(part) : part));
}

function cardSymbol(card) {
  const colour = "DH".includes(card[1]) ? "red" : "black";
  const sign = `${rankLabel(card)}${SUIT_SYMBOLS[card[1]]}\ufe0e`;
  return element("span", { class: `named ${colour}`, role: "img", "aria-label": withCardNames(card) }, sign);
}

/** "H2-H5x3" as its piles and its number of cards. "draw" and the like have no target. */
export function parseMove(notation) {
  const [source, target, count = 1] = notation.split(/[-x]/);
  return { notation, source, target, count: Number(count) };
}
