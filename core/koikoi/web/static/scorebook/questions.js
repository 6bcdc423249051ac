// A control for each fact that the rules ask for.

import { el } from "../common/dom.js";
import { radios, stepper } from "./controls.js";
import { fullLabel } from "./format.js";
import { cardsControl, sideOf } from "./trays.js";

/** @import { Question, Sheet } from "./types.js" */

/** @type {[boolean, string][]} */
const NO_OR_YES = [
  [false, "No"],
  [true, "Yes"],
];

/**
 * A number that is asked of several sides has one heading, and then their names.
 * @param {Sheet} sheet
 * @param {Question[]} questions
 */
export function questionControls(sheet, questions) {
  return questions.flatMap((asked) => {
    const alike = questions.filter(({ label }) => label === asked.label);
    const help = asked === alike[0] && asked.help && el("p", { class: "soft help" }, asked.help);
    const namesItsOwner = asked.key === "hands" || isYesOrNo(asked);
    if (alike.length === 1 || namesItsOwner) return [control(sheet, asked), help];
    const heading = asked === alike[0] && el("p", { class: "caption" }, asked.label);
    return [heading, help, control(sheet, asked, el("span", { class: "who" }, asked.who))];
  });
}

/** @param {Question} asked */
function isYesOrNo({ key, most }) {
  return key === "improved" || (key === "rulings" && most === 1);
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {Node} [shown] What a number shows in the place of its label
 * @returns {HTMLElement | null}
 */
function control(sheet, asked, shown) {
  const { entry } = sheet;
  const { key, whose, id, base, least, most } = asked;
  const range = { least, most, shown };
  const label = fullLabel(asked);
  /** @type {<Value>(change: (value: Value) => unknown) => (value: Value) => void} */
  const setting = (change) => (value) => {
    change(value);
    sheet.changed();
  };
  switch (key) {
    case "captured":
      return null;
    case "field":
    case "dealt_to_field":
    case "shown":
    case "hands":
      return cardsControl(sheet, asked, key);
    case "calls": {
      const made = (entry.calls ?? []).filter((seat) => seat === whose).length;
      const set = setting((/** @type {number} */ count) => setCalls(sheet, whose ?? 0, count));
      return stepper(label, made, set, range);
    }
    case "improved": {
      const side = sideOf(sheet, whose ?? 0);
      const set = setting((/** @type {boolean} */ improved) => Object.assign(side, { improved }));
      return radios(label, NO_OR_YES, side.improved ?? false, set);
    }
    case "rulings": {
      const side = sideOf(sheet, whose ?? 0);
      const value = side.rulings?.[id] ?? base;
      const set = setting((/** @type {number | boolean} */ answer) => {
        side.rulings = { ...side.rulings, [id]: Number(answer) };
      });
      if (isYesOrNo(asked)) return radios(label, NO_OR_YES, value !== 0, set);
      return stepper(label, value, set, range);
    }
    case "hand_sizes": {
      const set = setting((/** @type {number} */ size) => {
        entry.hand_sizes ??= sheet.match.players.map(() => null);
        entry.hand_sizes[whose ?? 0] = size;
      });
      return stepper(label, entry.hand_sizes?.[whose ?? 0] ?? base, set, range);
    }
    case "stock": {
      const set = setting((/** @type {number} */ stock) => Object.assign(entry, { stock }));
      return stepper(label, entry.stock ?? base, set, range);
    }
    case "passed_up": {
      const side = sideOf(sheet, whose ?? 0);
      const set = setting((/** @type {number} */ score) => Object.assign(side, { [key]: score }));
      return stepper(label, side.passed_up ?? base, set, range);
    }
    case "counted_as": {
      /** @type {[string, string][]} */
      const kinds = ["", ...asked.kinds].map((kind) => [kind, kind || "whichever is better"]);
      const set = setting((/** @type {string} */ kind) => Object.assign(entry, { [key]: kind }));
      return radios(label, kinds, entry.counted_as ?? "", set);
    }
    case "cards_left": {
      const set = setting((/** @type {number} */ left) => Object.assign(entry, { [key]: left }));
      return stepper(label, entry.cards_left ?? 0, set, range);
    }
    case "score": {
      const set = setting((/** @type {number} */ n) => Object.assign(entry, { score: n || null }));
      return stepper(label, entry.score ?? 0, set, range);
    }
    case "counters": {
      const holder = whose === null ? entry : sideOf(sheet, whose);
      const set = setting((/** @type {number} */ value) => {
        holder.counters = { ...holder.counters, [id]: value - base };
      });
      return stepper(label, base + (holder.counters?.[id] ?? 0), set, range);
    }
    case "paid": {
      const side = sideOf(sheet, whose ?? 0);
      const set = setting((/** @type {number} */ paid) => Object.assign(side, { paid }));
      return stepper(label, side.paid ?? 0, set, range);
    }
  }
}

/**
 * A call that is added is the latest, and so is one that is taken back.
 * @param {Sheet} sheet
 * @param {number} seat
 * @param {number} count
 */
function setCalls({ entry }, seat, count) {
  let kept = 0;
  const calls = (entry.calls ?? []).filter((caller) => caller !== seat || ++kept <= count);
  entry.calls = [...calls, ...Array(Math.max(count - kept, 0)).fill(seat)];
}

/** @param {Sheet} sheet */
export function callOrder({ entry: { calls = [] }, match }) {
  const order = calls.map((seat) => match.players[seat]).join(", then ");
  return new Set(calls).size > 1 && el("p", { class: "soft" }, `Called in this order: ${order}.`);
}
