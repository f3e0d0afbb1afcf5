// One event stream for all of a browser's tabs, since it allows only six connections to a site.
//
// The tab that was opened or shown last holds the stream, and passes what it hears to the others.
// Web Locks would be simpler, but a site on a classroom's network has no TLS, and so no locks.

const SILENCE_MS = 40_000; // the server sends something at least every 15 s
const CHECK_MS = 5000;
const HAND_OVER_MS = 500; // time for the next page in the same tab to take the stream

export class SharedStream {
  #channel = null;
  #stream = null;
  #claim = 0;
  #heardAt = 0;
  #isSignedOut = false;

  constructor(url, receive) {
    Object.assign(this, { url, receive });
    addEventListener("pagehide", () => this.#leave());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#join());
    document.addEventListener("freeze", () => this.#leave());
    document.addEventListener("resume", () => this.#join());
    document.addEventListener("visibilitychange", () => document.hidden || this.#stream || this.#take());
    setInterval(() => this.#isSignedOut || this.#takeIfSilentSince(Date.now() - SILENCE_MS), CHECK_MS);
    this.#join();
  }

  #join() {
    if (this.#channel) return;
    this.#channel = new BroadcastChannel(this.url);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    this.#take();
  }

  #leave() {
    if (this.#stream) this.#channel.postMessage({ isVacant: true });
    this.#close();
    this.#channel?.close();
    this.#channel = null;
  }

  #take() {
    if (!this.#channel) return;
    this.#close();
    this.#heardAt = Date.now();
    this.#claim = Math.max(Date.now(), this.#claim + 1) + Math.random(); // of two at once, the greater wins
    this.#channel.postMessage({ claim: this.#claim });
    this.#stream = new EventSource(this.url);
    this.#stream.onmessage = ({ data }) => this.#share({ state: JSON.parse(data) });
    this.#stream.addEventListener("quiet", () => this.#share({}));
  }

  #takeIfSilentSince(moment) {
    if (this.#heardAt <= moment) this.#take();
  }

  #share(message) {
    this.#channel.postMessage(message);
    this.#hear(message);
  }

  #hear({ claim, isVacant, state }) {
    const now = Date.now();
    if (isVacant) {
      setTimeout(() => this.#takeIfSilentSince(now - 1), HAND_OVER_MS * (1 + Math.random()));
      return;
    }
    this.#heardAt = now;
    if (claim > this.#claim) {
      this.#claim = claim;
      this.#close();
    }
    if (state) {
      this.#isSignedOut = Boolean(state.signed_out);
      if (this.#isSignedOut) this.#close();
      this.receive(state);
    }
  }

  #close() {
    this.#stream?.close();
    this.#stream = null;
  }
}
