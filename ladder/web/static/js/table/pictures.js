// The pictures in the rules, drawn by the table.

import { Board } from "./board.js";
import { written } from "./cards.js";
import { embedded } from "./elements.js";

const pictures = embedded("pictures");

for (const figure of document.querySelectorAll("[data-picture]")) {
  const picture = pictures[figure.dataset.picture];
  const board = new Board(figure.querySelector(".board"), { names: ["You", "Opponent"] });
  board.show(picture);
  board.showPicked(picture.source, picture.cards, picture.targets);
  figure.querySelector("figcaption").replaceChildren(...written(picture.caption));
}
