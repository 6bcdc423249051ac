// Cards to tap: the sides' piles, and any others that the rules ask about.

import { cardOf, picture, spokenName } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { radios, stepper } from "./controls.js";
import { fullLabel } from "./words.js";

/** @import { Question, Sheet, SideEntry } from "./types.js" */

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {Sheet} sheet
 * @param {number} side
 * @returns {SideEntry}
 */
export function sideOf({ entry, match }, side) {
  entry.sides ??= match.sides.map(() => ({}));
  return entry.sides[side] ?? {};
}

/**
 * The pile whose cards are in the tray.
 * @param {Sheet} sheet
 * @param {Question[]} piles
 */
export function pileShown({ looks }, piles) {
  return piles.find((pile) => fullLabel(pile) === looks.pile) ?? piles[0];
}

/**
 * Whether a pile has been given any card, or all the rest.
 * @param {Sheet} sheet
 * @param {Question} pile
 */
export function isFilled(sheet, pile) {
  return sizeOf(sheet, pile) !== 0;
}

/**
 * @param {Sheet} sheet
 * @param {Question} pile
 */
function sizeOf({ entry }, { whose }) {
  if (whose === null) return entry.field?.length ?? 0;
  const { captured = [], chaff = 0, rest = false } = entry.sides?.[whose] ?? {};
  return rest ? "the rest" : captured.length + chaff;
}

/**
 * One tray serves every pile that is asked for.
 * @param {Sheet} sheet
 * @param {Question[]} piles
 */
export function pilesControl(sheet, piles) {
  const { form, looks } = sheet;
  const asked = pileShown(sheet, piles);
  if (!asked) return [];
  /** @type {[string, Node][]} */
  const tabs = piles.map((pile) => {
    const name = el("span", { class: "name" }, pile.who || pile.label);
    return [fullLabel(pile), el("span", { class: "pile" }, name, ` (${sizeOf(sheet, pile)})`)];
  });
  const turnTo = (/** @type {string} */ pile) => {
    looks.pile = pile;
    sheet.redraw();
  };
  const which = form.reads_whole_pile ? "every card captured" : "the cards that score";
  const each = asked.whose === null ? "nobody" : "each has";
  return [
    piles.length > 1
      ? radios(`Tap the cards that ${each} captured`, tabs, fullLabel(asked), turnTo)
      : el("p", { class: "caption" }, `Tap ${which}`),
    ...(asked.whose === null ? [leftOver(sheet, asked)] : sidePile(sheet, asked, piles.length > 1)),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {boolean} isOfSeveral
 */
function sidePile(sheet, asked, isOfSeveral) {
  const { form, looks } = sheet;
  const own = sideOf(sheet, asked.whose ?? 0);
  const held = own.captured ?? [];
  const plain = new Set(form.plain_chaff);
  const namesChaff = looks.namesChaff || asked.needs_names || held.some((id) => plain.has(id));
  const offered = inTrayOrder(asked.cards.filter((id) => namesChaff || !plain.has(id)));
  const taken = takenCards(sheet);
  const restBox = ((isOfSeveral && !form.has_stops) || own.rest) && restControl(sheet, asked);
  if (own.rest) {
    const rest = offered.filter((id) => !taken.includes(id));
    return [restBox, tray(fullLabel(asked), offered, rest, taken, null)];
  }

  const toggle = (/** @type {string} */ id) => {
    takeUp(sheet, id);
    if (!held.includes(id)) own.captured = [...held, id];
    // A card that is named is one of those that were counted, and not one more.
    if (plain.has(id) && own.chaff) own.chaff += held.includes(id) ? 1 : -1;
    looks.namesChaff = namesChaff;
    sheet.changed();
  };
  const named = held.filter((id) => plain.has(id)).length;
  const count = (/** @type {number} */ chaff) => {
    own.chaff = chaff - named;
    sheet.changed();
  };
  const nameChaff = () => {
    looks.namesChaff = true;
    sheet.redraw();
  };
  const link = { class: "button quiet soft", "aria-label": "Show the chaff cards" };
  const hasOddChaff = offered.some((id) => cardOf(id).kind === "chaff" && !plain.has(id));
  const words = hasOddChaff ? "Other chaff" : "Plain chaff";
  const worth = form.chaff_value === 0 && el("span", { class: "soft" }, "(worth\u00a00) ");
  const shown = el("span", {}, `${words} `, worth, !namesChaff && button("show", nameChaff, link));
  const range = { least: named, most: plain.size, leap: 5, shown };
  const cards = tray(fullLabel(asked), offered, held, taken, toggle);
  const counter = plain.size > 0 && stepper(words, named + (own.chaff ?? 0), count, range);
  const warning = "It may matter here which chaff they are. Tap them above.";
  return [
    restBox,
    // Under a long tray it would be out of sight, and passed over on the way to the next pile.
    ...(isOfSeveral ? [counter, cards] : [cards, counter]),
    asked.needs_names && el("p", { class: "problem" }, warning),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 */
function restControl(sheet, { whose, who }) {
  const own = sideOf(sheet, whose ?? 0);
  const onchange = () => {
    const rest = !own.rest;
    for (const side of sheet.entry.sides ?? []) side.rest = false;
    Object.assign(own, { rest, captured: [], chaff: 0 });
    sheet.changed();
  };
  const box = el("input", { type: "checkbox", checked: own.rest, "data-key": "rest", onchange });
  return el("label", { class: "rest" }, box, `All the other cards go to ${who}`);
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 */
function leftOver(sheet, asked) {
  const { entry, form } = sheet;
  const isIdle = (/** @type {string} */ id) =>
    form.chaff_value === 0 && form.plain_chaff.includes(id) && !entry.field?.includes(id);
  const cards = inTrayOrder(asked.cards.filter((id) => !isIdle(id)));
  return looseCards(sheet, { ...asked, cards }, "field");
}

/** @param {string[]} cards */
function inTrayOrder(cards) {
  return cards.toSorted((a, b) => cardOf(a).rank - cardOf(b).rank);
}

/**
 * Cards that are in nobody's pile.
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {"field" | "dealt_to_field" | "shown"} key
 */
export function cardsControl(sheet, asked, key) {
  const caption = el("p", { class: "caption" }, asked.label, " ");
  caption.append(el("span", { class: "soft" }, "(tap any of these)"));
  return el("div", {}, caption, looseCards(sheet, asked, key));
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {"field" | "dealt_to_field" | "shown"} key
 */
function looseCards(sheet, asked, key) {
  const { entry } = sheet;
  const held = entry[key] ?? [];
  const toggle = (/** @type {string} */ id) => {
    if (key === "field") takeUp(sheet, id);
    entry[key] = held.includes(id) ? held.filter((other) => other !== id) : [...held, id];
    sheet.changed();
  };
  return tray(asked.label, asked.cards, held, key === "field" ? takenCards(sheet) : [], toggle);
}

/** @param {Sheet} sheet */
function takenCards({ entry }) {
  return [...(entry.field ?? []), ...(entry.sides ?? []).flatMap((side) => side.captured ?? [])];
}

/**
 * Take a card from wherever it lies, since the deck has only one.
 * @param {Sheet} sheet
 * @param {string} id
 */
function takeUp({ entry }, id) {
  entry.field = entry.field?.filter((other) => other !== id);
  for (const side of entry.sides ?? []) {
    side.captured = side.captured?.filter((other) => other !== id);
  }
}

/**
 * @param {string} label
 * @param {string[]} cards
 * @param {string[]} held
 * @param {string[]} taken Those that are here or in another place
 * @param {((id: string) => void) | null} toggle Null only shows them
 */
function tray(label, cards, held, taken, toggle) {
  const buttons = cards.map((id) => {
    const attributes = {
      type: "button",
      class: taken.includes(id) && !held.includes(id) && "elsewhere",
      title: spokenName(id),
      "aria-label": spokenName(id),
      "aria-pressed": String(held.includes(id)),
      "data-key": `${label} ${id}`,
      "data-card": id,
      disabled: !toggle,
    };
    return el("button", { ...attributes, onclick: () => toggle?.(id) }, picture(id, ""));
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const row = buttons.filter((one) => one.offsetTop === buttons[0]?.offsetTop).length;
    /** @type {Record<string, number>} */
    const steps = { ...ARROWS, ArrowUp: -row, ArrowDown: row };
    const next = buttons[at + (steps[event.key] ?? Number.NaN)];
    next?.focus();
    if (next) event.preventDefault();
  };
  return el("div", { class: "cloth tray", role: "group", "aria-label": label, onkeydown }, buttons);
}
