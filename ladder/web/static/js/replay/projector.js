// Where a replay stands, and moving through it. Rounds are fetched as they are needed.

const MOVE_MS = 700;
const MOST_MOVES_GLIDED = 5;
const ROUND_END_MOVES = 4; // the pause after a round, in moves

export class Projector {
  #reels = new Map();
  #queue = Promise.resolve();
  #timer = null;
  round = 1;
  move = 0;
  speed = 1;
  isPlaying = false;

  /** `fetchReel(round)` gives its frames. `screen` has show(glideMs) and showFailure(reason). */
  constructor(rounds, fetchReel, screen) {
    Object.assign(this, { rounds, fetchReel, screen });
  }

  get frame() {
    return this.reel.frames[this.move];
  }

  get isAtEnd() {
    return this.round === this.rounds && this.#isAtRoundEnd;
  }

  /** `move` is a number, or a function of the round's last move. */
  goTo(round, move) {
    return this.#inTurn(() => this.#go(round, move));
  }

  step(unit, by) {
    return this.#inTurn(() => {
      const isAtEdge = by > 0 ? this.#isAtRoundEnd : this.move === 0;
      if (unit === "round" && by > 0 && this.round === this.rounds) return this.#go(this.round, Infinity);
      if (unit === "round") return this.#go(by < 0 && !isAtEdge ? this.round : this.round + by, 0);
      if (!isAtEdge) return this.#go(this.round, unit === "turn" ? this.#turnEdge(by) : this.move + by);
      if (this.round + by >= 1 && this.round + by <= this.rounds) return this.#go(this.round + by, by > 0 ? 0 : Infinity);
    });
  }

  async play() {
    this.isPlaying = true;
    await this.#inTurn(() => (this.isAtEnd ? this.#go(1, 0) : this.screen.show(0)));
    this.#playOn(0);
  }

  pause() {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    clearTimeout(this.#timer);
    if (this.reel) this.screen.show(0);
  }

  #playOn(moves) {
    clearTimeout(this.#timer);
    if (!this.isPlaying) return;
    if (this.isAtEnd) return this.pause();
    this.#timer = setTimeout(async () => {
      if (!document.hidden) await this.step("move", 1);
      this.#playOn(this.#isAtRoundEnd ? ROUND_END_MOVES : 1);
    }, (moves * MOVE_MS) / this.speed);
  }

  get #isAtRoundEnd() {
    return this.move === this.reel.frames.length - 1;
  }

  /** The next or the previous move with which a turn begins. */
  #turnEdge(by) {
    const { frames } = this.reel;
    const begins = (move) => frames[move].position.turn !== frames[move - 1].position.turn;
    let move = this.move + by;
    while (move > 0 && move < frames.length - 1 && !begins(move)) move += by;
    return move;
  }

  /** Each step starts from where the last one ended, even while a round is being fetched. */
  #inTurn(work) {
    return (this.#queue = this.#queue.then(work).catch((error) => {
      this.pause();
      this.screen.showFailure(error.cause);
    }));
  }

  async #go(round, move) {
    round = within(round, 1, this.rounds);
    if (!this.#reels.has(round)) this.#reels.set(round, await this.fetchReel(round));
    const reel = this.#reels.get(round);
    const last = reel.frames.length - 1;
    const [isSameRound, before] = [reel === this.reel, this.move];
    Object.assign(this, { reel, round, move: within(move instanceof Function ? move(last) : move, 0, last) });
    // After a jump, half the cards would fly at once and be marked as the last to move.
    this.screen.show(isSameRound && Math.abs(this.move - before) <= MOST_MOVES_GLIDED ? Math.min(280, MOVE_MS / this.speed) : 0);
  }
}

export async function storedReel(url, round, query = "") {
  const response = await fetch(`${url}rounds/${round}/${query}`);
  const wait = response.headers.get("Retry-After");
  if (wait) throw new Error("refused", { cause: `That is too many rounds at once. Try again in ${wait} s.` });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function within(number, least, most) {
  return Math.min(Math.max(Math.round(number) || 0, least), most);
}
