// A live table, for a player or a spectator.

import { Board } from "../table/board.js";
import { writtenFrame } from "../table/telling.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { Journal } from "./journal.js";
import { listenToKeyboard } from "./keyboard.js";
import { Line } from "./line.js";
import { Pacer } from "./pacer.js";
import { Picker } from "./picker.js";
import { listenToPointer } from "./pointer.js";
import { preferencesOf } from "./preferences.js";
import { hintWords, pickWords, standing } from "./prompts.js";
import { Verdict } from "./verdict.js";

const MS = { glide: 280, betweenOwnMoves: 240, toSeeAFault: 900, beforeForced: 350, betweenRounds: 9000 };

export class Game {
  #isSending = false;
  #isConnected = true;
  #mayPlayForced = true;
  #forcedTimer = null;
  #notice = null; // an upheld Stop, which stays in sight until the viewer's next move

  constructor(root, state) {
    Object.assign(this, { root, state, isStrict: state.stop_calls });
    this.names = state.players.map((player) => player.name);
    this.board = new Board(root.querySelector(".board"), { names: this.names, near: state.seat ?? 0, target: state.target });
    this.controls = new Controls(root, (action) => this.press(action));
    this.journal = new Journal(root, this.names);
    this.verdict = new Verdict(root, this.names, this.journal);
    this.clocks = new Clocks(this.board);
    this.picker = new Picker(this.board, this, { playsFromWaste: "playsFromWaste" in root.dataset });
    this.preferences = preferencesOf(root.querySelector("#preferences"), () => this.rest());
    this.pacer = new Pacer(state.frames.at(-1), this);
    for (const frame of state.frames) this.journal.write(frame);
    this.board.show(this.pacer.shown);
    this.#notePoint(this.pacer.shown);
    if (state.seat !== null) this.board.side(state.seat).querySelector(".turn").textContent = "Your turn";
    listenToPointer(this.board, this.picker);
    listenToKeyboard(root, this.picker, this.preferences);
    this.line = new Line(root.dataset.url, root.dataset.token, this);
    document.addEventListener("visibilitychange", () => this.rest());
    this.clocks.set(state);
    this.rest();
  }

  // For the line.

  entry() {
    return this.state.entry;
  }

  isSeated() {
    return this.state.seat !== null;
  }

  receive(state) {
    // Even with no news: a phone's own timer stands still while it sleeps.
    if (state.revision >= this.state.revision) this.clocks.set(state);
    if (state.revision <= this.state.revision) return;
    if (state.rematch?.table && !this.state.rematch?.table) this.#goToRematch(state);
    this.state = state;
    this.pacer.add(state.frames);
  }

  showConnection(isUp) {
    if (isUp === this.#isConnected) return;
    this.#isConnected = isUp;
    this.rest();
  }

  /** The session has ended. Someone who was signed in can sign in again, and is then brought back. */
  seatLost() {
    const { notDoneUrl } = document.body.dataset;
    if (notDoneUrl) location.assign(`${notDoneUrl}?${new URLSearchParams({ next: this.root.dataset.url })}`);
  }

  // For the pacer.

  pauseBefore(frame, previous) {
    const pace = Number(this.preferences.pace);
    if (!pace || !frame.move) return 0;
    if (frame.missed) return MS.toSeeAFault;
    if (this.state.players[frame.seat].kind === "bot") return previous.missed ? 2 * pace : pace;
    return frame.entry > this.sentAt + 1 ? MS.betweenOwnMoves : 0;
  }

  show(frame) {
    this.board.show(frame, MS.glide);
    this.journal.tell(frame);
    this.#notePoint(frame);
    if (frame.ending && frame.round < this.state.frames.at(-1).round) this.#pauseAfterRound(frame.ending);
  }

  /** Bring everything but the cards into line with the frame in sight. */
  rest() {
    const { state, pacer, choices } = this;
    // A player who is in another app, as when sending the link, isn't yet there to start the clocks.
    if (state.may.includes("arrive") && !document.hidden && !this.#isSending && this.#isConnected) this.#send("arrive");
    if (JSON.stringify([choices, state.entry]) !== this.offered) {
      this.offered = JSON.stringify([choices, state.entry]);
      this.picker.offer(choices);
    }
    const ownSide = pacer.shown.position.sides[state.seat ?? 0];
    this.controls.show(state, choices, { ownSide, isBehind: !pacer.isAtRest && pacer.shown.position.turn !== state.seat });
    this.journal.showRounds(state.rounds.filter((ending) => pacer.isAtRest || ending.round < pacer.shown.round));
    if (state.result && pacer.isAtRest) this.verdict.showResult(state.result, pacer.shown.ending);
    if (pacer.isAtRest && state.status !== "playing") this.board.showTurn(null);
    else if (!pacer.shown.ending) this.board.showTurn(pacer.shown.position.turn);
    this.showPick();
    this.#playIfForced();
    this.root.dataset.entry = pacer.shown.entry;
    document.title = (state.choices ? "Your turn · " : "") + document.title.replace(/^Your turn · /, "");
  }

  // For the picker and the controls.

  get choices() {
    return this.pacer.isAtRest ? this.state.choices : null;
  }

  showPick() {
    const { state, board, controls, picker, pacer } = this;
    const hint = this.choices && state.hint;
    controls.showLengths(picker);
    if (hint) board.pointAt(state.seat, hint);
    else board.pointAt(this.#notice?.missed.seat, this.#notice?.missed.due);
    if (!this.#isConnected) controls.say("The connection is down. Your game is safe, and goes on when it is back.", "refusal");
    else if (hint) controls.say(hintWords(board, hint));
    else if (picker.source) controls.say(pickWords(picker));
    else if (this.#notice && !state.result) controls.say(writtenFrame(this.#notice, this.names), "missed");
    else controls.say(standing(pacer.isAtRest ? state : { ...state, result: null, status: "playing" }, this.names, pacer.shown.position.turn));
  }

  async move(move) {
    if (!this.choices || this.#isSending) return;
    this.#mayPlayForced = true;
    this.#notice = null;
    this.sentAt = this.state.entry;
    await this.#send("move", { move, entry: this.state.entry });
  }

  async press(action) {
    const reason = this.controls.whyNot(action, this.state, this.choices);
    if (reason) return this.controls.refuse(reason);
    if (action === "skip") return this.pacer.skip();
    if (action === "stop") return this.#send(action, { entry: this.pacer.shown.entry });
    if (action === "rematch" && this.state.rematch?.table) return this.#goToRematch(this.state);
    if (action === "resign" && !(await this.controls.ask("Resign this game?", "Resign"))) return;
    if (action === "take-back") this.#mayPlayForced = false; // or it would be played again at once
    return this.state.may.includes(action) ? this.#send(action, { entry: this.state.entry }) : this.move(action);
  }

  async #send(action, fields) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.root.setAttribute("aria-busy", true);
    const refusal = await this.line.send(action, fields);
    this.#isSending = false;
    this.root.setAttribute("aria-busy", false);
    if (refusal) this.controls.refuse(refusal);
  }

  #playIfForced() {
    clearTimeout(this.#forcedTimer);
    const moves = this.choices?.moves ?? [];
    if (moves.length === 1 && this.preferences.forced && this.#mayPlayForced && !this.state.stop_calls) {
      this.#forcedTimer = setTimeout(() => (this.#isSending ? this.#playIfForced() : this.move(moves[0])), MS.beforeForced);
    }
  }

  #notePoint(frame) {
    if (frame.missed) this.#notice = frame;
    else if (!frame.move || (this.state.seat === null && this.#notice?.entry < frame.entry - 2)) this.#notice = null;
  }

  async #pauseAfterRound(ending) {
    this.pacer.hold();
    const canWait = this.state.seat !== null && !this.state.clock;
    await this.verdict.showRound(ending, canWait ? null : MS.betweenRounds);
    this.pacer.release();
  }

  #goToRematch({ id, rematch }) {
    location.assign(this.root.dataset.url.replace(id, rematch.table));
  }
}
