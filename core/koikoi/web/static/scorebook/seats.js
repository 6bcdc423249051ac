// The players' names, and who deals first.

import { el, fill, pageData } from "../common/dom.js";

export class Seats {
  element = el("div");
  /**
   * Every seat that has been shown, so that a name survives a change of rules
   * @type {{name: HTMLInputElement, deals: HTMLInputElement, row: HTMLElement}[]}
   */
  #seats = [];
  #count = 0;
  #known;

  /** @param {string[]} known Names to suggest */
  constructor(known = []) {
    const options = known.map((value) => el("option", { value }));
    this.#known = el("datalist", { id: "known-players" }, options);
  }

  /** @param {import("../common/rules-picker.js").Seating} seating */
  show({ players, deal, partners }) {
    this.#count = players;
    while (this.#seats.length < players) this.#seats.push(newSeat(this.#seats.length));
    const shown = this.#seats.slice(0, players);
    if (shown[0] && !shown.some((seat) => seat.deals.checked)) shown[0].deals.checked = true;
    const order = `Name them in the order of play. ${partners}`;
    const rows = shown.map((seat) => seat.row);
    const about = el("p", { class: "soft" }, deal, players > 2 && ` ${order}`);
    fill(this.element, about, rows, this.#known);
  }

  get value() {
    const shown = this.#seats.slice(0, this.#count);
    const dealer = shown.findIndex((seat) => seat.deals.checked);
    return { players: shown.map((seat) => seat.name.value), dealer };
  }

  set value({ players, dealer }) {
    while (this.#seats.length < players.length) this.#seats.push(newSeat(this.#seats.length));
    this.#seats.forEach((seat, number) => {
      seat.name.value = players[number] ?? "";
      seat.deals.checked = number === dealer;
    });
  }
}

/** @param {number} seat */
function newSeat(seat) {
  const name = el("input", {
    placeholder: `Player ${seat + 1}`,
    "aria-label": `Name of player ${seat + 1}`,
    maxlength: pageData().name_length,
    list: "known-players",
    autocomplete: "off",
    required: true,
  });
  const label = `Player ${seat + 1} deals first`;
  const deals = el("input", { type: "radio", name: "dealer", "aria-label": label });
  const row = el("div", { class: "seat" }, name, el("label", {}, deals, "deals first"));
  return { name, deals, row };
}
