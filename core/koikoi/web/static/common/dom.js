// Builds and finds elements. Text only ever goes in as text, never as markup.

import "./double-tap.js";
import "./ime.js";
import { msg } from "./messages.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * An element. An attribute such as `onclick` is a listener, and a false one is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Attribute>} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * Replace an element's children. The focus stays where it was.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  keepingFocus(parent, () => parent.replaceChildren(...nodesOf(children)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Like `fill`, but only if `data` has changed since the last call, so that pictures do not flicker.
 * @template Data
 * @param {Element} parent
 * @param {Data} data
 * @param {(data: Data) => Child[]} draw
 */
export function fillIfChanged(parent, data, draw) {
  const json = JSON.stringify(data);
  if (drawnFrom.get(parent) !== json) fill(parent, draw(data));
  drawnFrom.set(parent, json);
}

/**
 * Change an element's contents, and put the focus back on its control or one with its `data-key`.
 * @param {Element} parent
 * @param {() => void} change
 */
export function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  change();
  const twin = parent.contains(focused)
    ? focused
    : key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {(Child | Child[])[]} children */
function nodesOf(children) {
  return children
    .flat()
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * An element that the template has.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}`);
  return /** @type {Kind} */ (element);
}

/**
 * A button. A double tap presses it once, unless it is given the attribute `data-repeats`.
 * @param {Child | Child[]} words
 * @param {() => unknown} action
 * @param {Record<string, Attribute>} attributes
 */
export function button(words, action, attributes = {}) {
  const onclick = () => action();
  return el("button", { type: "button", class: "button", onclick, ...attributes }, words);
}

/**
 * The `data` that the server gave the template.
 * @returns {any}
 */
export function pageData() {
  return JSON.parse(byId("page-data").textContent ?? "");
}

/**
 * Open a dialog, which is removed when it closes. Fill its `body`.
 * @param {string} title
 */
export function openDialog(title) {
  const body = el("div");
  const close = button(msg("Close", { context: "button" }), () => dialog.close(), {
    class: "button quiet",
  });
  const heading = el("header", { class: "split" }, el("h2", {}, title), close);
  const dialog = el("dialog", { "aria-label": title }, heading, body);
  const notices = byId("notices");
  dialog.addEventListener("close", () => {
    if (dialog.contains(notices)) document.body.append(notices);
    dialog.remove();
  });
  // A click outside closes it. A press is not enough: it may be the second half of a double tap.
  let isPressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isInside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
    isPressedOutside = event.target === dialog && !isInside;
  });
  dialog.addEventListener("click", ({ target }) => {
    if (isPressedOutside && target === dialog) dialog.close();
  });
  // Whatever is outside an open dialog is dimmed, and is not read out.
  dialog.append(notices);
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body };
}

/**
 * Show a refusal or a failure, until it is dismissed or another replaces it. Null clears it.
 * @param {string | null} words
 */
export function notify(words) {
  const dismiss = button(msg("OK"), () => notify(null), { class: "button quiet" });
  fill(byId("notices"), words && el("div", { class: "notice" }, el("span", {}, words), dismiss));
}
