// Unsaved drafts. The server keeps them, since a browser's storage is tied to one port.
// Each change is first put in an outbox in the browser, so that closing the page, or a server that
// is down, loses nothing: the next page of the editor sends whatever is left there.

import { notify, pageData } from "../common/dom.js";
import { LANG, LOCALE, msg } from "../common/messages.js";
import { Refusal, request } from "../common/requests.js";

/** @import { Texts } from "./types.js" */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {number} edited When its text last changed, in milliseconds
 * @property {string} file
 * @property {string | null} version The file's when it was read or written, or null with no file
 * @property {Texts} title The rules' name
 * @property {Texts} about What they change
 */
/** @typedef {{id: string, edited: number}} Stamp One state of one draft */
/** @typedef {Listed & {text: string, replaces: Stamp | null}} Kept */
/** @typedef {Kept | Stamp} Message A draft to keep, or one to forget */

const PREFIX = `koikoi-draft ${pageData().folder} `;
const RETRY_MS = 5000;
// The date of a draft that was stored without one
const OPENED = Date.now();
/** @type {Map<string, Message>} By the draft's id */
const outbox = new Map();
let sending = Promise.resolve();
let retry = 0;

/** @param {Pick<Listed, "id" | "file" | "version">} draft With no id, the file as it is saved */
export function addressOf({ id, file, version }) {
  const lang = new URLSearchParams(location.search).get("lang");
  const query = {
    ...(version !== null && { file }),
    ...(id && { draft: id }),
    ...(lang && { lang }),
  };
  return `/editor/draft?${new URLSearchParams(query)}`;
}

export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

/**
 * @param {Pick<Kept, "file" | "text" | "version"> & Partial<Kept>} draft
 * @returns {Kept}
 */
export function completed({ file, text, version, id = "", title = "", about = "", ...rest }) {
  const { edited = Date.now(), replaces = null } = rest;
  return { id, edited, file, text, version, title, about, replaces };
}

/** @param {Listed} draft */
export function dateOf({ edited }) {
  // The browser's own choice knows the region too, which decides the order of a date.
  const own = navigator.languages.filter((tag) => tag.split("-")[0] === LANG);
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Intl.DateTimeFormat([...own, LOCALE], style).format(edited);
}

/** @param {Kept} draft */
export async function keep(draft) {
  const message = { ...draft };
  // This tab's own copy outlasts whatever another tab does with the same draft.
  if (draft.replaces) store("sessionStorage", draft.replaces.id, null);
  store("sessionStorage", draft.id, message);
  const isInBrowser = store("localStorage", draft.id, message);
  outbox.set(draft.id, message);
  await send();
  if (!isInBrowser && outbox.get(draft.id) === message) {
    notify(msg("This draft cannot be kept just now. Leave the page open, or copy its text."));
  }
}

/** @param {Stamp} draft It stays if it has been changed since */
export function forget({ id, edited }) {
  store("sessionStorage", id, null);
  if ((stored("localStorage").get(id)?.edited ?? 0) > edited) return sending;
  outbox.set(id, { id, edited });
  store("localStorage", id, { id, edited });
  return send();
}

/** @returns {Promise<Listed[]>} From the newest */
export async function keptDrafts() {
  await sendLeftovers();
  /** @type {Listed[]} */
  const kept = await request("/editor/drafts");
  const unsent = [...outbox.values()].filter((message) => "text" in message);
  return [...unsent, ...kept.filter(({ id }) => !outbox.has(id))];
}

/**
 * Throws a Refusal if there is no such draft.
 * @param {string} id
 * @returns {Promise<Kept>}
 */
export async function keptDraft(id) {
  await sendLeftovers();
  const [unsent, own] = [outbox.get(id), stored("sessionStorage").get(id)];
  if (unsent && "text" in unsent) return unsent;
  try {
    return completed(await request("/editor/resume", { id }));
  } catch (error) {
    if (!(own && "text" in own)) throw error;
    keep(own);
    return own;
  }
}

function sendLeftovers() {
  for (const [id, message] of stored("localStorage")) outbox.set(id, message);
  return send();
}

/** One request at a time, so that the server gets each draft's changes in order. */
function send() {
  sending = sending.then(async () => {
    for (const [id, message] of [...outbox]) {
      try {
        await request("text" in message ? "/editor/keep" : "/editor/forget", message);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        clearTimeout(retry);
        retry = setTimeout(send, RETRY_MS);
        continue;
      }
      if (outbox.get(id) !== message) continue;
      outbox.delete(id);
      const waiting = stored("localStorage").get(id);
      if (waiting && waiting.edited <= message.edited) store("localStorage", id, null);
    }
  });
  return sending;
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} id
 * @param {Message | null} message
 * @returns {boolean} False if the browser is full, or keeps nothing
 */
function store(storage, id, message) {
  try {
    window[storage].removeItem(PREFIX + id);
    if (message) window[storage].setItem(PREFIX + id, JSON.stringify(message));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {Map<string, Message>}
 */
function stored(storage) {
  try {
    const ours = Object.entries(window[storage]).filter(([key]) => key.startsWith(PREFIX));
    return new Map(
      ours.map(([key, json]) => {
        const message = { id: key.slice(PREFIX.length), edited: OPENED, ...JSON.parse(json) };
        return [message.id, "text" in message ? completed(message) : message];
      }),
    );
  } catch {
    return new Map();
  }
}
