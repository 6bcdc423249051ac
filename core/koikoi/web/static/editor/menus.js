// The small inputs that stand within a built sentence. None of them needs a keyboard.

import { picture } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { stepperAround } from "../common/stepper.js";
import { cardsDialog, IS_CARD } from "./deck.js";

/** @import { Choice, Count, Term } from "./types.js" */

const ROUND_NUMBERS = [25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100, 120, 150, 200, 300, 500, 1000];
const SMALL_NUMBERS = [-50, -20, ...Array.from({ length: 31 }, (_, n) => n - 10)];

/**
 * @template Value
 * @param {string} key Tells it from the other inputs of a builder, so that it keeps the focus
 * @param {string} label
 * @param {[Value, string][]} options Each value with its words
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function menu(key, label, options, chosen, choose) {
  const select = el(
    "select",
    { "data-key": key, "aria-label": label },
    options.map(([value, words]) => el("option", { selected: value === chosen }, words)),
  );
  select.addEventListener("change", () => {
    const option = options[select.selectedIndex];
    if (option) choose(option[0]);
  });
  return select;
}

/**
 * A menu of usual numbers. Its buttons, and the arrow keys, reach any other.
 * @param {string} key
 * @param {string} label
 * @param {any} value A number, or one of the `words`
 * @param {(value: any) => void} choose
 * @param {{minimum?: number | null, maximum?: number | null}} range
 * @param {[unknown, string][]} words What may stand in the place of a number
 */
export function numberMenu(key, label, value, choose, range = {}, words = []) {
  const [least, most] = [range.minimum ?? -1e9, range.maximum ?? 1e9];
  const isNumber = typeof value === "number";
  const near = [...SMALL_NUMBERS, ...ROUND_NUMBERS, ...(isNumber ? [value - 1, value + 1] : [])];
  const numbers = new Set(near.filter((n) => n >= least && n <= most));
  if (isNumber) numbers.add(value);
  /** @type {[unknown, string][]} */
  const options = [...numbers].sort((a, b) => a - b).map((n) => [n, String(n)]);
  const move = (/** @type {number} */ by) => choose(Math.min(Math.max(value + by, least), most));
  const stepper = stepperAround(menu(key, label, [...words, ...options], value, choose), move);
  stepper.show(label, isNumber);
  return stepper.element;
}

/**
 * The cards, the yaku or the counter that a count is of. Empty if it is of none.
 * @param {string} key
 * @param {Term} term
 * @param {Count} count
 * @param {Choice[]} sets The sets of cards that have names
 * @param {(names: string[]) => void} choose
 */
export function namesInput(key, term, { names }, sets, choose) {
  if (term.takes_cards) {
    // Whoever replaces the card that was only suggested should not have to take it out first.
    const start = String(names) === String(term.names) ? [] : names;
    const pick = () => cardsDialog(msg("Which cards?"), start, sets, choose, true);
    const shown = names.map((name) =>
      IS_CARD.has(name)
        ? picture(name)
        : el("span", { class: "chip" }, sets.find((one) => one.value === name)?.label ?? name),
    );
    const words = el("span", { class: "link" }, msg("Pick cards"));
    return button([...shown, words], pick, { class: "button picked", "data-key": key });
  }
  const [name] = names;
  if (name === undefined) return "";
  /** @type {[string, string][]} */
  const options = term.choices.map(({ value, label }) => [value, label]);
  if (!options.some(([value]) => value === name)) options.push([name, name]);
  return menu(key, msg("Which", { context: "builder" }), options, name, (one) => choose([one]));
}

/**
 * The count for another term. The cards, yaku or counter stay, if that takes them too.
 * @param {Term} term
 * @param {Term} before
 * @param {Count} count
 * @returns {Count}
 */
export function countFor(term, before, { names }) {
  const stay = term.takes_cards
    ? before.takes_cards
    : term.choices.some(({ value }) => value === names[0]);
  return { of: term.of, names: stay ? names : term.names };
}

/**
 * The parts of a sentence, with each run of plain words in an element that can be laid out.
 * @param {(Node | string | number)[]} parts
 */
export function inWords(parts) {
  return parts
    .filter((part) => typeof part !== "string" || part.trim())
    .map((part) => (part instanceof Node ? part : el("span", {}, String(part).trim())));
}
