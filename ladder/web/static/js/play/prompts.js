// What the table says when nothing has gone wrong: whose turn it is, a pick, a hint.

import { parseMove, written } from "../table/cards.js";
import { resultWords } from "../table/telling.js";

const PILES = { F: "a foundation", OR: "the opponent’s reserve", OW: "the opponent’s waste" };
const HINTS = { draw: "draw", discard: "send the drawn card to the waste", reveal: "reveal", pass: "pass" };

const pileWords = (pile) => PILES[pile] ?? `house ${pile[1]}`;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function standing(state, names, turn) {
  if (state.result) return resultWords(state.result, names).join(". ");
  if (state.status === "playing") return turn === state.seat ? "Your turn." : `${names[turn]} is playing.`;
  const absent = state.players.filter((player) => !player.arrived).map((player) => player.name);
  const by = new Date(state.deadline).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return `Waiting for ${absent.join(" and ")} to arrive, until ${by}.`;
}

export function pickWords({ board, source, count, targets, barred }) {
  const cards = cardsWords(board, source, count);
  // A barred run is told even beside other targets, since its reason isn't on the table to see.
  if (barred?.words && (count > 1 || !targets.length)) return written(`${cards} can’t go to ${pileWords(barred.target)} yet: ${barred.words}.`);
  return written(targets.length ? `${cards} can go to ${either.format(targets.map(pileWords))}.` : `${cards} has nowhere to go.`);
}

export function hintWords(board, hint) {
  const { source, target, count } = parseMove(hint);
  const from = source.startsWith("H") ? ` from ${pileWords(source)}` : "";
  return written(`Hint: ${HINTS[hint] ?? `move ${cardsWords(board, source, count)}${from} to ${pileWords(target)}`}.`);
}

function cardsWords(board, source, count) {
  return board.faceUp(source).slice(-count).join(" ");
}
