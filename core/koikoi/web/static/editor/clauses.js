// Draws a condition as sentences made of menus. The server says what may be chosen, and writes the
// formula. Only the order of the words is decided here, and each language has its own.

import { button, el } from "../common/dom.js";
import { msg, msgNodes } from "../common/messages.js";
import { IS_CARD } from "./deck.js";
import { countFor, inWords, menu, namesInput, numberMenu } from "./menus.js";

/** @import { Clause, Condition, Term, Vocabulary } from "./types.js" */
/** @typedef {Record<"who" | "verb" | "quantity" | "which", Node | string>} Slots */

const NEEDS_NO_NUMBER = ["some", "none", "all", "more", "fewer"];

/**
 * @param {Condition} condition
 * @param {Vocabulary} vocabulary Only what may stand at this place
 * @param {(condition: Condition) => void} change
 */
export function drawCondition(condition, vocabulary, change) {
  const { clauses, joint } = condition;
  /** @type {[string, string][]} */
  const joints = [
    ["and", msg("and", { context: "builder" })],
    ["or", msg("or", { context: "builder" })],
  ];
  const lines = clauses.flatMap((clause, n) => {
    const put = (/** @type {Clause[]} */ ...others) =>
      change({
        ...condition,
        clauses: [...clauses.slice(0, n), ...others, ...clauses.slice(n + 1)],
      });
    const label = msg("Condition {n}", { n: n + 1 });
    const remove = button("", () => put(), {
      class: "remove",
      "aria-label": msg("Remove {label}", { label }),
      "data-key": `remove ${n}`,
    });
    const words = el("div", { class: "words" }, drawClause(`${n}`, clause, vocabulary, put));
    const join = (/** @type {string} */ one) => change({ ...condition, joint: one });
    return [
      n > 0 ? menu(`joint ${n}`, msg("Joined by"), joints, joint, join) : null,
      el(
        "div",
        { class: "clause", role: "group", "aria-label": label },
        words,
        clauses.length > 1 && remove,
      ),
    ];
  });
  const add = () =>
    change({ ...condition, clauses: [...clauses, nextClause(clauses, vocabulary)] });
  const words = `+ ${msg("And, or…")}`;
  return [...lines, button(words, add, { class: "link", "data-key": "add" })];
}

/**
 * A clause about something that the others do not speak of, so that it cannot contradict them.
 * @param {Clause[]} clauses
 * @param {Vocabulary} vocabulary
 * @returns {Clause}
 */
function nextClause(clauses, { sentences }) {
  const isNew = (/** @type {Term} */ { of }) => clauses.every(({ count }) => count.of !== of);
  const term = /** @type {Term} */ (sentences.find(isNew) ?? sentences[0]);
  return clauseOf(term, { of: term.of, names: term.names });
}

/**
 * @param {Term} term
 * @param {Clause["count"]} count
 * @returns {Clause}
 */
function clauseOf({ relations: [relation = "some"], number }, count) {
  return { count, relation, number, upper: number };
}

/**
 * @param {string} key
 * @param {Clause} clause
 * @param {Vocabulary} vocabulary
 * @param {(clause: Clause) => void} change
 */
function drawClause(key, clause, { sentences, sets }, change) {
  const { count, relation } = clause;
  const fitting = sentences.filter(
    (one) => one.of === count.of && one.relations.includes(relation),
  );
  const hasName = (/** @type {Term} */ one) => one.choices.some((c) => c.value === count.names[0]);
  const term = /** @type {Term} */ (fitting.find(hasName) ?? fitting[0]);
  const become = (/** @type {Term} */ other) => {
    const next = countFor(other, term, count);
    const isAlike = other.layout === term.layout || (other.takes_cards && term.takes_cards);
    const keepsQuantity =
      isAlike && other.layout !== "number" && other.relations.includes(relation);
    change(keepsQuantity ? { ...clause, count: next } : clauseOf(other, next));
  };
  const saidOf = (/** @type {string} */ who) => sentences.filter((one) => one.who === who);
  const changeWho = (/** @type {string} */ who) => {
    const isTwin = (/** @type {Term} */ one) =>
      subjectOf(one) === subjectOf(term) && one.relations[0] === term.relations[0];
    become(/** @type {Term} */ (saidOf(who).find(isTwin) ?? saidOf(who)[0]));
  };
  const changeNames = (/** @type {string[]} */ names) => {
    const next = { ...count, names };
    // One card is there or not, so there is no number to ask for.
    const isPlain = isOneCard(next) && term.relations.includes("some");
    change({ ...clause, count: next, relation: isPlain ? "some" : relation });
  };
  /** @type {[string, string][]} */
  const whos = [...new Set(sentences.map((one) => one.who))].map((who) => [who, who]);
  /** @type {[Term, string][]} */
  const verbs = saidOf(term.who).map((one) => [one, one.label]);
  const isPlain = term.relations.length === 1 || (isOneCard(count) && relation === "some");
  return inWords(
    inOrder(term.layout, {
      who: menu(`${key} who`, msg("Who", { context: "builder" }), whos, term.who, changeWho),
      verb: menu(`${key} verb`, msg("What", { context: "builder" }), verbs, term, become),
      quantity: isPlain ? "" : drawQuantity(key, clause, term, change),
      which: namesInput(`${key} which`, term, count, sets, changeNames),
    }),
  );
}

/** @param {Term} term What it is about, whoever's that is */
function subjectOf({ of, takes_cards }) {
  return takes_cards ? "cards" : of.replace(/^(opponent|all)_/, "");
}

/** @param {Clause["count"]} count */
function isOneCard({ of, names }) {
  return !["yaku", "counter", "opponent_counter"].includes(of) && IS_CARD.has(String(names));
}

/**
 * @param {string} layout
 * @param {Slots} slots
 */
function inOrder(layout, { who, verb, quantity, which }) {
  switch (layout) {
    case "held":
      return msgNodes("{who} {verb} {quantity} {cards}", {
        context: "builder: You have at least 2 of the brights",
        ...{ who, verb, quantity, cards: which },
      });
    case "lying":
      return msgNodes("{who} {verb} {quantity} {cards}", {
        context: "builder: The field has at least 2 of the brights",
        ...{ who, verb, quantity, cards: which },
      });
    case "times":
      return msgNodes("{who} {verb} {quantity}", {
        context: "builder: You have called koi-koi at least 2 times",
        ...{ who, verb, quantity },
      });
    case "number":
      return msgNodes("{who} {verb} {quantity}", {
        context: "builder: You have a match total of at least 30",
        ...{ who, verb, quantity },
      });
    case "yaku":
      return msgNodes("{who} {verb} {yaku}", {
        context: "builder: You have the yaku Three Brights",
        ...{ who, verb, yaku: which },
      });
    case "named":
      return msgNodes("{who} {verb} {name} of {quantity}", {
        context: "builder: You have a count of Sweeps of at least 2",
        ...{ who, verb, name: which, quantity },
      });
  }
  return msgNodes("{who} {verb}", { context: "builder: You are the dealer", who, verb });
}

/**
 * How many: a relation, and the numbers that it needs.
 * @param {string} key
 * @param {Clause} clause
 * @param {Term} term
 * @param {(clause: Clause) => void} change
 */
function drawQuantity(key, clause, term, change) {
  const unit = term.takes_cards ? "cards" : term.layout;
  const words = relationWords(unit);
  /** @type {[string, string][]} */
  const options = term.relations.map((one) => [one, words[one] ?? one]);
  const relate = (/** @type {string} */ relation) => {
    const number = NEEDS_NO_NUMBER.includes(clause.relation) ? term.number : clause.number;
    change({ ...clause, relation, number, upper: Math.min(number + 1, term.maximum) });
  };
  const label = msg("How many", { context: "builder" });
  const relation = menu(`${key} relation`, label, options, clause.relation, relate);
  if (NEEDS_NO_NUMBER.includes(clause.relation)) return relation;
  const low = (/** @type {number} */ number) =>
    change({ ...clause, number, upper: Math.max(number, clause.upper) });
  const high = (/** @type {number} */ upper) => change({ ...clause, upper });
  /** @type {Node} */
  let n = numberMenu(
    `${key} number`,
    msg("Number", { context: "builder" }),
    clause.number,
    low,
    term,
  );
  if (clause.relation === "between") {
    const range = { minimum: clause.number, maximum: term.maximum };
    const upper = numberMenu(`${key} upper`, msg("Highest number"), clause.upper, high, range);
    n = unboxed(msgNodes("{low} to {high}", { context: "builder", low: n, high: upper }));
  }
  if (unit === "cards")
    return unboxed(msgNodes("{relation} {n} of", { context: "builder: cards", relation, n }));
  if (unit === "times")
    return unboxed(msgNodes("{relation} {n} times", { context: "builder", relation, n }));
  return unboxed(msgNodes("{relation} {n}", { context: "builder", relation, n }));
}

/** @param {(Node | string | number)[]} parts */
function unboxed(parts) {
  return el("span", { class: "unboxed" }, inWords(parts));
}

/**
 * @param {string} unit
 * @returns {Record<string, string>}
 */
function relationWords(unit) {
  const usual = {
    ">=": msg("at least", { context: "builder" }),
    "<=": msg("at most", { context: "builder" }),
    "==": msg("exactly", { context: "builder" }),
    "!=": msg("other than", { context: "builder" }),
    between: msg("from", { context: "builder: from 1 to 3" }),
    more: msg("more than the opponent's", { context: "builder" }),
    fewer: msg("less than the opponent's", { context: "builder" }),
  };
  if (unit === "cards") {
    return {
      ...usual,
      some: msg("any of", { context: "builder" }),
      all: msg("all of", { context: "builder" }),
      more: msg("more than the opponent of", { context: "builder" }),
      fewer: msg("fewer than the opponent of", { context: "builder" }),
    };
  }
  if (unit !== "times") return usual;
  return {
    ...usual,
    some: msg("once or more", { context: "builder" }),
    more: msg("more often than the opponent", { context: "builder" }),
    fewer: msg("less often than the opponent", { context: "builder" }),
  };
}
