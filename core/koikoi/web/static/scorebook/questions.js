// A control for each fact that the rules ask for.

import { el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { radios, stepper } from "./controls.js";
import { fullLabel, topicOf } from "./format.js";
import { cardsControl, sideOf } from "./trays.js";

/** @import { Question, Sheet } from "./types.js" */

/** @type {[boolean, string][]} */
const NO_OR_YES = [
  [false, msg("No", { context: "an answer" })],
  [true, msg("Yes", { context: "an answer" })],
];

/**
 * A number that is asked of several sides has one heading, and then their names.
 * @param {Sheet} sheet
 * @param {Question[]} questions
 */
export function questionControls(sheet, questions) {
  return questions.flatMap((asked) => {
    const alike = questions.filter((other) => topicOf(other) === topicOf(asked));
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
  const label = fullLabel(asked);
  const side = () => sideOf(sheet, whose ?? 0);
  /** @type {<Value>(change: (value: Value) => unknown) => (value: Value) => void} */
  const setting = (change) => (value) => {
    change(value);
    sheet.changed();
  };
  /** @type {(value: number, change: (value: number) => unknown) => HTMLElement} */
  const number = (value, change) => stepper(label, value, setting(change), { least, most, shown });
  /** @type {(value: boolean, change: (value: boolean) => unknown) => HTMLElement} */
  const yesOrNo = (value, change) => radios(label, NO_OR_YES, value, setting(change));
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
      return number(made, (count) => setCalls(sheet, whose ?? 0, count));
    }
    case "improved":
      return yesOrNo(side().improved ?? false, (improved) => Object.assign(side(), { improved }));
    case "rulings": {
      const value = side().rulings?.[id] ?? base;
      const set = (/** @type {number | boolean} */ answer) => {
        side().rulings = { ...side().rulings, [id]: Number(answer) };
      };
      return isYesOrNo(asked) ? yesOrNo(value !== 0, set) : number(value, set);
    }
    case "hand_sizes":
      return number(entry.hand_sizes?.[whose ?? 0] ?? base, (size) => {
        entry.hand_sizes ??= sheet.match.players.map(() => null);
        entry.hand_sizes[whose ?? 0] = size;
      });
    case "stock":
      return number(entry.stock ?? base, (stock) => Object.assign(entry, { stock }));
    case "passed_up":
      return number(side().passed_up ?? base, (passed_up) => Object.assign(side(), { passed_up }));
    case "counted_as": {
      /** @type {[string, string][]} */
      const kinds = [["", msg("whichever is better")], ...asked.kinds];
      const set = setting((/** @type {string} */ kind) => Object.assign(entry, { [key]: kind }));
      return radios(label, kinds, entry.counted_as ?? "", set);
    }
    case "cards_left":
      return number(entry.cards_left ?? 0, (cards_left) => Object.assign(entry, { cards_left }));
    case "score":
      return number(entry.score ?? 0, (score) => Object.assign(entry, { score: score || null }));
    case "counters": {
      const holder = whose === null ? entry : side();
      return number(base + (holder.counters?.[id] ?? 0), (value) => {
        holder.counters = { ...holder.counters, [id]: value - base };
      });
    }
    case "paid":
      return number(side().paid ?? 0, (paid) => Object.assign(side(), { paid }));
  }
}

/**
 * Set how many calls a seat made, by appending calls or by removing its latest.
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
  const order = calls.map((seat) => match.players[seat]).join(msg(", then "));
  return (
    new Set(calls).size > 1 &&
    el("p", { class: "soft" }, msg("Called in this order: {order}.", { order }))
  );
}
