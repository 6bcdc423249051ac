// A control for each fact that the rules ask for.

import { el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { radios, stepper } from "./controls.js";
import { buyInControls, sidePaymentControls } from "./extras.js";
import { fullLabel, topicOf } from "./format.js";
import { blankControl, hasSold, sitterControls } from "./people.js";
import { cardsControl, dealtHandsControl, pilesControl, sideOf } from "./trays.js";

/** @import { Question, Sheet } from "./types.js" */

/** @type {[boolean, string][]} */
const NO_OR_YES = [
  [false, msg("No", { context: "an answer" })],
  [true, msg("Yes", { context: "an answer" })],
];

/** @type {Omit<Question, "key">} */
const BARE = {
  whose: null,
  id: "",
  label: "",
  who: "",
  help: "",
  base: 0,
  least: 0,
  most: 0,
  cards: [],
  kinds: [],
  choices: [],
  chosen: null,
  needs_names: false,
  is_pile: false,
  is_rare: false,
};

/**
 * The rules' questions, and then those about the people at the table, which are placed like them.
 * These follow from the entry, so that a value which the server refuses can still be put right.
 * @param {Sheet} sheet
 * @returns {Question[]}
 */
export function questionsOf({ entry, draft, match }) {
  const sitters = match.players.flatMap((who, whose) => {
    const isIdle = entry.playing && !entry.playing.includes(whose);
    const sale = entry.sales?.find(({ seller }) => seller === whose);
    const is_optional = !hasSold(sale) && !draft?.sales.some(({ seller }) => seller === whose);
    return isIdle || hasSold(sale) ? { key: "sitter", whose, who, is_optional } : [];
  });
  const own = [
    draft?.asks_blank && { key: "blank", label: draft.asks_blank },
    ...sitters,
    (entry.buy_ins?.length || draft?.buy_ins.length) && { key: "buy_ins" },
    entry.side_payments?.length && { key: "side_payments" },
  ];
  const made = own.flatMap((one) => (one ? /** @type {Question} */ ({ ...BARE, ...one }) : []));
  return [...(draft?.questions ?? []), ...made];
}

/**
 * Whether a question has no default, and still waits for its answer.
 * @param {Sheet} sheet
 * @param {Question} asked
 */
export function isUnanswered({ entry }, { key, chosen }) {
  return (key === "holds" && chosen === null) || (key === "blank" && entry.blank === undefined);
}

/**
 * The controls for questions that are drawn together.
 * @param {Sheet} sheet
 * @param {Question[]} questions
 */
export function blockControls(sheet, questions) {
  const [first] = questions;
  if (first?.is_pile) return pilesControl(sheet, questions);
  switch (first?.key) {
    case "dealt_hands":
      return dealtHandsControl(sheet, questions);
    case "sitter":
      return questions.flatMap((asked) => sitterControls(sheet, asked));
    case "buy_ins":
      return buyInControls(sheet);
    case "side_payments":
      return sidePaymentControls(sheet);
    default:
      return factControls(sheet, questions);
  }
}

/**
 * A fact that is asked of several sides has one heading, and then their names.
 * @param {Sheet} sheet
 * @param {Question[]} questions
 */
function factControls(sheet, questions) {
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
    case "blank":
      return blankControl(sheet, asked);
    case "holds": {
      const set = setting((/** @type {number} */ place) => {
        side().holds = { ...side().holds, [id]: asked.choices[place]?.value };
        asked.chosen = place; // until the server says so
      });
      const choices = [...asked.choices.map((choice) => choice.label).entries()];
      return radios(label, choices, asked.chosen ?? undefined, set, { shown });
    }
    case "owes":
      return number(side().owes ?? base, (owes) => Object.assign(side(), { owes }));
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
    default:
      return null;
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
