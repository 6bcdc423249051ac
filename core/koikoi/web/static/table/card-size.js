// Makes the cards as large as the screen allows, so that the table never scrolls.

import { byId } from "../common/dom.js";

const SHAPE = 1.6; // a card's height over its width
const GAP = 0.08; // between cards, in card widths, as in cards.css
const STOCK = 1.25; // the columns that the stock takes
const LARGEST = 132;
const EASY_TO_TAP = 56;
const ROOMY_CLOTH = 160; // high enough for two rows that are easy to read
const CLOTH_BY_PANEL = 110;
const LEAST_SHOWN = 0.5; // of a captured card's width
const FEWEST_FANNED = 3;
// What is hidden, in order, to enlarge the field. layout.css says what each one hides.
const SAVINGS = ["others-chips", "blanks", "own-chips"];

/**
 * @param {number} slots The places on the field
 * @param {number} held The places in the hand
 * @param {boolean} isCramped Whether the hand must keep to one row
 */
export function fitCards(slots, held, isCramped) {
  const [table, mat] = [byId("table"), byId("mat")];
  for (let saved = 0; saved <= SAVINGS.length; saved += 1) {
    table.dataset.without = SAVINGS.slice(0, saved).join(" ");
    fitHand(held, isCramped);
    if (mat.offsetHeight >= (isCramped ? CLOTH_BY_PANEL : ROOMY_CLOTH)) break;
  }
  const cloth = inner(mat);
  const field = largest(cloth.width, cloth.height, slots, STOCK);
  mat.style.setProperty("--card", `${field.width}px`);
  mat.style.setProperty("--rows", String(field.rows));
}

/**
 * @param {number} held
 * @param {boolean} isCramped
 */
function fitHand(held, isCramped) {
  const [mat, hand] = [byId("mat"), byId("hand")];
  const share = Number(getComputedStyle(hand).getPropertyValue("--share"));
  const budget = (mat.offsetHeight + hand.offsetHeight) * share;
  const room = hand.clientWidth;
  const oneRow = widthIn(room, isCramped ? budget * 0.8 : budget, held, 1);
  const { width, rows } =
    isCramped || oneRow >= EASY_TO_TAP
      ? { width: oneRow, rows: 1 }
      : largest(room, budget, held, 0);
  hand.style.setProperty("--card", `${width}px`);
  hand.style.setProperty("--rows", String(held ? rows : 0));
  hand.style.setProperty("--columns", String(Math.ceil(held / rows)));
  hand.style.setProperty("--room", `${Math.floor(Math.min(budget, LARGEST * SHAPE))}px`);
}

/** Stack the first cards of the last pile, usually the longest, so that the rest stay legible. */
export function stackLongPiles() {
  for (const pile of document.querySelectorAll(".piles > .pile:last-child")) {
    if (!(pile instanceof HTMLElement)) continue;
    const cards = [...pile.querySelectorAll(".fanned > *")];
    const neighbours = [...(pile.parentElement?.querySelectorAll(".fanned > *") ?? [])];
    const isStripe = (/** @type {Element} */ card) =>
      !card.matches(".stacked") && card.clientWidth < card.scrollWidth * LEAST_SHOWN;
    for (let stacked = 0; stacked === 0 || stacked <= cards.length - FEWEST_FANNED; stacked += 1) {
      for (const [place, card] of cards.entries())
        card.classList.toggle("stacked", place < stacked);
      pile.style.setProperty("--cards", String(cards.length - stacked));
      if (!neighbours.some(isStripe)) break;
    }
  }
}

/** A side shows as many near yaku as fit whole. */
export function hideCutChips() {
  const cut = [...document.querySelectorAll(".chips > *")].map((chip) => {
    const edge = chip.parentElement?.getBoundingClientRect().bottom ?? 0;
    return { chip, isCut: chip.getBoundingClientRect().bottom > edge + 1 };
  });
  for (const { chip, isCut } of cut) chip.classList.toggle("cut", isCut);
}

/** @param {HTMLElement} element */
function inner(element) {
  const { paddingLeft, paddingTop, paddingBottom } = getComputedStyle(element);
  return {
    width: element.clientWidth - 2 * Number.parseFloat(paddingLeft),
    height: element.clientHeight - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom),
  };
}

/**
 * The number of rows that gives the widest cards.
 * @param {number} width
 * @param {number} height
 * @param {number} cards
 * @param {number} spareColumns
 */
function largest(width, height, cards, spareColumns) {
  const layouts = [1, 2, 3, 4, 5].map((rows) => {
    return { rows, width: widthIn(width, height, Math.ceil(cards / rows) + spareColumns, rows) };
  });
  return layouts.reduce((best, next) => (next.width > best.width ? next : best));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} columns
 * @param {number} rows
 */
function widthIn(width, height, columns, rows) {
  const across = width / (Math.max(columns, 1) * (1 + GAP) - GAP);
  const down = height / (rows * (SHAPE + GAP) - GAP);
  return Math.max(Math.floor(Math.min(across, down, LARGEST)), 1);
}
