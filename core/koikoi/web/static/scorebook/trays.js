// Cards to tap: the sides' piles, and any others that the rules ask about.

import { cardOf, picture, spokenName } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { radios, stepper } from "./controls.js";
import { fullLabel } from "./words.js";

/** @import { Question, Sheet, SideEntry } from "./types.js" */

const KINDS = ["bright", "animal", "ribbon", "chaff"];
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
 * One tray serves every pile that is asked for.
 * @param {Sheet} sheet
 * @param {Question[]} piles
 */
export function pilesControl(sheet, piles) {
  const { form, looks, match } = sheet;
  const asked = piles.find((pile) => pile.whose === looks.side) ?? piles[0];
  if (!asked) return [];
  const own = sideOf(sheet, asked.whose ?? 0);
  const held = own.captured ?? [];
  const plain = new Set(form.plain_chaff);
  const namesChaff = looks.namesChaff || asked.needs_names || held.some((id) => plain.has(id));
  const offered = asked.cards.filter((id) => namesChaff || !plain.has(id));
  offered.sort((a, b) => KINDS.indexOf(cardOf(a).kind) - KINDS.indexOf(cardOf(b).kind));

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
  const shown = el("span", {}, "Plain chaff ", !namesChaff && button("show", nameChaff, link));
  const range = { least: named, most: plain.size, leap: 5, shown };
  const which = form.reads_whole_pile ? "every card captured" : "the cards that score";

  /** @type {[number | null, string][]} */
  const tabs = piles.map(({ whose }) => {
    const { captured = [], chaff = 0 } = sideOf(sheet, whose ?? 0);
    return [whose, `${match.sides[whose ?? 0]?.name} (${captured.length + chaff})`];
  });
  const turnTo = (/** @type {number | null} */ side) => {
    looks.side = side;
    sheet.redraw();
  };
  return [
    piles.length > 1
      ? radios("Tap the cards that each has captured", tabs, asked.whose, turnTo)
      : el("p", { class: "caption" }, `Tap ${which}`),
    tray(fullLabel(asked), offered, held, takenCards(sheet), toggle),
    plain.size > 0 && stepper("Plain chaff", named + (own.chaff ?? 0), count, range),
    asked.needs_names &&
      el("p", { class: "problem" }, "It may matter here which chaff they are. Tap them above."),
  ];
}

/**
 * Cards that are in nobody's pile.
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {"field" | "dealt_to_field" | "shown"} key
 */
export function cardsControl(sheet, asked, key) {
  const { entry } = sheet;
  const held = entry[key] ?? [];
  const toggle = (/** @type {string} */ id) => {
    if (key === "field") takeUp(sheet, id);
    entry[key] = held.includes(id) ? held.filter((other) => other !== id) : [...held, id];
    sheet.changed();
  };
  const caption = el("p", { class: "caption" }, asked.label, " ");
  caption.append(el("span", { class: "soft" }, "(tap any of these)"));
  const taken = key === "field" ? takenCards(sheet) : [];
  return el("div", {}, caption, tray(asked.label, asked.cards, held, taken, toggle));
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
 * @param {(id: string) => void} toggle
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
    };
    return el("button", { ...attributes, onclick: () => toggle(id) }, picture(id, ""));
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
