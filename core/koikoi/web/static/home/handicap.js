// One player's handicap, in the form for a new game.

import { el } from "../common/dom.js";
import { keepOnSwitch } from "../common/language-switch.js";
import { msg } from "../common/messages.js";
import { stepperAround } from "../common/stepper.js";

const MOST_POINTS = 1_000_000;
const STARTS = { value: 0, min: -MOST_POINTS, max: MOST_POINTS, stride: 5 };
/** By the keys of a handicap in a variant */
const AMOUNTS = {
  start: { label: msg("Head start"), ...STARTS },
  add: { label: msg("Added to each win"), ...STARTS, stride: 1 },
  times: { label: msg("Each win multiplied by"), value: 1, min: 1, max: 1000, stride: 1 },
};

export class HandicapFields {
  #tick = el("input", { type: "checkbox" });
  #who = el("bdi");
  #amounts = el("fieldset", { class: "amounts" });
  /** @type {[string, HTMLInputElement][]} */
  #boxes = [];
  element = el("div", {}, el("label", { class: "option" }, this.#tick, this.#who), this.#amounts);

  /** @param {number} seat */
  constructor(seat) {
    for (const [key, { label, stride, ...range }] of Object.entries(AMOUNTS)) {
      const box = el("input", { type: "number", required: true, "aria-label": label, ...range });
      const stepper = stepperAround(box, (by) => box.stepUp(by * stride));
      stepper.show(label);
      keepOnSwitch(`handicap ${key} of seat ${seat}`, box);
      this.#boxes.push([key, box]);
      this.#amounts.append(el("div", { class: "split" }, el("span", {}, label), stepper.element));
    }
    keepOnSwitch(`handicap of seat ${seat}`, this.#tick);
  }

  /** @param {string} name The player's */
  show(name) {
    this.#who.textContent = name;
    this.#amounts.ariaLabel = name;
    // A disabled field cannot hold up the form with a value that nobody sees.
    this.#amounts.hidden = this.#amounts.disabled = !this.#tick.checked;
  }

  /** Null unless the player is ticked */
  get value() {
    const amounts = this.#boxes.map(([key, box]) => [key, box.valueAsNumber]);
    return this.#tick.checked ? Object.fromEntries(amounts) : null;
  }
}
