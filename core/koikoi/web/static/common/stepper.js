// A number's box between two buttons, for those who have no keyboard to hand.

import { button, el } from "./dom.js";
import { msg } from "./messages.js";

/**
 * @param {HTMLElement} box
 * @param {(by: number) => void} move
 */
export function stepperAround(box, move) {
  // The arrow keys do the same, so the keyboard need not stop at these.
  const less = button("−", () => move(-1), { class: null, tabindex: -1 });
  const more = button("+", () => move(1), { class: null, tabindex: -1 });
  const show = (/** @type {string} */ label, isNumber = true) => {
    less.hidden = more.hidden = !isNumber;
    less.ariaLabel = msg("{label}: less", { label });
    more.ariaLabel = msg("{label}: more", { label });
  };
  return { element: el("span", { class: "stepper" }, less, box, more), show };
}
