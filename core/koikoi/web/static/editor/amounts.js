// Draws an amount that depends on the game, as a sentence made of menus.

import { button, el } from "../common/dom.js";
import { msg, msgNodes } from "../common/messages.js";
import { drawCondition } from "./clauses.js";
import { countFor, inWords, menu, namesInput, numberMenu } from "./menus.js";

/** @import { Amount, Builder, Count, Term, Vocabulary } from "./types.js" */

const USUAL_LIMIT = 10;

/**
 * What an amount starts as. It goes on counting whatever the one before it counted.
 * @param {string} shape
 * @param {Builder} builder
 * @param {Vocabulary} vocabulary
 * @param {Amount | null} before
 * @returns {Amount}
 */
export function firstAmount(shape, { base, first_clause }, { things }, before) {
  const { of, names } = before?.count ?? /** @type {Term} */ (things[0]);
  const amount = { shape, base, step: 1, beyond: 0, most: null, count: null, condition: null };
  if (shape === "each") return { ...amount, count: { of, names } };
  if (shape === "doubling") return { ...amount, base: base || 1, step: 2, count: { of, names } };
  const condition = { clauses: [first_clause], joint: "and", is_negated: false };
  return { ...amount, step: base + 1, condition };
}

/**
 * @param {Amount} amount
 * @param {Vocabulary} vocabulary Only what may stand at this place
 * @param {(amount: Amount) => void} change
 */
export function drawAmount(amount, vocabulary, change) {
  const { shape, count, condition, most } = amount;
  /** @type {(key: "base" | "step" | "beyond" | "most", label: string, minimum?: number) => Node} */
  const number = (key, label, minimum = -1e9) =>
    numberMenu(key, label, amount[key] ?? 0, (n) => change({ ...amount, [key]: n }), { minimum });
  const lines = [];
  if (condition) {
    const step = number("step", msg("The number if so"));
    const base = number("base", msg("The number otherwise"));
    const put = (/** @type {typeof condition} */ one) => change({ ...amount, condition: one });
    lines.push(
      line(
        condition.is_negated
          ? msgNodes("{n} unless:", { context: "builder", n: step })
          : msgNodes("{n} if:", { context: "builder", n: step }),
      ),
      ...drawCondition(condition, vocabulary, put),
      line(msgNodes("Otherwise {n}", { context: "builder", n: base })),
    );
  } else if (count) {
    const thing = drawThing(count, vocabulary, (one) => change({ ...amount, count: one }));
    const base = number("base", msg("The number to start from"));
    lines.push(line(msgNodes("Start from {n}", { context: "builder", n: base })));
    if (shape === "each") {
      const n = number("step", msg("The number for each"));
      lines.push(line(msgNodes("Add {n} for each {thing}", { context: "builder", n, thing })));
    } else {
      const n = number("step", msg("The factor for each"), 2);
      const beyond = number("beyond", msg("How many do not count"), 0);
      lines.push(
        line(msgNodes("Multiply by {n} for each {thing}", { context: "builder", n, thing })),
        line(msgNodes("The first {n} do not count", { context: "builder", n: beyond })),
      );
    }
  }
  const attributes = { class: "link", "data-key": "limit" };
  if (most === null) {
    const limit = () => change({ ...amount, most: amount.base + USUAL_LIMIT });
    return [...lines, button(`+ ${msg("Set a limit")}`, limit, attributes)];
  }
  const n = number("most", msg("The limit"));
  const lift = button(msg("No limit"), () => change({ ...amount, most: null }), attributes);
  return [...lines, line([...msgNodes("Never more than {n}", { context: "builder", n }), lift])];
}

/** @param {(Node | string | number)[]} parts */
function line(parts) {
  return el("div", { class: "words" }, inWords(parts));
}

/**
 * @param {Count} count
 * @param {Vocabulary} vocabulary
 * @param {(count: Count) => void} change
 */
function drawThing(count, { things, sets }, change) {
  const term = /** @type {Term} */ (things.find((one) => one.of === count.of));
  /** @type {[Term, string][]} */
  const options = things.map((one) => [one, one.label]);
  const become = (/** @type {Term} */ other) => change(countFor(other, term, count));
  const thing = menu("thing", msg("What is counted"), options, term, become);
  const which = namesInput("which", term, count, sets, (names) => change({ ...count, names }));
  if (!which) return thing;
  const parts = msgNodes("{thing} {which}", {
    context: "builder: card that you have of the brights",
    ...{ thing, which },
  });
  return el("span", { class: "unboxed" }, inWords(parts));
}
