// The frames that have arrived and are still to be shown, one at a time.

const isLater = (frame, than) => (frame.entry - than.entry || frame.round - than.round) > 0;

export class FrameQueue {
  #waiting = [];
  #timer = null;
  #isPaused = false;

  /** `viewer` has pauseBefore(frame, previous) in milliseconds, show(frame) and refresh(). */
  constructor(first, viewer) {
    this.shown = first;
    this.viewer = viewer;
  }

  get isEmpty() {
    return !this.#waiting.length;
  }

  /** Queue a state's new frames. If the game has gone back, as after a take-back, jump to the last. */
  add(frames) {
    const newest = this.#waiting.at(-1) ?? this.shown;
    const later = frames.filter((frame) => isLater(frame, newest));
    if (later.length) {
      this.#waiting.push(...later);
    } else if (JSON.stringify(frames.at(-1)) !== JSON.stringify(newest)) {
      this.#waiting = [frames.at(-1)];
      this.skip();
    }
    this.#showDueFrames();
  }

  pause() {
    this.#isPaused = true;
  }

  resume() {
    this.#isPaused = false;
    this.#showDueFrames();
  }

  /** Show the queued frames at once, until one of them pauses the queue. */
  skip() {
    clearTimeout(this.#timer);
    this.#timer = null;
    while (this.#waiting.length && !this.#isPaused) this.#showNext();
    this.viewer.refresh();
  }

  #showDueFrames() {
    while (this.#waiting.length && !this.#isPaused && this.#timer === null) {
      const delay = document.hidden ? 0 : this.viewer.pauseBefore(this.#waiting[0], this.shown);
      const left = delay - (performance.now() - (this.shownAt ?? 0));
      if (left <= 0) this.#showNext();
      else this.#timer = setTimeout(() => this.#onTimer(), left);
    }
    this.viewer.refresh();
  }

  #onTimer() {
    this.#timer = null;
    this.#showDueFrames();
  }

  #showNext() {
    this.shown = this.#waiting.shift();
    this.shownAt = performance.now();
    this.viewer.show(this.shown);
  }
}
