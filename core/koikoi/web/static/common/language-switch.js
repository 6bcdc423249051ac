// The list of languages on every page. Choosing one loads the page again in it.
// It runs beside a page's own script, so it imports nothing: see home.js.

const A_YEAR = 365 * 24 * 3600;
const HANDED_OVER = "koikoi language switch";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */
/** @typedef {Record<string, {value: string, checked?: boolean}>} Entries */

const list = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
/** @type {Map<string, Field>} */
const fields = new Map();
/** @type {(() => Promise<unknown>)[]} */
const waits = [];
/** @type {Entries | null} What was in the fields, if a switch has loaded this page */
let entries = null;
try {
  entries = JSON.parse(sessionStorage.getItem(HANDED_OVER) ?? "null");
  sessionStorage.removeItem(HANDED_OVER);
} catch {
  // Storage is switched off, so nothing was handed over.
}

/**
 * Have a field keep what was entered in it when the language is switched.
 * @param {string} key Tells it from the page's other fields
 * @param {Field} field With any default already in it
 */
export function keepOnSwitch(key, field) {
  fields.set(key, field);
  Object.assign(field, entries?.[key]);
}

/** @param {() => Promise<unknown>} wait A switch holds off until the work that this waits for is done */
export function beforeSwitch(wait) {
  waits.push(wait);
}

function handOver() {
  const entered = [...fields].map(([key, field]) => [
    key,
    { value: field.value, checked: "checked" in field ? field.checked : undefined },
  ]);
  try {
    sessionStorage.setItem(HANDED_OVER, JSON.stringify(Object.fromEntries(entered)));
  } catch {
    // The language matters more than the fields.
  }
}

list.addEventListener("change", async () => {
  await Promise.allSettled(waits.map((wait) => wait()));
  const cookie = `${list.dataset.cookie}=${list.value}`;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a home network lacks
  document.cookie = `${cookie}; path=/; max-age=${A_YEAR}; samesite=lax`;
  // A language in the address overrules the cookie, and serves a browser that takes none.
  const address = new URL(location.href);
  if (address.searchParams.has("lang") || !document.cookie.includes(cookie)) {
    address.searchParams.set("lang", list.value);
    history.replaceState(null, "", address);
  }
  handOver();
  location.reload();
});
if (entries) list.focus({ preventScroll: true });
