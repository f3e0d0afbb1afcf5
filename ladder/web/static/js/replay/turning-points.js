// The list of a player's turning points. Clicking one goes to its position.

import { withCardSymbols } from "../table/cards.js";
import { element } from "../table/elements.js";

export class TurningPoints {
  /** `onChoose` gets a round and a move in it. */
  constructor(root, onChoose) {
    Object.assign(this, { root, onChoose });
  }

  /** Takes the match's outline, and the turning points of `seat` in this round. */
  show({ names, scores }, seat, round, points) {
    const opponent = names[1 - seat];
    const items = points.map(({ turn, move, text, cost }) => {
      const consequence = cost > 0 ? ` ${opponent} then gained ${cost} on the count.` : "";
      return this.#item(round, move, element("b", {}, `Turn ${turn}:`), " ", ...withCardSymbols(`${text}.`), consequence);
    });
    if (!items.length) items.push(element("li", { class: "quiet" }, "None in this round."));
    const lost = scores[1 - seat].slice(1).map((score, before) => score - scores[1 - seat][before]);
    const most = Math.max(...lost);
    const worst = lost.indexOf(most) + 1;
    if (most > 0 && worst !== round) {
      items.push(this.#item(worst, 0, element("b", {}, `Round ${worst}`), ` cost most: ${opponent} scored ${most}.`));
    }
    this.root.querySelector("h2").textContent = `Turning points for ${names[seat]}`;
    this.root.querySelector("ul").replaceChildren(...items);
  }

  #item(round, move, ...words) {
    const button = element("button", {}, ...words);
    button.addEventListener("click", () => this.onChoose(round, move));
    return element("li", {}, button);
  }
}
