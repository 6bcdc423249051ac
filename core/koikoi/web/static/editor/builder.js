// The inputs for a condition and for an amount: a menu of their sorts, and then sentences to build
// or a formula to type. Nothing is written until a choice is changed.

import { el, fillIfChanged } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { drawAmount, firstAmount } from "./amounts.js";
import { drawCondition } from "./clauses.js";
import { numberInput, textBox, typed } from "./inputs.js";

/** @import { Input } from "./inputs.js" */
/** @import { Builder, Control, Parts, Vocabulary } from "./types.js" */

/** @type {Vocabulary} */
let offered = { sentences: [], things: [], sets: [] };

/** @param {Vocabulary | undefined} vocabulary */
export function offerVocabulary(vocabulary) {
  offered = vocabulary ?? offered;
}

/** @param {Builder} builder */
function vocabularyAt({ place }) {
  const here = (/** @type {Vocabulary["things"]} */ terms) =>
    terms.filter((term) => term.places.includes(place));
  return { sentences: here(offered.sentences), things: here(offered.things), sets: offered.sets };
}

/** The sentences of one control, with the rule sheet's words under them. */
class Sentences {
  /** @type {Parts | null} */
  parts = null;
  #lines = el("div", { class: "builder" });
  #sheet = el("p", { class: "on-sheet", "aria-live": "polite" });
  #note = el("p", { class: "help" });
  elements = [this.#lines, this.#note, this.#sheet];
  /** The value that `parts` stand for, or undefined while a change is on its way */
  #value = /** @type {unknown} */ (undefined);
  #vocabulary = offered;
  #send;

  /** @param {(parts: Parts) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Control} control */
  show({ value, builder }) {
    if (!builder) return;
    // Two sets of choices may write one formula, and those on show must not change by themselves.
    if (value !== this.#value || !builder.parts || !this.parts) this.parts = builder.parts;
    this.#value = value;
    this.#vocabulary = vocabularyAt(builder);
    if (this.#sheet.textContent !== builder.sentence) this.#sheet.textContent = builder.sentence;
    this.#note.textContent = builder.note;
    this.#draw();
  }

  /** @param {Parts} parts */
  change = (parts) => {
    this.parts = parts;
    this.#value = undefined;
    this.#draw();
    this.#send(parts);
  };

  /** @param {boolean} isHidden */
  hide(isHidden) {
    this.#lines.hidden = isHidden;
  }

  #draw() {
    const [lines, parts, vocabulary] = [this.#lines, this.parts, this.#vocabulary];
    const hadFocus = lines.contains(document.activeElement);
    fillIfChanged(lines, [parts, vocabulary], () => {
      if (!parts) return [];
      return "clauses" in parts
        ? drawCondition(parts, vocabulary, this.change)
        : drawAmount(parts, vocabulary, this.change);
    });
    if (hadFocus && !lines.contains(document.activeElement)) lines.querySelector("select")?.focus();
  }
}

/** @param {Record<string, string>} sorts The words for each */
function optionsOf(sorts) {
  return Object.entries(sorts).map(([value, words]) => el("option", { value }, words));
}

/** @type {Input} */
export function conditionInput(id, set, build) {
  /** @type {Control} */
  let shown;
  let isTyping = false;
  const sentences = new Sentences(build);
  const select = el("select", { id });
  const attributes = { class: "code", placeholder: msg("A formula, such as: calls > 0") };
  const { box, put } = textBox(attributes, "change", (text) => set(typed(text) ?? true));
  const layOut = () => {
    box.hidden = select.value !== "formula";
    sentences.hide(!["if", "unless"].includes(select.value));
  };
  select.addEventListener("change", () => {
    const sort = select.value;
    isTyping = sort === "formula";
    layOut();
    if (sort === "always" || sort === "never") set(sort === "always");
    else if (!isTyping && shown.builder) {
      const first = { clauses: [shown.builder.first_clause], joint: "and" };
      const now = sentences.parts && "clauses" in sentences.parts ? sentences.parts : first;
      sentences.change({ ...now, is_negated: sort === "unless" });
    }
  });
  const show = (/** @type {Control} */ control) => {
    const { value, route } = control;
    isTyping &&= value === shown.value || typeof value === "string";
    shown = control;
    sentences.show(control);
    // Under a label, `off` drops the condition, and does not stop the rule from counting.
    const isLabelled = route.at(-2) === "when";
    const sorts = {
      always: msg("Always", { context: "editor" }),
      never: isLabelled ? msg("This condition is dropped") : msg("Never", { context: "editor" }),
      if: msg("Only if…"),
      unless: msg("Not if…"),
      formula: msg("By a typed formula"),
    };
    fillIfChanged(select, sorts, optionsOf);
    const { parts } = sentences;
    if (parts && "clauses" in parts) select.value = parts.is_negated ? "unless" : "if";
    else select.value = typeof value !== "boolean" ? "formula" : value ? "always" : "never";
    if (isTyping) select.value = "formula";
    box.ariaLabel = msg("{label}: formula", { label: control.label });
    put(value);
    layOut();
  };
  const element = el("div", { class: "choice" }, select, box, sentences.elements);
  return { element, show };
}

/**
 * A number, which may instead depend on the game.
 * @type {Input}
 */
export function amountInput(id, set, build) {
  /** @type {Control} */
  let shown;
  let isTyping = false;
  const number = numberInput(id, set, build);
  const sentences = new Sentences(build);
  const select = el("select");
  const amount = () => (sentences.parts && "shape" in sentences.parts ? sentences.parts : null);
  select.addEventListener("change", () => {
    const { builder, inherited } = shown;
    isTyping = select.value === "formula";
    if (!builder || isTyping) show(shown);
    else if (select.value === "fixed")
      set(typeof inherited === "number" ? inherited : builder.base || 1);
    else sentences.change(firstAmount(select.value, builder, vocabularyAt(builder), amount()));
  });
  const show = (/** @type {Control} */ control) => {
    isTyping &&= control.value === shown.value || typeof control.value === "string";
    shown = control;
    number.show(control);
    sentences.show(control);
    const isTyped = isTyping || (typeof control.value === "string" && !amount());
    const sorts = {
      fixed: msg("A fixed number"),
      each: msg("So much for each…"),
      doubling: msg("Doubling for each…"),
      either: msg("One number or another, if…"),
      formula: msg("By a typed formula"),
    };
    fillIfChanged(select, sorts, optionsOf);
    select.value = isTyped ? "formula" : (amount()?.shape ?? "fixed");
    sentences.hide(isTyped);
    number.element.hidden = !isTyped && amount() !== null;
    number.element.classList.toggle("typed", isTyped);
    select.ariaLabel = msg("{label}: how it is worked out", { label: control.label });
    below.hidden = control.value === false;
  };
  const below = el("div", { class: "choice amount" }, select, sentences.elements);
  return { ...number, below, show };
}
