// What a group agrees for a match: a price for a point, a balance, and handicaps.

import { el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { Refusal, tellRefusal } from "../common/requests.js";
import { describedOption } from "../common/widgets.js";
import { personChoice, quietButton, rowHeading, stepper } from "./controls.js";
import { labelled } from "./format.js";
import { redraw } from "./redraw.js";

/** @import { Handicap, Terms } from "./types.js" */

export class TermsForm {
  element = el("div", { class: "terms" });
  #price = textField(
    "price",
    msg("Price of a point"),
    msg("Such as 100 원 or €0.05. Leave it empty to keep to points."),
  );
  #balance = textField(
    "balance",
    msg("Starting balance, in points or money"),
    msg(
      "Nobody pays more than they hold, and anyone can buy in again. Leave it empty for no limit.",
    ),
  );
  #pairs;
  /** The handicaps as JSON, in a field so that they can be kept like the others */
  #handicaps = el("input", { type: "hidden" });
  #rows = el("div");
  /** @type {Refusal | null} */
  #refusal = null;
  #names;

  /**
   * @param {Partial<Terms>} terms
   * @param {() => string[]} names Of the players, as they now stand
   * @param {(key: string, field: HTMLInputElement) => void} watch Is given each field
   */
  constructor({ price = "", balance, settle, handicaps = [] }, names, watch = () => {}) {
    this.#names = names;
    this.#price.field.value = price;
    this.#balance.field.value = String(balance ?? "");
    this.#handicaps.value = JSON.stringify(handicaps);
    const pairs = describedOption(
      { type: "checkbox", checked: settle === "pairs" },
      msg("Each pair settles its own"),
      msg("Otherwise settling up takes as few payments as it can."),
    );
    this.#pairs = /** @type {HTMLInputElement} */ (pairs.querySelector("input"));
    watch("price", this.#price.field);
    watch("balance", this.#balance.field);
    watch("pairs", this.#pairs);
    watch("handicaps", this.#handicaps);
    this.element.append(this.#price.row, this.#balance.row, pairs, this.#rows);
    this.draw();
  }

  /** @returns {Terms} */
  get value() {
    return {
      price: this.#price.field.value,
      balance: this.#balance.field.value,
      settle: this.#pairs.checked ? "pairs" : "fewest",
      handicaps: JSON.parse(this.#handicaps.value),
    };
  }

  /**
   * For `.catch`: show a refusal beside the field that it is about, or else as a notice.
   * @param {unknown} error
   */
  tell(error) {
    this.#refusal = error instanceof Refusal ? error : null;
    this.draw();
    const problem = this.element.querySelector(".problem:not(:empty)");
    if (!problem) return tellRefusal(error);
    this.element.closest("details")?.setAttribute("open", "");
    problem.parentElement?.querySelector("input")?.focus({ preventScroll: true });
    problem.scrollIntoView({ block: "center" });
  }

  /**
   * A player has been taken off the list, and the later ones have moved up.
   * @param {number} player
   */
  forget(player) {
    const kept = this.value.handicaps.filter((one) => one.player !== player);
    this.#set(kept.map((one) => ({ ...one, player: one.player - Number(one.player > player) })));
  }

  draw() {
    for (const { at, field, problem } of [this.#price, this.#balance]) {
      problem.textContent = this.#problemAt(at);
      field.ariaInvalid = String(problem.textContent !== "");
    }
    const add = () => {
      const { handicaps } = this.value;
      const isFree = (/** @type {number} */ one) => handicaps.every(({ player }) => player !== one);
      this.#set([...handicaps, { player: [...this.#names().keys()].find(isFree) ?? 0 }]);
    };
    const rows = this.value.handicaps.flatMap((one, place) => this.#handicapRow(one, place));
    redraw(this.#rows, [...rows, quietButton(msg("Give a player a handicap"), add)]);
  }

  /** @param {string} at */
  #problemAt(at) {
    return this.#refusal?.at === at ? this.#refusal.message : "";
  }

  /** @param {Handicap[]} handicaps */
  #set(handicaps) {
    this.#handicaps.value = JSON.stringify(handicaps);
    if (this.#refusal?.at.startsWith("handicaps")) this.#refusal = null;
    this.draw();
  }

  /**
   * @param {Handicap} handicap
   * @param {number} place
   */
  #handicapRow({ player, start = 0, add = 0, times = 1 }, place) {
    const title = msg("Handicap {number}", { number: place + 1 });
    const change = (/** @type {Partial<Handicap>} */ part) =>
      this.#set(this.value.handicaps.map((one, n) => (n === place ? { ...one, ...part } : one)));
    /** @type {(key: string, shown: string, value: number, least: number) => HTMLElement} */
    const number = (key, shown, value, least) =>
      stepper(labelled(title, shown), value, (typed) => change({ [key]: typed }), { least, shown });
    const remove = () => this.#set(this.value.handicaps.toSpliced(place, 1));
    const label = labelled(title, msg("Player", { context: "scorebook" }));
    const who = personChoice(label, this.#names(), player, (one) => change({ player: one }));
    return [
      rowHeading(title, remove),
      el("div", { class: "field" }, who),
      number("start", msg("Extra points at the start"), start, -1e6),
      number("add", msg("Added to each win"), add, -1e6),
      number("times", msg("Each win is multiplied by"), times, 1),
      el("p", { class: "problem", role: "alert" }, this.#problemAt(`handicaps.${place}`)),
    ];
  }
}

/**
 * A field whose text the server reads, with a place for its refusal.
 * @param {string} at The server's name for it
 * @param {string} label
 * @param {string} help
 */
function textField(at, label, help) {
  const field = el("input", {
    autocomplete: "off",
    "aria-describedby": `${at}-problem ${at}-help`,
  });
  const problem = el("p", { id: `${at}-problem`, class: "problem", role: "alert" });
  const about = el("p", { id: `${at}-help`, class: "soft" }, help);
  const row = el("div", {}, el("label", { class: "field caption" }, label, field), problem, about);
  return { at, field, problem, row };
}
