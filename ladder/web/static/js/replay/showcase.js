// The match that plays by itself on the front page.

import { Board } from "../table/board.js";
import { embedded } from "../table/elements.js";
import { Projector, storedReel } from "./projector.js";

const { outline, position } = embedded("showcase");
const figure = document.querySelector(".hero figure");
const board = new Board(figure.querySelector(".board"), outline ?? { names: ["You", "Your opponent"] });

board.show({ position });
if (outline) {
  const button = figure.querySelector("#pause");
  const projector = new Projector(outline.rounds, (round) => storedReel(figure.dataset.url, round), {
    show(glide) {
      board.show(projector.frame, glide);
      button.textContent = projector.isPlaying ? "Pause" : "Resume";
    },
    showFailure: () => (button.hidden = true),
  });
  button.addEventListener("click", () => (projector.isPlaying ? projector.pause() : projector.play()));
  await projector.goTo(1, (last) => last / 5); // far enough in for the table to have filled
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) projector.play();
}
