// Describing moves and rounds.

import { withCardNames, withCardSymbols } from "./cards.js";
import { element } from "./elements.js";

/** What happened in a frame, as nodes. The player's name is a separate node, because it may look like a card. */
export function describeFrame(frame, names) {
  return frame.move ? [element("b", {}, names[frame.seat]), " ", ...withCardSymbols(frame.sentence)] : [frame.sentence];
}

export function describeFrameAloud(frame, names) {
  return frame.move ? `${names[frame.seat]} ${withCardNames(frame.sentence)}` : frame.sentence;
}

export function describeEnding({ went_out: seat, round }, names) {
  return seat === null ? `Round ${round} is a stalemate` : `${names[seat]} went out`;
}

export function scoreTable(ending, names) {
  const rows = ending.rows.map(({ label, cells, is_total: isTotal }) =>
    element("tr", { class: isTotal ? "total" : null }, element("th", { scope: "row" }, label), ...cells.map((cell) => element("td", {}, cell))));
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  return element("table", { class: "sum" }, element("thead", {}, element("tr", {}, element("td"), ...heads)), element("tbody", {}, ...rows));
}
