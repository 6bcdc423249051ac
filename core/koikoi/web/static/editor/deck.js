// The whole deck, month by month, with cards to tap.

import { DECK, MONTHS, picture, setEleventhMonth } from "../common/cards.js";
import { el } from "../common/dom.js";
import { msg } from "../common/messages.js";

/** @import { View } from "./types.js" */

const CARDS_OF_A_MONTH = 4;
let inPlay = MONTHS.flat().map((card) => card.id);

/** @param {View} view It has the cards that the draft is played with, unless it makes no game */
export function offerDeck({ deck, eleventh_month }) {
  inPlay = deck ?? inPlay;
  if (eleventh_month) setEleventhMonth(eleventh_month);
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
