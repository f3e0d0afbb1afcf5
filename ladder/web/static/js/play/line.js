// The line to a live table: its event stream, polling when that fails, and sending actions.

const POLL_MS = 1500;
const SPECTATOR_POLL_MS = 15_000; // they may be a crowd that the server has just refused streams
const PATIENCE_MS = 30_000;
const SILENCE_MS = 40_000; // the stream says something at least every 15 s
const STREAM_RETRY_MS = 8000;
// For a failed CSRF check, as when the browser's cookies have been cleared.
const EXPIRED = { refusal: "That wasn’t done, because this page has expired. Reload it." };

export class Line {
  #stream = null;
  #heardAt = 0;
  #openedAt = -Infinity;
  #isPolling = false;
  #polledAt = -Infinity;

  /** `listener` has entry(), isSeated(), receive(state) and showConnection(isUp), and seatLost() for an action from a spectator. */
  constructor(url, token, listener) {
    Object.assign(this, { url, token, listener });
    setInterval(() => this.#tend(), POLL_MS);
    document.addEventListener("visibilitychange", () => this.#tend());
    this.#tend();
  }

  /** Do something at the table. Returns the words of a refusal, or null. */
  async send(action, fields = {}) {
    const body = new URLSearchParams({ ...fields, since: this.listener.entry() });
    const answer = await this.#fetch(`${action}/`, { method: "POST", body, headers: { "X-CSRFToken": this.token } });
    if (answer?.state?.seat === null) this.listener.seatLost();
    return answer ? answer.refusal : "That may not have reached the site. If the table doesn’t change, try again.";
  }

  #tend() {
    // A browser allows few connections to one site, so a tab out of sight gives up its stream.
    if (document.hidden || performance.now() - this.#heardAt > SILENCE_MS) this.#close();
    if (this.#stream) return;
    if (!this.listener.isSeated() && performance.now() - this.#polledAt < SPECTATOR_POLL_MS) return;
    if (!document.hidden && performance.now() - this.#openedAt > STREAM_RETRY_MS) this.#open();
    else this.#poll();
  }

  #open() {
    this.#openedAt = this.#heardAt = performance.now();
    this.#stream = new EventSource(`${this.url}events/?since=${this.listener.entry()}`);
    this.#stream.addEventListener("quiet", () => (this.#heardAt = performance.now()));
    this.#stream.onerror = () => {
      this.#close();
      this.#poll();
    };
    this.#stream.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.listener.showConnection(true);
      this.listener.receive(JSON.parse(data));
    };
  }

  #close() {
    this.#stream?.close();
    this.#stream = null;
  }

  async #poll() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    this.#polledAt = performance.now();
    await this.#fetch(`state/?since=${this.listener.entry()}`);
    this.#isPolling = false;
  }

  async #fetch(path, options = {}) {
    const answer = await fetch(this.url + path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.json() : response.status === 403 ? EXPIRED : null))
      .catch(() => null);
    if (answer || !this.#stream) this.listener.showConnection(answer !== null);
    if (answer?.state) this.listener.receive(answer.state);
    return answer;
  }
}
