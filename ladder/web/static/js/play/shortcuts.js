// Buttons that play a move in one press, and the offer to play forced moves automatically.

import { withCardNames, withCardSymbols } from "../table/cards.js";
import { element } from "../table/elements.js";

export class Shortcuts {
  #shown = "[]";

  constructor(root, onMove) {
    this.onMove = onMove;
    this.list = root.querySelector(".shortcuts");
    this.offer = root.querySelector("#offer-autoplay");
    this.offer.addEventListener("click", () => root.querySelector("[name=forced]").click());
  }

  /** With no choices, show nothing. */
  show(choices, preferences) {
    this.offer.hidden = !(preferences.forced === false && choices?.due && choices.automatic);
    const shortcuts = (preferences.shortcuts !== false && choices?.shortcuts) || [];
    // The same buttons are kept, so that a redraw loses neither a press nor the focus.
    if (JSON.stringify(shortcuts) === this.#shown) return;
    this.#shown = JSON.stringify(shortcuts);
    if (this.list.contains(document.activeElement)) this.list.focus({ preventScroll: true });
    this.list.replaceChildren(...shortcuts.map((shortcut) => this.#button(shortcut)));
  }

  #button({ move, card, place, sentence }) {
    const attributes = { "data-move": move, "aria-label": withCardNames(sentence) };
    const button = element("button", attributes, element("span", {}, ...withCardSymbols(card), " →"), element("small", {}, place));
    button.addEventListener("click", () => this.onMove(move));
    return button;
  }
}
