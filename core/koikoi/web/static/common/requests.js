// HTTP requests to the server. Each failure becomes a Refusal, with a message for the user.

import { notify } from "./dom.js";
import { LANG, msg } from "./messages.js";

/** The server refused, or could not be reached. The message is for the person. */
export class Refusal extends Error {
  /**
   * @param {string} words
   * @param {number} status HTTP's, or 0 if there was no answer
   * @param {string} at The field that it is about, if the server says
   */
  constructor(words, status, at = "") {
    super(words);
    this.at = at;
    this.status = status;
  }
}

/**
 * GET an address, or POST a file or a value as JSON. Throws a Refusal.
 * @param {string} address
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function request(address, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const options = body === undefined ? {} : { method: "POST", body: sent };
  const headers = { "Koikoi-Language": LANG };
  const response = await fetch(address, { ...options, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const silence = msg("The server does not answer. Is koikoi serve still running?");
  throw new Refusal(answer?.refused ?? silence, response?.status ?? 0, answer?.at);
}

/**
 * For `.catch`: show a Refusal as a notice.
 * @param {unknown} error
 */
export function tellRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}

/**
 * Have a form post what `body` gives, and then go to the page that the server names.
 * @param {HTMLElement} form
 * @param {HTMLButtonElement} button It is disabled meanwhile, so that nothing is made twice
 * @param {string} address
 * @param {() => unknown} body
 * @param {(error: unknown) => void} tell
 */
export function postAndGo(form, button, address, body, tell = tellRefusal) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      location.assign((await request(address, body())).go);
    } catch (error) {
      button.disabled = false;
      tell(error);
    }
  });
  // The Back button may bring the page back as it was left.
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
}
