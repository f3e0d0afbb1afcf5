// A lesson: the live table, with the step's text beside it.

import { Game } from "../play/game.js";
import { withCardSymbols } from "../table/cards.js";
import { readJsonScript } from "../table/elements.js";
import { LessonConnection } from "./lesson-connection.js";

const root = document.querySelector(".live");
const lesson = root.querySelector(".lesson");
const game = new Game(root, readJsonScript("state"), (game) => new LessonConnection(root.dataset.url, game));
let stepShown = null;

/** The text waits for the opponent's replies, because it speaks of them. */
function showStep() {
  const { steps_done: step, text, status } = game.state;
  if (!game.queue.isEmpty || step === stepShown) return;
  stepShown = step;
  lesson.querySelector("progress").value = step;
  lesson.querySelector(".task").replaceChildren(...withCardSymbols(text));
  if (status !== "ended") return;
  root.classList.add("lesson-done");
  root.querySelector(".course li:has([aria-current])").classList.add("done");
  root.querySelector(".onward").hidden = false;
  root.querySelector(".onward .primary").focus({ preventScroll: true });
}

root.addEventListener("shown", showStep);
showStep();
