// The list of a player's turning points, each of which leads to its position.

import { written } from "../table/cards.js";
import { element } from "../table/elements.js";

export class Review {
  /** `onChoose` gets a round and a move in it. */
  constructor(root, onChoose) {
    Object.assign(this, { root, onChoose });
  }

  /** `points` are those of `seat` in this round. `scores` are the outline's. */
  show({ names, scores }, seat, round, points) {
    const opponent = names[1 - seat];
    const lines = points.map(({ turn, move, text, cost }) => {
      const sequel = cost > 0 ? ` ${opponent} then gained ${cost} on the count.` : "";
      return this.#line(round, move, element("b", {}, `Turn ${turn}:`), " ", ...written(`${text}.`), sequel);
    });
    if (!lines.length) lines.push(element("li", { class: "quiet" }, "None in this round."));
    const lost = scores[1 - seat].slice(1).map((score, before) => score - scores[1 - seat][before]);
    const most = Math.max(...lost);
    const worst = lost.indexOf(most) + 1;
    if (most > 0 && worst !== round) {
      lines.push(this.#line(worst, 0, element("b", {}, `Round ${worst}`), ` cost most: ${opponent} scored ${most}.`));
    }
    this.root.querySelector("h2").textContent = `Turning points for ${names[seat]}`;
    this.root.querySelector("ul").replaceChildren(...lines);
  }

  #line(round, move, ...words) {
    const button = element("button", {}, ...words);
    button.addEventListener("click", () => this.onChoose(round, move));
    return element("li", {}, button);
  }
}
