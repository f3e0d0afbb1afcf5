// A live table, for a player or a spectator.

import { Board } from "../table/board.js";
import { describeFrame } from "../table/descriptions.js";
import { Clocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { FrameQueue } from "./frame-queue.js";
import { listenToKeyboard } from "./keyboard.js";
import { MoveLog } from "./move-log.js";
import { MovePicker } from "./move-picker.js";
import { listenToPointer } from "./pointer.js";
import { bindPreferences } from "./preferences.js";
import { ResultPanel } from "./result-panel.js";
import { hintMessage, pickMessage, statusMessage } from "./status-messages.js";

const MS = { animation: 280, betweenOwnMoves: 240, toSeeAFault: 900, beforeForced: 350, betweenRounds: 9000 };

export class Game {
  #isSending = false;
  #isConnected = true;
  #mayPlayForced = true;
  #forcedTimer = null;
  #upheldStop = null; // the frame of an upheld Stop, which is shown until the viewer's next move

  constructor(root, state) {
    Object.assign(this, { root, state });
    this.names = state.players.map((player) => player.name);
    this.board = new Board(root.querySelector(".board"), { names: this.names, near: state.seat ?? 0, target: state.target });
    this.controls = new Controls(root, (action) => this.press(action));
    this.log = new MoveLog(root, this.names);
    this.resultPanel = new ResultPanel(root, this.names, this.log);
    this.clocks = new Clocks(this.board);
    this.picker = new MovePicker(this.board, this);
    this.preferences = bindPreferences(root.querySelector("#preferences"), () => this.refresh());
    this.queue = new FrameQueue(state.frames.at(-1), this);
    for (const frame of state.frames) this.log.add(frame);
    this.board.show(this.queue.shown);
    this.#trackUpheldStop(this.queue.shown);
    if (state.seat !== null) this.board.side(state.seat).querySelector(".turn").textContent = "Your turn";
    listenToPointer(this.board, this.picker);
    listenToKeyboard(root, this.picker, this.preferences);
    this.connection = new Connection(root.dataset.url, root.dataset.token, this);
    document.addEventListener("visibilitychange", () => this.refresh());
    this.clocks.set(state);
    this.refresh();
  }

  // Called by the connection.

  receive(state) {
    // Set the clocks even if nothing has changed, because a phone's timers stop while it sleeps.
    if (state.revision >= this.state.revision) this.clocks.set(state);
    if (state.revision <= this.state.revision) return;
    if (state.rematch?.table && !this.state.rematch?.table) this.#goToRematch(state);
    this.state = state;
    this.queue.add(state.frames);
  }

  showConnection(isUp) {
    if (isUp === this.#isConnected) return;
    this.#isConnected = isUp;
    this.refresh();
  }

  /** Someone who was signed in is sent to sign in again, and then comes back here. */
  onSessionEnded() {
    const { notDoneUrl } = document.body.dataset;
    if (notDoneUrl) location.assign(`${notDoneUrl}?${new URLSearchParams({ next: this.root.dataset.url })}`);
  }

  // Called by the frame queue.

  pauseBefore(frame, previous) {
    const pace = Number(this.preferences.pace);
    if (!pace || !frame.move) return 0;
    if (frame.missed) return MS.toSeeAFault;
    if (this.state.players[frame.seat].kind === "bot") return previous.missed ? 2 * pace : pace;
    return frame.entry > this.lastSentEntry + 1 ? MS.betweenOwnMoves : 0;
  }

  show(frame) {
    this.board.show(frame, MS.animation);
    this.log.addAndAnnounce(frame);
    this.#trackUpheldStop(frame);
    if (frame.ending && frame.round < this.state.frames.at(-1).round) this.#pauseAfterRound(frame.ending);
  }

  /** Update everything except the cards, to match the frame that is shown. */
  refresh() {
    const { state, queue, choices } = this;
    // Arriving starts the clocks, so wait while the player is in another app, perhaps sending the link.
    if (state.may.includes("arrive") && !document.hidden && !this.#isSending && this.#isConnected) this.#send("arrive");
    if (JSON.stringify([choices, state.entry]) !== this.lastChoicesKey) {
      this.lastChoicesKey = JSON.stringify([choices, state.entry]);
      this.picker.setChoices(choices);
    }
    const ownSide = queue.shown.position.sides[state.seat ?? 0];
    this.controls.show(state, choices, { ownSide, isBehind: !queue.isEmpty && queue.shown.position.turn !== state.seat });
    this.log.showRounds(state.rounds.filter((ending) => queue.isEmpty || ending.round < queue.shown.round));
    if (state.result && queue.isEmpty) this.resultPanel.showResult(state.result, queue.shown.ending);
    if (queue.isEmpty && state.status !== "playing") this.board.showTurn(null);
    else if (!queue.shown.ending) this.board.showTurn(queue.shown.position.turn);
    this.showPick();
    this.#playIfForced();
    this.root.dataset.entry = queue.shown.entry;
    document.title = (state.choices ? "Your turn · " : "") + document.title.replace(/^Your turn · /, "");
  }

  // Called by the picker and the controls.

  get choices() {
    return this.queue.isEmpty ? this.state.choices : null;
  }

  showPick() {
    const { state, board, controls, picker, queue } = this;
    const hint = this.choices && state.hint;
    controls.showRunLengths(picker);
    if (hint) board.highlightMove(state.seat, hint);
    else board.highlightMove(this.#upheldStop?.missed.seat, this.#upheldStop?.missed.due);
    if (!this.#isConnected) controls.showMessage("The connection is down. Your game is safe, and goes on when it is back.", "refusal");
    else if (hint) controls.showMessage(hintMessage(board, hint));
    else if (picker.source) controls.showMessage(pickMessage(picker));
    else if (this.#upheldStop && !state.result) controls.showMessage(describeFrame(this.#upheldStop, this.names), "missed");
    else controls.showMessage(statusMessage(queue.isEmpty ? state : { ...state, result: null, status: "playing" }, this.names, queue.shown.position.turn));
  }

  async move(move) {
    if (!this.choices || this.#isSending) return;
    this.#mayPlayForced = true;
    this.#upheldStop = null;
    this.lastSentEntry = this.state.entry;
    await this.#send("move", { move, entry: this.state.entry });
  }

  async press(action) {
    const reason = this.controls.whyNot(action, this.state, this.choices);
    if (reason) return this.controls.showRefusal(reason);
    if (action === "skip") return this.queue.skip();
    if (action === "stop") return this.#send(action, { entry: this.queue.shown.entry });
    if (action === "rematch" && this.state.rematch?.table) return this.#goToRematch(this.state);
    if (action === "resign" && !(await this.controls.confirm("Resign this game?", "Resign"))) return;
    if (action === "take-back") this.#mayPlayForced = false; // or it would be played again at once
    return this.state.may.includes(action) ? this.#send(action, { entry: this.state.entry }) : this.move(action);
  }

  async #send(action, fields) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.root.setAttribute("aria-busy", true);
    const refusal = await this.connection.send(action, fields);
    this.#isSending = false;
    this.root.setAttribute("aria-busy", false);
    if (refusal) this.controls.showRefusal(refusal);
  }

  #playIfForced() {
    clearTimeout(this.#forcedTimer);
    const moves = this.choices?.moves ?? [];
    if (moves.length === 1 && this.preferences.forced && this.#mayPlayForced && !this.state.stop_calls) {
      this.#forcedTimer = setTimeout(() => (this.#isSending ? this.#playIfForced() : this.move(moves[0])), MS.beforeForced);
    }
  }

  #trackUpheldStop(frame) {
    if (frame.missed) this.#upheldStop = frame;
    else if (!frame.move || (this.state.seat === null && this.#upheldStop?.entry < frame.entry - 2)) this.#upheldStop = null;
  }

  async #pauseAfterRound(ending) {
    this.queue.pause();
    const canWait = this.state.seat !== null && !this.state.clock;
    await this.resultPanel.showRound(ending, canWait ? null : MS.betweenRounds);
    this.queue.resume();
  }

  #goToRematch({ id, rematch }) {
    location.assign(this.root.dataset.url.replace(id, rematch.table));
  }
}
