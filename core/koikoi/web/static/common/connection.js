// A WebSocket that connects again by itself, after a sleeping phone or a restarted server.

import { notify } from "./dom.js";
import { LANG, msg } from "./messages.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;
const ASLEEP_MS = 5000;
const POLL_TIMEOUT_MS = 10000;
// What a proxy answers while the server behind it is down
const GATEWAY_ERRORS = [502, 503, 504];

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message Gets every message, even `refused` and `closed`
 * @property {(state: "open" | "lost" | "closed") => void} [state]
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #wait = FIRST_WAIT_MS;
  #timer = 0;
  #polls = 0;
  #isClosed = false;
  #hiddenAt = 0;
  #address;
  #listener;

  /**
   * @param {() => string} address A path with its query, asked for at each connection
   * @param {Listener} listener
   */
  constructor(address, listener) {
    this.#address = address;
    this.#listener = listener;
    this.#connect();
    // After a sleep, a socket can look open for a long time though it is dead.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#hiddenAt = Date.now();
      else if (Date.now() - this.#hiddenAt > ASLEEP_MS) this.#reconnect();
    });
    window.addEventListener("online", () => this.#reconnect());
    window.addEventListener("pageshow", (event) => event.persisted && this.#reconnect());
  }

  /**
   * A message is never queued while offline, since it might be out of date by the time it went.
   * @param {string} action
   * @param {Record<string, unknown>} details
   * @returns {boolean} Whether it was sent
   */
  send(action, details = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      notify(msg("There is no connection to the server, so that was not done."));
      return false;
    }
    this.#socket.send(JSON.stringify({ do: action, ...details }));
    return true;
  }

  #connect() {
    const address = new URL(location.origin.replace(/^http/, "ws") + this.#address());
    // Another tab may have switched the language since this page was loaded.
    address.searchParams.set("lang", LANG);
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () => {
      this.#wait = FIRST_WAIT_MS;
      this.#listener.state?.("open");
    };
    socket.onmessage = (event) => socket === this.#socket && this.#receive(JSON.parse(event.data));
    socket.onclose = () => socket === this.#socket && this.#retryLater();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.closed) {
      this.#isClosed = true;
      this.#listener.state?.("closed");
    }
    this.#listener.message(message);
  }

  #retryLater() {
    if (this.#isClosed) return;
    this.#listener.state?.("lost");
    this.#timer = setTimeout(() => this.#reconnect(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
  }

  /**
   * Ask for the page's own address, and open a socket only once the server answers. Firefox delays
   * each socket longer after one that failed, up to a minute, and no browser says why one failed.
   */
  async #reconnect() {
    if (this.#isClosed) return;
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = null;
    const poll = ++this.#polls;
    const options = { method: "HEAD", signal: AbortSignal.timeout(POLL_TIMEOUT_MS) };
    const response = await fetch(location.href, options).catch(() => null);
    if (this.#isClosed || poll !== this.#polls) return;
    if (!response || GATEWAY_ERRORS.includes(response.status)) this.#retryLater();
    else if (response.status !== 403) this.#connect();
    else this.#receive({ closed: msg("This link no longer works. Ask for a new one.") });
  }
}
