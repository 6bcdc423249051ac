// Where each question goes. The server's list changes at every tap, and no control may move, or the
// next tap would land on another. So a question keeps its place, and a new one goes at the end.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { idOf, topicOf } from "./format.js";
import { questionControls } from "./questions.js";
import { holdHeight, redraw } from "./redraw.js";
import { pilesControl } from "./trays.js";

/** @import { Draft, Question, Sheet } from "./types.js" */

/**
 * Questions that are drawn together: the piles, or one fact of several players.
 * @typedef {{element: HTMLElement, questions: Map<string, Question>}} Block
 */

export class Layout {
  /** Holds the tray of cards, if the piles were among the first questions */
  top = el("div");
  facts = el("div", { class: "facts" });
  /** @type {Map<string, Block>} */
  #blocks = new Map();
  /** @type {Map<string, Block>} By the id of each question */
  #places = new Map();
  #answers = el("div");
  #rare = el("div");

  /** Forget every position, for an entry that will have different questions. */
  clear() {
    this.#blocks.clear();
    this.#places.clear();
    this.#answers = el("div");
    this.#rare = el("div");
    this.top.replaceChildren();
    this.facts.replaceChildren();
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
   * @param {Draft | null} draft
   */
  draw(sheet, draft) {
    const asked = draft?.questions ?? [];
    const isShown = (/** @type {Question} */ one) =>
      !one.is_rare || sheet.looks.showsRare || this.#places.has(idOf(one));
    this.#place(sheet, asked.filter(isShown));
    this.#offerRare(sheet, !asked.every(isShown));
    const current = new Set(asked.map(idOf));
    for (const [name, { element, questions }] of this.#blocks) {
      const own = [...questions.values()];
      redraw(element, (name === "piles" ? pilesControl : questionControls)(sheet, own));
      element.inert = name !== "piles" && !own.some((one) => current.has(idOf(one)));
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
    const turn = this.#places.size;
    const rank = (/** @type {Question} */ one) => Number(one.is_rare) + 2 * Number(one.is_pile);
    for (const question of asked.toSorted((a, b) => rank(a) - rank(b))) {
      const { is_pile } = question;
      const name = is_pile ? "piles" : `${turn} ${topicOf(question)}`;
      let block = this.#places.get(idOf(question)) ?? this.#blocks.get(name);
      if (!block) {
        block = { element: el("div", { class: "block" }), questions: new Map() };
        this.#blocks.set(name, block);
        (is_pile && isTrayFirst ? this.top : this.facts).append(block.element);
      }
      this.#places.set(idOf(question), block);
      block.questions.set(idOf(question), question);
    }
  }

  /**
   * Rare questions are added at the end when they are wanted. A fold would push the others down.
   * @param {Sheet} sheet
   * @param {boolean} hasMore
   */
  #offerRare(sheet, hasMore) {
    if (hasMore && !this.#rare.isConnected) this.facts.append(this.#rare);
    const show = () => {
      const count = this.facts.childElementCount;
      sheet.looks.showsRare = true;
      sheet.redraw();
      const first = this.facts.children[count];
      first?.querySelector("button")?.focus({ preventScroll: true });
      first?.scrollIntoView({ block: "nearest" });
    };
    const attributes = { class: "button quiet soft", disabled: !hasMore };
    redraw(this.#rare, [button(msg("Did a rule do more during play?"), show, attributes)]);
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
