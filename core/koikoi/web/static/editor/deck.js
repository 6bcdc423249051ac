// The whole deck, month by month, with cards to tap.

import { DECK, MONTHS, picture, setEleventhMonth } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { openForm, submit } from "./form.js";

/** @import { Choice, View } from "./types.js" */

export const IS_CARD = new Set(DECK.map((card) => card.id));
const CARDS_OF_A_MONTH = 4;
let inPlay = MONTHS.flat().map((card) => card.id);

/** @param {View} view It has the cards that the draft is played with, unless it makes no game */
export function offerDeck({ deck, eleventh_month }) {
  inPlay = deck ?? inPlay;
  if (eleventh_month) setEleventhMonth(eleventh_month);
}

/**
 * Ask for some cards and whole sets.
 * @param {string} title
 * @param {string[]} names Those that are chosen at first
 * @param {Choice[]} choices The sets to offer
 * @param {(names: string[]) => void} onDone
 * @param {boolean} [needsOne]
 */
export function cardsDialog(title, names, choices, onDone, needsOne = false) {
  let cards = names.filter((name) => IS_CARD.has(name));
  const sets = new Set(names.filter((name) => !IS_CARD.has(name)));
  const done = submit(msg("Done", { context: "editor" }));
  const check = () => {
    done.disabled = needsOne && cards.length + sets.size === 0;
  };
  const chips = choices.map((one) => {
    const toggle = () => {
      if (!sets.delete(one.value)) sets.add(one.value);
      chip.ariaPressed = String(sets.has(one.value));
      check();
    };
    const chip = button(one.label, toggle, { class: "chip" });
    chip.ariaPressed = String(sets.has(one.value));
    return chip;
  });
  const deck = deckPicker(cards, (chosen) => {
    cards = chosen;
    check();
  });
  const parts = [
    deck,
    chips.length > 0 && el("p", {}, msg("Or whole sets:")),
    el("div", { class: "row" }, chips),
  ];
  check();
  openForm(title, parts, [done], () => onDone([...cards, ...sets]));
}

/**
 * @param {string[]} chosen The ids to start with
 * @param {(chosen: string[]) => void} onChange Gets the ids in the order that they were tapped
 */
export function deckPicker(chosen, onChange) {
  const picked = new Set(chosen);
  // A month that is left out stays, since this is also where it is put back.
  const cards = DECK.filter(({ id, month }) => month || inPlay.includes(id) || picked.has(id));
  const buttons = cards.map(({ id }, place) => {
    const card = el(
      "button",
      { type: "button", "aria-pressed": String(picked.has(id)), tabindex: place ? -1 : 0 },
      picture(id),
    );
    card.addEventListener("click", () => {
      if (!picked.delete(id)) picked.add(id);
      card.ariaPressed = String(picked.has(id));
      onChange([...picked]);
    });
    // The deck is one stop for Tab, and the arrows move within it.
    card.addEventListener("keydown", (event) => {
      const month = CARDS_OF_A_MONTH;
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -month, ArrowDown: month }[event.key];
      const next = by && buttons[place + by];
      if (!next) return;
      event.preventDefault();
      [card.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
    return card;
  });
  const months = cards
    .filter((_, place) => place % CARDS_OF_A_MONTH === 0)
    .map((first, month) => {
      const own = buttons.slice(month * CARDS_OF_A_MONTH, (month + 1) * CARDS_OF_A_MONTH);
      const flower = el("span", { class: "soft" }, first.flower_name);
      return el("div", {}, el("p", {}, first.month_label, " ", flower), el("div", {}, own));
    });
  const label = msg("The cards. Move with the arrow keys.");
  return el("div", { class: "deck card-toggles", role: "group", "aria-label": label }, months);
}
