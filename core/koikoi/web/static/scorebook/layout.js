// Where each question goes. The server's list changes at every tap, and no control in sight may
// move, or the next tap would land on another. So a question keeps its place, and a new one goes at
// the end.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { quietButton } from "./controls.js";
import { addBuyIn, addSidePayment } from "./extras.js";
import { idOf, isPlain, topicOf } from "./format.js";
import { blockControls } from "./questions.js";
import { holdHeight, redraw } from "./redraw.js";

/** @import { Draft, Question, Sheet } from "./types.js" */

/**
 * Questions that are drawn together: the piles, or one fact of several players.
 * @typedef {{element: HTMLElement, questions: Map<string, Question>}} Block
 */

/** @param {Element} element */
function isBelowScreen(element) {
  return element.getBoundingClientRect().top > innerHeight;
}

export class Layout {
  /** Holds the tray of cards, if the piles were among the first questions */
  top = el("div");
  facts = el("div", { class: "facts" });
  /** @type {Map<string, Block>} */
  #blocks = new Map();
  /** @type {Map<string, Block>} By the id of each question */
  #places = new Map();
  /** Counts the draws. Only questions that come in the same one share a block. */
  #turn = 0;
  #answers = el("div");
  #offers = el("div", { class: "row more" });
  #hadRare = false;

  /** Forget every position, for an entry that will have different questions. */
  clear() {
    this.#blocks.clear();
    this.#places.clear();
    this.#answers = el("div");
    this.#offers.replaceChildren();
    this.#hadRare = false;
    this.top.replaceChildren();
    this.facts.replaceChildren();
  }

  /** Let the blocks shrink once, as the user has asked for something to go. */
  release() {
    for (const { element } of this.#blocks.values()) element.style.minHeight = "";
  }

  get piles() {
    return this.#blocks.get("piles")?.element;
  }

  /**
   * Where a question is on the screen, with those that are drawn beside it
   * @param {Question} question
   */
  boxOf(question) {
    return this.#places.get(idOf(question))?.element.getBoundingClientRect();
  }

  /**
   * @param {Sheet} sheet
   * @param {Question[]} asked
   */
  draw(sheet, asked) {
    const { draft } = sheet;
    const isShown = (/** @type {Question} */ one) =>
      !one.is_rare || sheet.looks.showsRare || this.#places.has(idOf(one));
    const current = new Set(asked.map(idOf));
    this.#place(sheet, asked.filter(isShown));
    if (draft) this.#offerMore(sheet, !asked.every(isShown));
    for (const [name, { element, questions }] of this.#blocks) {
      const own = [...questions.values()];
      element.inert = name !== "piles" && !own.some((one) => current.has(idOf(one)));
      // Below the screen, a question that is no longer asked can go without being seen to.
      if (element.inert && isBelowScreen(element)) {
        for (const id of questions.keys()) this.#places.delete(id);
        this.#blocks.delete(name);
        element.remove();
        continue;
      }
      redraw(element, blockControls(sheet, own));
      holdHeight(element);
    }
    if (draft?.asking || sheet.entry.answers?.length) this.#drawAnswers(sheet, draft);
    else this.#answers.replaceChildren();
  }

  /**
   * @param {Sheet} sheet
   * @param {Question[]} asked
   */
  #place(sheet, asked) {
    // A rule that ends a round mostly names a score, and then the cards are not needed.
    const isTrayFirst = this.#blocks.size === 0 && sheet.entry.ending !== "plugin";
    const turn = this.#turn++;
    // What is asked about the losers changes most with the winner's cards, so it comes late.
    const rank = (/** @type {Question} */ one) =>
      Number(one.key === "holds") + 2 * Number(one.is_rare) + 4 * Number(one.is_pile);
    for (const question of asked.toSorted((a, b) => rank(a) - rank(b))) {
      const { is_pile } = question;
      const name = is_pile ? "piles" : `${turn} ${topicOf(question)}`;
      let block = this.#places.get(idOf(question)) ?? this.#blocks.get(name);
      if (!block) {
        block = { element: el("div", { class: "block" }), questions: new Map() };
        this.#blocks.set(name, block);
        const isLast = this.#offers === this.facts.lastElementChild;
        if (is_pile && isTrayFirst) this.top.append(block.element);
        else if (isLast && isBelowScreen(this.#offers)) this.#offers.before(block.element);
        else this.facts.append(block.element);
      }
      this.#places.set(idOf(question), block);
      block.questions.set(idOf(question), question);
    }
  }

  /**
   * What few rounds need is added at the end when it is wanted. A fold would push the rest down.
   * @param {Sheet} sheet
   * @param {boolean} hasRare
   */
  #offerMore(sheet, hasRare) {
    const { entry, form, looks, match } = sheet;
    if (!this.#offers.isConnected) this.facts.append(this.#offers);
    this.#hadRare ||= hasRare;
    /** @type {(words: string, add: () => void, disabled?: boolean) => HTMLElement} */
    const offer = (words, add, disabled = false) =>
      quietButton(words, () => this.#goToNew(add), { disabled });
    const show = (/** @type {Partial<Sheet["looks"]>} */ wanted) => () => {
      Object.assign(looks, wanted);
      sheet.redraw();
    };
    const setBrief = () => sheet.restart({ ...sheet.entry, brief: !sheet.entry.brief });
    const piles = entry.brief
      ? msg("Tap the losers' cards instead")
      : msg("Skip the losers' cards");
    const buyIn = () => addBuyIn(sheet, { player: 0, points: 0 });
    redraw(this.#offers, [
      entry.ending === "stop" && form.offers_brief && quietButton(piles, setBrief),
      isPlain(match) && !looks.showsExtras
        ? offer(msg("More…", { context: "about a round" }), show({ showsExtras: true }))
        : offer(msg("Add a side payment"), () => addSidePayment(sheet)),
      Boolean(match.terms.balance) && offer(msg("Add a buy-in"), buyIn),
      this.#hadRare &&
        offer(msg("Did a rule do more during play?"), show({ showsRare: true }), !hasRare),
    ]);
  }

  /**
   * Bring into sight the first control that some action adds.
   * @param {() => void} add
   */
  #goToNew(add) {
    const keys = () => [...this.facts.querySelectorAll("[data-key]")];
    const before = new Set(keys().map((control) => control.getAttribute("data-key")));
    add();
    const added = keys().filter((control) => !before.has(control.getAttribute("data-key")));
    const first = added.find((control) => !control.closest(".row-heading"));
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    for (const control of [added.at(-1), added[0]]) control?.scrollIntoView({ block: "nearest" });
  }

  /**
   * What a plugin asks as the round is scored
   * @param {Sheet} sheet
   * @param {Draft | null} draft
   */
  #drawAnswers(sheet, draft) {
    const asking = draft?.asking;
    const answer = (/** @type {number} */ kept, /** @type {string[]} */ ...moves) => {
      sheet.entry.answers = [...(sheet.entry.answers ?? []).slice(0, kept), ...moves];
      sheet.changed();
    };
    const choices = asking?.choices.map(({ move, label }) =>
      button(label, () => answer(asking.answered, move), {
        "data-key": `answer ${asking.answered} ${move}`,
      }),
    );
    const again = { class: "button quiet soft", disabled: !sheet.entry.answers?.length };
    if (!this.#answers.isConnected) this.facts.append(this.#answers);
    redraw(this.#answers, [
      button(msg("Answer again"), () => answer(0), again),
      el("p", { class: "caption" }, asking?.question),
      el("div", { class: "row" }, choices),
    ]);
    holdHeight(this.#answers);
  }
}
