// The players' clocks. They only show the time: the server decides when it has run out.

const LOW_SECONDS = 20;

export class Clocks {
  constructor(board) {
    this.board = board;
    setInterval(() => this.#show(), 200);
  }

  set(state) {
    this.state = state;
    this.runsFrom = performance.now() + 1000 * state.grace;
    this.#show();
  }

  #show() {
    this.state.players.forEach(({ time_left: left }, seat) => {
      if (left === null) return;
      const isRunning = seat === this.state.on_clock;
      const spent = isRunning ? Math.max(0, performance.now() - this.runsFrom) / 1000 : 0;
      const seconds = Math.ceil(Math.max(0, left - spent));
      const clock = this.board.side(seat).querySelector(".clock");
      clock.hidden = false;
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      clock.classList.toggle("running", isRunning);
      clock.classList.toggle("low", seconds <= LOW_SECONDS);
    });
  }
}
