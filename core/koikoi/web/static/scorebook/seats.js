// The players' names, and who deals first.

import { el, fill, pageData } from "../common/dom.js";
import { msg, paragraph } from "../common/messages.js";

export class Seats {
  element = el("div");
  /**
   * Every seat that has been shown, so that a name survives a change of rules
   * @type {{name: HTMLInputElement, deals: HTMLInputElement, row: HTMLElement}[]}
   */
  #seats = [];
  #count = 0;
  #known;
  #watch;

  /**
   * @param {string[]} known Names to suggest
   * @param {(key: string, field: HTMLInputElement) => void} watch Is given each new field
   */
  constructor(known, watch = () => {}) {
    this.#watch = watch;
    const options = known.map((value) => el("option", { value }));
    this.#known = el("datalist", { id: "known-players" }, options);
  }

  /** @param {import("../common/rules-picker.js").Seating} seating */
  show({ players, deal, partners }) {
    this.#count = players;
    this.#addSeats(players);
    const shown = this.#seats.slice(0, players);
    if (shown[0] && !shown.some((seat) => seat.deals.checked)) shown[0].deals.checked = true;
    const order = paragraph(msg("Name them in the order of play."), partners);
    const rows = shown.map((seat) => seat.row);
    const about = el("p", { class: "soft" }, paragraph(deal, players > 2 && order));
    fill(this.element, about, rows, this.#known);
  }

  get value() {
    const shown = this.#seats.slice(0, this.#count);
    const dealer = shown.findIndex((seat) => seat.deals.checked);
    return { players: shown.map((seat) => seat.name.value), dealer };
  }

  set value({ players, dealer }) {
    this.#addSeats(players.length);
    this.#seats.forEach((seat, number) => {
      seat.name.value = players[number] ?? "";
      seat.deals.checked = number === dealer;
    });
  }

  /** @param {number} count How many there must be in all */
  #addSeats(count) {
    for (let number = this.#seats.length; number < count; number++) {
      const seat = newSeat(number);
      this.#seats.push(seat);
      this.#watch(`name ${number}`, seat.name);
      this.#watch(`deals ${number}`, seat.deals);
    }
  }
}

/** @param {number} seat */
function newSeat(seat) {
  const number = seat + 1;
  const name = el("input", {
    placeholder: msg("Player {number}", { number }),
    "aria-label": msg("Name of player {number}", { number }),
    maxlength: pageData().name_length,
    list: "known-players",
    autocomplete: "off",
    required: true,
  });
  const label = msg("Player {number} deals first", { number });
  const deals = el("input", { type: "radio", name: "dealer", "aria-label": label });
  const row = el("div", { class: "seat" }, name, el("label", {}, deals, msg("deals first")));
  return { name, deals, row };
}
