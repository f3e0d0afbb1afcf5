// Describing moves, rounds and results.

import { withCardNames, withCardSymbols } from "./cards.js";
import { element } from "./elements.js";

const EARLY_ENDINGS = { resigned: "resigned", timeout: "ran out of time", forfeit: "forfeited" };

/** What happened in a frame, as nodes. The player's name is a separate node, because it may look like a card. */
export function describeFrame(frame, names) {
  return frame.move ? [element("b", {}, names[frame.seat]), " ", ...withCardSymbols(describeMove(frame))] : [`${frame.text}.`];
}

export function describeFrameAloud(frame, names) {
  return frame.move ? `${names[frame.seat]} ${withCardNames(describeMove(frame))}` : `${frame.text}.`;
}

export function describeEnding({ went_out: seat, round }, names) {
  return seat === null ? `Round ${round} is a stalemate` : `${names[seat]} went out`;
}

export function describeResult({ winner, reason, detail }, names) {
  if (reason === "aborted") return ["Aborted", "The game has no result."];
  if (winner === null) return ["A draw", ""];
  const how = EARLY_ENDINGS[reason] ? `${names[1 - winner]} ${EARLY_ENDINGS[reason]}. ${detail ?? ""}` : "";
  return [`${names[winner]} won`, how];
}

/** How a round's points were made up. */
export function scoreTable({ went_out: out, reserves, counts, bonus, points, scores }, names) {
  const row = (label, cell, attributes = {}) =>
    element("tr", attributes, element("th", { scope: "row" }, label), ...[0, 1].map((seat) => element("td", {}, cell(seat))));
  const earned = (amount) => (amount ? `+${amount}` : "–");
  const bonusOf = (seat) => (seat === out ? bonus : 0);
  const rows = [
    row("Reserve cards, 2 each", (seat) => 2 * reserves[seat]),
    row("Other cards, 1 each", (seat) => counts[seat] - 2 * reserves[seat]),
    row("Count", (seat) => counts[seat], { class: "total" }),
    row(out === null ? "The lower count’s lead" : "The opponent’s count", (seat) => earned(points[seat] - bonusOf(seat))),
    ...(out === null ? [] : [row("Going out", (seat) => earned(bonusOf(seat)))]),
    row("Score", (seat) => scores[seat], { class: "total" }),
  ];
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  return element("table", { class: "sum" }, element("thead", {}, element("tr", {}, element("td"), ...heads)), element("tbody", {}, ...rows));
}

function describeMove({ text, move, missed }) {
  const isCall = move.startsWith("stop");
  if (!missed) return isCall ? `${text}, wrongly.` : `${text}.`;
  const verdict = isCall ? "Upheld" : "A fault can’t end the round";
  return `${text}. ${verdict}: ${missed.words} (rule ${missed.rule}).`;
}
