// The players' names, and who deals first.

import { el, fill, pageData } from "../common/dom.js";
import { msg, paragraph } from "../common/messages.js";
import { quietButton } from "./controls.js";

export class Seats {
  element = el("div");
  /** How many of the first names cannot be taken off the list, as they have played */
  fixed = 0;
  /** @type {(removed?: number) => void} Is told when the list of names has changed */
  onChange = () => {};
  /** How many people there are, if more than the rules seat. A field, so that it can be kept. */
  #people = el("input", { type: "hidden", value: 0 });
  /** @type {import("../common/rules-picker.js").Seating | null} */
  #seating = null;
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
    watch("people", this.#people);
    this.element.addEventListener("input", () => this.onChange());
    const options = known.map((value) => el("option", { value }));
    this.#known = el("datalist", { id: "known-players" }, options);
  }

  /** @param {import("../common/rules-picker.js").Seating} seating */
  show(seating) {
    const { players, teams, deal, partners } = seating;
    const count = teams ? players : Math.max(players, Number(this.#people.value));
    [this.#seating, this.#count] = [seating, count];
    this.#addSeats(count);
    const shown = this.#seats.slice(0, count);
    if (shown[0] && !shown.some((seat) => seat.deals.checked)) shown[0].deals.checked = true;
    const rows = shown.map(({ row }, seat) => {
      const label = msg("Remove player {number}", { number: seat + 1 });
      const attributes = { "aria-label": label, "data-key": label, disabled: seat < this.fixed };
      const remove = quietButton("✕", () => this.#remove(seat), attributes);
      return el("div", { class: "person" }, row, count > Math.max(players, this.fixed) && remove);
    });
    const order = paragraph(msg("Name them in the order of play."), partners);
    const turns =
      count > players && msg("{n} play each round, and the others sit out.", { n: players });
    const about = el("p", { class: "soft" }, paragraph(deal, count > 2 && order, turns));
    const mayAdd = !teams && count < pageData().most_people;
    const add = mayAdd && quietButton(msg("Add a person"), () => this.add());
    fill(this.element, about, rows, add, this.#known);
    this.onChange();
  }

  /** @param {number} count How many people there are, whatever the rules seat */
  setPeople(count) {
    this.#people.value = String(count > (this.#seating?.players ?? 0) ? count : 0);
    if (this.#seating) this.show(this.#seating);
  }

  add() {
    this.setPeople(this.#count + 1);
    this.#seats[this.#count - 1]?.name.focus();
  }

  /** @param {number} seat */
  #remove(seat) {
    const { players, dealer } = this.value;
    this.value = { players: players.toSpliced(seat, 1), dealer: dealer - Number(dealer > seat) };
    this.onChange(seat);
    this.setPeople(this.#count - 1);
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
