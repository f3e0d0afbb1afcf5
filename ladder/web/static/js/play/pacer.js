// The frames that have arrived and are still to be shown, one at a time.

const isLater = (frame, than) => (frame.entry - than.entry || frame.round - than.round) > 0;

export class Pacer {
  #waiting = [];
  #timer = null;
  #isHeld = false;

  /** `viewer` has pauseBefore(frame, previous) in milliseconds, show(frame) and rest(). */
  constructor(first, viewer) {
    this.shown = first;
    this.viewer = viewer;
  }

  get isAtRest() {
    return !this.#waiting.length;
  }

  /** Take a state's frames. If they don't follow on, as after a take-back, go to the last. */
  add(frames) {
    const newest = this.#waiting.at(-1) ?? this.shown;
    const later = frames.filter((frame) => isLater(frame, newest));
    if (later.length) {
      this.#waiting.push(...later);
    } else if (JSON.stringify(frames.at(-1)) !== JSON.stringify(newest)) {
      this.#waiting = [frames.at(-1)];
      this.skip();
    }
    this.#turn();
  }

  /** Show nothing more until `release`. */
  hold() {
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
    this.#turn();
  }

  /** Show all that waits, as far as the next hold. */
  skip() {
    clearTimeout(this.#timer);
    this.#timer = null;
    while (this.#waiting.length && !this.#isHeld) this.#showNext();
    this.viewer.rest();
  }

  #turn() {
    while (this.#waiting.length && !this.#isHeld && this.#timer === null) {
      const pause = document.hidden ? 0 : this.viewer.pauseBefore(this.#waiting[0], this.shown);
      const left = pause - (performance.now() - (this.shownAt ?? 0));
      if (left <= 0) this.#showNext();
      else this.#timer = setTimeout(() => this.#wake(), left);
    }
    this.viewer.rest();
  }

  #wake() {
    this.#timer = null;
    this.#turn();
  }

  #showNext() {
    this.shown = this.#waiting.shift();
    this.shownAt = performance.now();
    this.viewer.show(this.shown);
  }
}
