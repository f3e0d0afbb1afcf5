// The card over the table that tells how a round or the match has ended.

import { endingWords, resultWords, sumTable } from "../table/telling.js";

export class Verdict {
  #showing = null;

  constructor(root, names, journal) {
    Object.assign(this, { names, journal });
    this.card = root.querySelector(".verdict");
    this.onward = root.querySelector("#next-round");
    root.querySelector("#see-table").addEventListener("click", () => this.hide());
  }

  /** Resolves when the viewer goes on, or after `patience` milliseconds if that is given. */
  async showRound(ending, patience) {
    this.#show("round", [endingWords(ending, this.names), `Round ${ending.round} is over.`], ending);
    await new Promise((resolve) => {
      this.onward.onclick = resolve;
      if (patience) setTimeout(resolve, patience);
    });
    this.hide();
  }

  showResult(result, ending) {
    if (this.#showing !== "match") this.#show("match", resultWords(result, this.names), ending);
  }

  hide() {
    this.card.hidden = true;
  }

  #show(kind, [title, detail], ending) {
    this.#showing = kind;
    this.card.querySelector("h2").textContent = title;
    this.card.querySelector("p").textContent = detail;
    this.card.querySelector("#sum").replaceChildren(ending ? sumTable(ending, this.names) : "");
    for (const part of this.card.querySelectorAll("[data-after]")) part.hidden = part.dataset.after !== kind;
    this.card.hidden = false;
    this.card.focus({ preventScroll: true });
    this.journal.say(`${title}. ${detail}`);
  }
}
