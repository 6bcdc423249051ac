// The deck, and cards as pictures and words.

import { el } from "./dom.js";
import { LOCALE, msg } from "./messages.js";
import { request } from "./requests.js";

/**
 * The title and the names are in the reader's language. `flower` and `kind` are ids.
 * @typedef {object} Card
 * @property {string} id
 * @property {number} place In the library's order of the deck
 * @property {string} title
 * @property {number} month As the rules number it, or 0 for a joker
 * @property {number} month_number As the reader numbers it
 * @property {string} month_name
 * @property {string} month_label The name in brief: "Jan"
 * @property {string} flower
 * @property {string} flower_name
 * @property {string} kind
 * @property {string} kind_name
 * @property {number} rank Its kind's place, from the rarest
 */

/** @typedef {{text: string, card?: string}[]} Spans A text that the server sent as `AsSpans` */

/** @type {{cards: Card[], months: Record<string, {number: number, name: string}[]>}} */
const { cards, months } = await request("/cards/deck.json");
const BY_ID = new Map(cards.map((card) => [card.id, card]));
const BRIEF_MONTH = new Intl.DateTimeFormat(LOCALE, { month: "short" });

/** In the order of the months as they are shown, and then the jokers */
export const DECK = [...cards];
/** @type {Card[][]} The cards of each month, in the same order */
export const MONTHS = [];
export const KINDS = [...new Set([...cards].sort((a, b) => a.rank - b.rank).map((c) => c.kind))];

/**
 * Name, number and order the months as some rules do. It changes the cards, DECK and MONTHS in
 * place, so call it before drawing.
 * @param {string} eleventh The variant's `eleventh_month`
 */
export function setEleventhMonth(eleventh) {
  for (const card of cards) {
    const { number, name } = months[eleventh]?.[card.month - 1] ?? { number: 0, name: "" };
    card.month_number = number;
    card.month_name = name;
    card.month_label = name && BRIEF_MONTH.format(new Date(2000, number - 1, 15));
  }
  for (const { number } of months[eleventh] ?? []) {
    MONTHS[number - 1] = cards.filter((card) => card.month_number === number);
  }
  DECK.splice(0, DECK.length, ...MONTHS.flat(), ...cards.filter((card) => !card.month));
}
setEleventhMonth("willow");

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
  const { title, month_name: month, kind_name: kind } = cardOf(id);
  return month ? msg("{title}, {month} {kind}", { context: "a card", title, month, kind }) : title;
}

/** @param {string} kind An id, such as `bright` */
export function kindName(kind) {
  return cards.find((card) => card.kind === kind)?.kind_name ?? kind;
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
 * One of the library's sentences, with a small picture before each card's name.
 * @param {Spans} spans
 */
export function drawSpans(spans) {
  return spans.map(({ text, card }) => (card ? cardName(card) : text));
}

/** @param {string} id A card within a sentence */
export function cardName(id) {
  return el("b", { class: "card-name" }, picture(id, ""), cardOf(id).title);
}

/** @param {Spans} spans */
export function textOf(spans) {
  return spans.map(({ text, card }) => (card ? cardOf(card).title : text)).join("");
}
