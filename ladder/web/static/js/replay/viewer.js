// The replay viewer: the table, its controls, its charts, and the move in the address.

import { Board } from "../table/board.js";
import { written } from "../table/cards.js";
import { element, isShortcut } from "../table/elements.js";
import { sumTable, writtenFrame } from "../table/telling.js";
import { Chart } from "./chart.js";
import { Projector } from "./projector.js";
import { Review } from "./review.js";

const STEP_KEYS = { ArrowLeft: ["move", -1], ArrowRight: ["move", 1], "[": ["round", -1], "]": ["round", 1] };
const ADDRESS_AFTER_MS = 150; // browsers limit how often the address may change

export class Viewer {
  #drawnReel = null;
  #addressTimer = null;

  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.board = new Board(this.find(".board"), {});
    this.counts = new Chart(this.find("#counts"), (move) => this.#steer().goTo(this.projector.round, move));
    this.scores = new Chart(this.find("#scores"), (point) => {
      const before = Math.min(Math.floor(point), this.projector.rounds - 1);
      this.#steer().goTo(before + 1, (last) => (point - before) * last);
    });
    this.review = new Review(this.find("#review"), async (round, move) => {
      await this.#steer().goTo(round, move);
      if (move) this.find(".scene").scrollIntoView({ block: "nearest" });
    });
    root.addEventListener("click", (event) => this.#click(event.target));
    addEventListener("keydown", (event) => this.projector && isShortcut(event) && this.#key(event));
    this.find("#slider").oninput = ({ target }) => this.#steer().goTo(this.projector.round, target.valueAsNumber);
    this.find("#speed").onchange = ({ target }) => (this.projector.speed = Number(target.value));
  }

  /** Show a match, from the move that the address names. */
  open(outline, fetchReel, near = 0) {
    const { names, target, rounds, scores } = (this.outline = outline);
    this.projector?.pause();
    Object.assign(this.board, { names, target, near });
    this.scores.draw(scores, target ?? 30);
    this.find(".legend").replaceChildren(...names.map((name, seat) => element("span", { "data-seat": seat }, name)));
    this.projector = new Projector(rounds, fetchReel, this);
    this.projector.speed = Number(this.find("#speed").value);
    const address = new URLSearchParams(location.search);
    return this.projector.goTo(Number(address.get("round")), Number(address.get("move")));
  }

  show(glide) {
    const { frame, reel, round, rounds, move, isPlaying } = this.projector;
    const last = reel.frames.length - 1;
    this.board.show(frame, glide);
    this.#tell(frame, reel.turning_points[this.board.near].find((point) => point.move === move));
    this.find("#where").textContent = `Round ${round} of ${rounds} · move ${move} of ${last}`;
    this.find(".deed").ariaLive = isPlaying ? "off" : "polite";
    Object.assign(this.find(".notes"), { hidden: !reel.notes[move], textContent: reel.notes[move]?.join("\n") ?? "" });
    this.find("#sum").replaceChildren(frame.ending ? sumTable(frame.ending, this.board.names) : "");
    Object.assign(this.find("#slider"), { max: last, value: move });
    this.find("#play").dataset.playing = isPlaying;
    this.find("#play").ariaLabel = isPlaying ? "Pause" : "Play";
    this.find("#play-on button")?.setAttribute("value", frame.entry);
    this.#showCharts(reel, round - 1 + move / (last || 1));
    this.#nameInAddress(round, move);
  }

  showFailure(reason) {
    this.find(".deed").textContent = reason ?? "That round couldn’t be fetched. Check the connection, and try again.";
  }

  /** Say what was just played, or at a turning point what could have been. */
  #tell(frame, point) {
    const { names, near } = this.board;
    if (point?.due && !frame.missed) {
      this.board.pointAt(near, point.due);
      this.find(".deed").replaceChildren(element("b", {}, names[near]), " ", ...written(`${point.text}.`));
    } else {
      this.board.pointAt(frame.missed?.seat, frame.missed?.due);
      this.find(".deed").replaceChildren(...writtenFrame(frame, names));
    }
  }

  #showReview() {
    const { reel, round } = this.projector;
    this.review.show(this.outline, this.board.near, round, reel.turning_points[this.board.near]);
  }

  #showCharts(reel, throughMatch) {
    if (reel !== this.#drawnReel) {
      this.#drawnReel = reel;
      this.#showReview();
      this.counts.draw([0, 1].map((seat) => reel.frames.map((frame) => frame.position.sides[seat].count)), 60);
    }
    this.counts.point(this.projector.move);
    this.scores.point(throughMatch);
  }

  #nameInAddress(round, move) {
    clearTimeout(this.#addressTimer);
    const search = round > 1 || move > 0 ? `?round=${round}&move=${move}` : "";
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", location.pathname + search), ADDRESS_AFTER_MS);
  }

  #click(target) {
    const { step, by, pile } = target.closest("button")?.dataset ?? {};
    if (step) this.#steer().step(step, Number(by));
    if (pile) this.board.fanOut(pile);
    if (target.closest("#play")) this.#playOrPause();
    if (target.closest("#flip")) {
      this.board.near = 1 - this.board.near;
      this.show(0);
      this.#showReview();
    }
  }

  #key(event) {
    const [unit, by] = STEP_KEYS[event.key] ?? [];
    if (unit) this.#steer().step(unit === "move" && event.shiftKey ? "turn" : unit, by);
    else if (event.key === " " && !event.target.closest("button, summary, [type=file]")) this.#playOrPause();
    else return;
    event.preventDefault();
  }

  #playOrPause() {
    if (this.projector.isPlaying) this.projector.pause();
    else this.projector.play();
  }

  /** The projector, stopped so that the viewer can move it. */
  #steer() {
    this.projector.pause();
    return this.projector;
  }
}
