// The status messages under the table: whose turn it is, where the picked cards can go, and hints.

import { formatTime } from "../local-times.js";
import { parseMove, withCardSymbols } from "../table/cards.js";

const PILES = { F: "a foundation", OR: "the opponent’s reserve", OW: "the opponent’s waste" };
const HINTS = { draw: "draw", discard: "send the drawn card to the waste", reveal: "reveal", pass: "pass" };

const pileName = (pile) => PILES[pile] ?? `house ${pile[1]}`;
const orList = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function statusMessage(state, names, turn) {
  if (state.verdict) return `${state.verdict.title}. ${state.verdict.detail}`;
  if (state.status !== "waiting") return turn === state.seat ? "Your turn." : `${names[turn]} is playing.`;
  const absent = state.players.filter((player) => !player.arrived).map((player) => player.display_name);
  const by = formatTime(state.deadline);
  return `Waiting for ${absent.join(" and ")} to arrive, until ${by}.`;
}

/** What the player to move needs to know before picking a card, if there is anything. */
export function turnMessage(picker) {
  const { board, choices, game } = picker;
  const text = game.state.prompt ?? choices.due?.sentence;
  if (text) return withCardSymbols(text);
  if (!picker.canPick("D")) return null;
  return ["You drew a card. ", ...pickMessage({ board, source: "D", count: 1, targets: picker.targetsOf("D", 1) })];
}

export function pickMessage({ board, source, count, targets, forbidden }) {
  const cards = topCards(board, source, count);
  // Explain a forbidden run even if it has other targets, because the cards don't show the reason.
  if (forbidden?.reason && (count > 1 || !targets.length)) return withCardSymbols(`${cards} can’t go to ${pileName(forbidden.target)} yet: ${forbidden.reason}.`);
  return withCardSymbols(targets.length ? `${cards} can go to ${orList.format(targets.map(pileName))}.` : `${cards} has nowhere to go.`);
}

export function hintMessage(board, hint) {
  const { source, target, count } = parseMove(hint);
  const from = source.startsWith("H") ? ` from ${pileName(source)}` : "";
  return withCardSymbols(`Hint: ${HINTS[hint] ?? `move ${topCards(board, source, count)}${from} to ${pileName(target)}`}.`);
}

function topCards(board, source, count) {
  return board.faceUp(source).slice(-count).join(" ");
}
