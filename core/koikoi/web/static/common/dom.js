// Builds and finds elements. Text only ever goes in as text, never as markup.

import "./double-tap.js";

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
 * Replace an element's children. The focus stays on its control, or on one with its `data-key`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...nodesOf(children));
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
  const close = button("Close", () => dialog.close(), { class: "button quiet" });
  const heading = el("header", {}, el("h2", {}, title), close);
  const dialog = el("dialog", { "aria-label": title }, heading, body);
  const notices = byId("notices");
  dialog.addEventListener("close", () => {
    if (dialog.contains(notices)) document.body.append(notices);
    dialog.remove();
  });
  // A press outside closes it, but only as a whole click, which a double tap's second half is not.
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
 * Tell of a refusal or a failure, until it is dismissed or another comes. Null clears it.
 * @param {string | null} words
 */
export function notify(words) {
  const dismiss = button("OK", () => notify(null), { class: "button quiet" });
  fill(byId("notices"), words && el("div", { class: "notice" }, el("span", {}, words), dismiss));
}

/**
 * Show only the labels of a list that have some text in them. A hyphen is as a space.
 * @param {HTMLElement} list
 * @param {string} text
 */
export function narrow(list, text) {
  const plain = (/** @type {string} */ words) => words.toLowerCase().replaceAll("-", " ");
  for (const label of list.querySelectorAll("label")) {
    label.hidden = !plain(label.textContent ?? "").includes(plain(text.trim()));
  }
}
