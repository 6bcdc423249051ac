// The deck, and cards as pictures and words.

import { el } from "./dom.js";
import { request } from "./requests.js";

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} title
 * @property {number} month 0 for a joker
 * @property {string} month_name
 * @property {string} flower
 * @property {string} kind
 * @property {number} rank Its kind's place, from the rarest
 */

/** @type {Card[]} */
export const DECK = await request("/cards/deck.json");
export const MONTHS = [...new Set(DECK.map((card) => card.month))]
  .filter(Boolean)
  .map((month) => DECK.filter((card) => card.month === month));
export const KINDS = [...new Set([...DECK].sort((a, b) => a.rank - b.rank).map((c) => c.kind))];
const BY_ID = new Map(DECK.map((card) => [card.id, card]));
const ANY_ID = new RegExp(`(?<![\\w-])(${[...BY_ID.keys()].join("|")})(?![\\w-])`);

/** Preloaded, so that a card never shows up blank while its picture loads. */
export const PICTURES = DECK.map((card) => el("img", { src: `/cards/${card.id}.svg` }));

/** @param {string} id */
export function cardOf(id) {
  const card = BY_ID.get(id);
  if (!card) throw new Error(`There is no card ${id}`);
  return card;
}

/**
 * A card's name for a screen reader: "Crane, January bright".
 * @param {string} id
 */
export function spokenName(id) {
  const card = cardOf(id);
  return card.month ? `${card.title}, ${card.month_name} ${card.kind}` : card.title;
}

/**
 * A card's picture, as wide as the CSS variable --card.
 * @param {string} id
 * @param {string} [alt] Empty where the words around it name the card
 */
export function picture(id, alt = spokenName(id)) {
  const attributes = { class: "card", src: `/cards/${id}.svg`, alt, draggable: "false" };
  return el("img", { ...attributes, decoding: "sync", title: alt ? spokenName(id) : null });
}

/** @param {string[]} ids Cards to show side by side */
export function spread(ids) {
  const pictures = ids.map((id) => picture(id));
  return el("div", { class: "spread" }, pictures);
}

/**
 * One of the library's sentences, with each card's name in the place of its id.
 * @param {string} text
 * @param {string[]} [only] The cards that it speaks of, where a player's name could be an id
 */
export function withCardNames(text, only) {
  return text.split(ANY_ID).map((part, place) => {
    if (place % 2 === 0 || (only && !only.includes(part))) return part;
    return el("b", { class: "card-name" }, picture(part, ""), cardOf(part).title);
  });
}
