// Putting frames, rounds and results into words.

import { spoken, written } from "./cards.js";
import { element } from "./elements.js";

const CUT_SHORT = { resigned: "resigned", timeout: "ran out of time", forfeit: "forfeited" };

/** What happened in a frame, as nodes. A name is kept apart, since it may look like a card. */
export function writtenFrame(frame, names) {
  return frame.move ? [element("b", {}, names[frame.seat]), " ", ...written(deed(frame))] : [`${frame.text}.`];
}

export function spokenFrame(frame, names) {
  return frame.move ? `${names[frame.seat]} ${spoken(deed(frame))}` : `${frame.text}.`;
}

export function endingWords({ went_out: seat, round }, names) {
  return seat === null ? `Round ${round} is a stalemate` : `${names[seat]} went out`;
}

export function resultWords({ winner, reason, detail }, names) {
  if (reason === "aborted") return ["Aborted", "The game has no result."];
  if (winner === null) return ["A draw", ""];
  const how = CUT_SHORT[reason] ? `${names[1 - winner]} ${CUT_SHORT[reason]}. ${detail ?? ""}` : "";
  return [`${names[winner]} won`, how];
}

/** How a round's points were made up. */
export function sumTable({ went_out: out, reserves, counts, bonus, points, scores }, names) {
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

function deed({ text, move, missed }) {
  const isCall = move.startsWith("stop");
  if (!missed) return isCall ? `${text}, wrongly.` : `${text}.`;
  const verdict = isCall ? "Upheld" : "A fault can’t end the round";
  return `${text}. ${verdict}: ${missed.words} (rule ${missed.rule}).`;
}
