// Controls that are sized for a thumb.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";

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
 * @param {Value[]} idle Those that cannot be chosen now
 */
export function radios(label, choices, chosen, set, idle = []) {
  const labels = choices.map(([value, words]) => {
    const attributes = { type: "radio", name: label, "data-key": `${label} ${value}` };
    const radio = el("input", {
      ...attributes,
      checked: value === chosen,
      disabled: idle.includes(value),
    });
    radio.addEventListener("change", () => set(value));
    return el("label", {}, radio, el("span", {}, words));
  });
  const legend = el("legend", { class: "caption" }, label);
  return el("fieldset", {}, legend, el("div", { class: "segments" }, labels));
}
