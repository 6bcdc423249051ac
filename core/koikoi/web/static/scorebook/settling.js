// Who pays whom at the end of the evening.

import { el, openDialog } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { radios } from "./controls.js";
import { redraw } from "./redraw.js";

/** @import { Book, SettleUp } from "./types.js" */

export class SettleUpDialog {
  #body = openDialog(msg("Settle up")).body;
  /** @type {SettleUp[]} */
  #ways = [];
  #chosen = 0;

  /**
   * It follows the scorebook, since someone may correct a round while the others are paying.
   * @param {Book} book
   */
  setBook({ settle_ups = [] }) {
    this.#ways = settle_ups;
    if (this.#body.isConnected) this.#draw();
  }

  #draw() {
    const way = this.#ways[this.#chosen] ?? this.#ways[0];
    if (!way) return;
    const choose = (/** @type {number} */ place) => {
      this.#chosen = place;
      this.#draw();
    };
    const titles = [...this.#ways.map(({ title }) => title).entries()];
    const payments = way.payments.map(({ text }) => el("li", {}, text));
    const results = way.results.map(({ name, amount }) =>
      el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, amount)),
    );
    const caption = el("caption", {}, msg("Won or lost"));
    this.#body.className = "settling";
    redraw(this.#body, [
      titles.length > 1 && radios(msg("Settle for"), titles, this.#ways.indexOf(way), choose),
      el("ul", { class: "payments" }, payments),
      el("p", { class: "soft" }, way.note),
      el("table", { class: "tally" }, caption, el("tbody", {}, results)),
    ]);
  }
}
