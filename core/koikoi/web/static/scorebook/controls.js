// Controls that are sized for a thumb.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";

import { labelled } from "./format.js";

/** @import { Attribute } from "../common/dom.js" */

/**
 * A button that looks like a link, for what few rounds need.
 * @param {string} words
 * @param {() => unknown} action
 * @param {Record<string, Attribute>} attributes
 */
export function quietButton(words, action, attributes = {}) {
  return button(words, action, { class: "button quiet soft", "data-key": words, ...attributes });
}

/**
 * The title of one of several rows in a form, and a button to remove it.
 * @param {string} title
 * @param {() => void} remove
 */
export function rowHeading(title, remove) {
  const words = msg("Remove", { context: "a row of a form" });
  const name = labelled(title, words);
  const remover = quietButton(words, remove, { "aria-label": name, "data-key": name });
  return el("div", { class: "split row-heading" }, el("b", {}, title), remover);
}

/**
 * The place for what the server finds wrong with one field. It is empty while nothing is.
 * @param {import("./types.js").Draft | null} draft
 * @param {string} at
 */
export function problemAt(draft, at) {
  return el("p", { class: "problem" }, draft?.at === at && draft.problem);
}

/**
 * A list of the players. One who is no longer among them is shown by their number.
 * @param {string} label
 * @param {string[]} names
 * @param {number} chosen
 * @param {(person: number) => void} set
 */
export function personChoice(label, names, chosen, set) {
  const options = [...new Set([...names.keys(), chosen])].map((value) => {
    const name = names[value] || msg("Player {number}", { number: value + 1 });
    return el("option", { value, selected: value === chosen }, name);
  });
  const select = el("select", { "aria-label": label, "data-key": label }, options);
  select.addEventListener("change", () => set(Number(select.value)));
  return select;
}

/**
 * A number, with buttons to step it. Every click counts, however quickly it follows the last.
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} set
 * @param {{least?: number, most?: number, leap?: number, shown?: Node | string}} options
 *   `leap` adds a larger step, and `shown` stands in the place of the label
 */
export function stepper(label, value, set, options = {}) {
  const { least = 0, most = 1e6, leap = 0, shown = label } = options;
  const within = (/** @type {number} */ wanted) => Math.min(Math.max(wanted, least), most);
  const attributes = { type: "number", min: least, max: most, value };
  const field = el("input", { ...attributes, "aria-label": label, "data-key": label });
  // The `value` attribute holds the number that is scored. `redraw` then sees no difference in a
  // field that is being typed in, and so does not replace it.
  const take = (/** @type {number} */ wanted) => {
    field.defaultValue = String(within(wanted));
    set(within(wanted));
  };
  field.addEventListener("input", () => {
    if (field.value === "") return;
    const typed = Math.round(Number(field.value));
    take(typed);
    // More digits can bring a small number into range, but never one that is too far from zero.
    if (Math.abs(typed) > Math.abs(within(typed))) field.value = field.defaultValue;
  });
  field.addEventListener("blur", () => {
    field.value = field.defaultValue;
  });
  field.addEventListener("focus", () => field.select());
  const step = (/** @type {number} */ by, /** @type {string} */ sign) => {
    const name =
      by > 0
        ? msg("{label}: {n} more", { label, n: by })
        : msg("{label}: {n} fewer", { label, n: -by });
    const move = () => set(within(Number(field.defaultValue) + by));
    return button(sign, move, { "aria-label": name, "data-key": name });
  };
  const buttons = [step(-1, "−"), field, step(1, "+"), leap > 0 && step(leap, `+${leap}`)];
  return el("div", { class: "stepper row" }, el("span", {}, shown), el("div", {}, buttons));
}

/**
 * One choice out of a few.
 * @template Value
 * @param {string} label
 * @param {[Value, Node | string][]} choices
 * @param {Value | undefined} chosen
 * @param {(value: Value) => void} set
 * @param {{idle?: Value[], shown?: Node | string}} options
 *   `idle` cannot be chosen now, and `shown` stands beside the choices in the place of the label
 */
export function radios(label, choices, chosen, set, { idle = [], shown } = {}) {
  const labels = choices.map(([value, words]) => {
    const state = { checked: value === chosen, disabled: idle.includes(value) };
    return segment(label, value, words, { type: "radio", ...state, onchange: () => set(value) });
  });
  if (!shown) return segments(label, labels);
  const group = { class: "segments", role: "radiogroup", "aria-label": label };
  return el("div", { class: "beside" }, shown, el("div", group, labels));
}

/**
 * Any number of choices out of a few.
 * @param {string} label
 * @param {[number, Node | string][]} choices
 * @param {number[]} chosen
 * @param {(value: number) => void} toggle
 */
export function toggles(label, choices, chosen, toggle) {
  const labels = choices.map(([value, words]) => {
    const state = { checked: chosen.includes(value), onchange: () => toggle(value) };
    return segment(label, value, words, { type: "checkbox", ...state });
  });
  return segments(label, labels);
}

/**
 * @param {string} name Of its group
 * @param {unknown} value
 * @param {Node | string} words
 * @param {Record<string, Attribute>} attributes
 */
function segment(name, value, words, attributes) {
  const input = el("input", { name, "data-key": `${name} ${value}`, ...attributes });
  return el("label", {}, input, el("span", {}, words));
}

/**
 * @param {string} label
 * @param {HTMLElement[]} labels
 */
function segments(label, labels) {
  const legend = el("legend", { class: "caption" }, label);
  return el("fieldset", {}, legend, el("div", { class: "segments" }, labels));
}
