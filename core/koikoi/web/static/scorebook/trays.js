// Cards to tap: the sides' piles, and any others that the rules ask about.

import { cardOf, DECK, picture, spokenName } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { radios, stepper, toggles } from "./controls.js";
import { fullLabel, idOf } from "./format.js";

/** @import { Question, Sheet, SideEntry } from "./types.js" */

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
 * How many cards a pile has been given, or the word for "the rest" if it takes all the others.
 * @param {Sheet} sheet
 * @param {Question} pile
 */
export function sizeOf({ entry }, { whose }) {
  if (whose === null) return entry.field?.length ?? 0;
  const { captured = [], chaff = 0, rest = false } = entry.sides?.[whose] ?? {};
  return rest ? msg("rest", { context: "of the cards" }) : captured.length + chaff;
}

/**
 * One tray shows each pile in turn. Every pile has a tab from the start, so that nothing moves.
 * @param {Sheet} sheet
 * @param {Question[]} piles
 */
export function pilesControl(sheet, piles) {
  const { entry, form, looks, match } = sheet;
  const winning = match.sides.findIndex(({ seats }) => seats.includes(entry.winner ?? -1));
  const asked =
    piles.find((pile) => idOf(pile) === looks.pile) ??
    piles.find((pile) => pile.whose === winning) ??
    piles[0];
  if (!asked) return [];
  looks.pile = idOf(asked);
  const hasLeftOver = !form.has_stops || piles.some((pile) => pile.whose === null);
  const owners = [...(entry.playing ?? match.sides.keys()), ...(hasLeftOver ? [null] : [])];
  const pileOf = (/** @type {number | null} */ whose) => piles.find((one) => one.whose === whose);
  /** @type {[number | null, Node][]} */
  const tabs = owners.map((whose) => {
    const [pile, owner] = [pileOf(whose), match.sides[whose ?? -1]?.name ?? msg("Left over")];
    return [whose, tab(owner, pile ? `(${sizeOf(sheet, pile)})` : "–")];
  });
  const turnTo = (/** @type {number | null} */ whose) => {
    Object.assign(looks, { pile: idOf(pileOf(whose) ?? asked), namesChaff: false });
    sheet.redraw();
  };
  const caption = asked.is_whole ? msg("Tap every card captured") : msg("Tap the cards that score");
  const idle = owners.filter((whose) => !pileOf(whose));
  return [
    radios(caption, tabs, asked.whose, turnTo, { idle }),
    ...(asked.whose === null ? [leftOver(sheet, asked)] : sidePile(sheet, asked)),
  ];
}

/**
 * @param {string} owner
 * @param {string} size
 */
function tab(owner, size) {
  const lines = [owner, ` ${size}`].map((words) => el("span", { class: "name" }, words));
  return el("span", { class: "pile" }, lines);
}

/**
 * The hands that were shown at the deal. Few rounds have one, so the tray opens only for a name.
 * @param {Sheet} sheet
 * @param {Question[]} hands
 */
export function dealtHandsControl(sheet, hands) {
  const { entry, looks, match } = sheet;
  const heldBy = (/** @type {number} */ person) => sheet.entry.dealt_hands?.[person] ?? [];
  /** @type {[number, Node][]} */
  const tabs = hands.map(({ whose, who }) => {
    const size = heldBy(whose ?? 0).length;
    return [whose ?? 0, tab(who, size ? `(${size})` : "–")];
  });
  const turnTo = (/** @type {number} */ person) => {
    looks.hand = looks.hand === person ? undefined : person;
    sheet.reshaped();
  };
  const asked = hands.find(({ whose }) => whose === looks.hand);
  const person = asked?.whose ?? 0;
  const toggle = (/** @type {string} */ id) => {
    const added = heldBy(person).includes(id) ? [] : [id];
    sheet.entry.dealt_hands = match.players.map((_, one) => [
      ...heldBy(one).filter((other) => other !== id),
      ...(one === person ? added : []),
    ]);
    sheet.changed();
  };
  const dealt = [...(entry.dealt_hands ?? []), entry.dealt_to_field ?? []].flat();
  return [
    toggles(hands[0]?.label ?? "", tabs, asked ? [person] : [], turnTo),
    el("p", { class: "soft help" }, hands[0]?.help),
    asked && monthTray(fullLabel(asked), asked.cards, heldBy(person), dealt, toggle),
  ];
}

/**
 * A tray for a hand, which people sort by month.
 * @type {typeof tray}
 */
export function monthTray(label, cards, held, taken, toggle) {
  const element = tray(label, inDeckOrder(cards), held, taken, toggle);
  element.classList.add("by-month");
  return element;
}

/**
 * A side's pile. Plain chaff are entered as a count, or one by one in a second tray.
 * @param {Sheet} sheet
 * @param {Question} asked
 */
function sidePile(sheet, asked) {
  const { entry, form, looks } = sheet;
  const own = () => sideOf(sheet, asked.whose ?? 0);
  const plain = new Set(form.plain_chaff);
  const named = () => (own().captured ?? []).filter((id) => plain.has(id)).length;
  const taken = takenCards(sheet);
  const rest = asked.cards.filter((id) => !taken.includes(id));
  const held = own().rest ? rest : (own().captured ?? []);

  const toggle = (/** @type {string} */ id) => {
    const [side, wasHeld] = [own(), own().captured?.includes(id)];
    takeUp(sheet, id);
    if (!wasHeld) side.captured = [...(side.captured ?? []), id];
    // A card that is named is one of those that were counted, and not one more.
    if (plain.has(id) && side.chaff) side.chaff += wasHeld ? 1 : -1;
    sheet.changed();
  };
  const trays = [false, true].map((isPlain) => {
    const cards = inTrayOrder(asked.cards.filter((id) => plain.has(id) === isPlain));
    const element = tray(fullLabel(asked), cards, held, taken, own().rest ? null : toggle);
    element.classList.toggle("idle", isPlain !== (looks.namesChaff && plain.size > 0));
    return element;
  });

  const count = (/** @type {number} */ chaff) => {
    own().chaff = chaff - named();
    sheet.changed();
  };
  const turnOver = () => {
    looks.namesChaff = !looks.namesChaff;
    sheet.redraw();
  };
  const action = looks.namesChaff
    ? msg("hide", { context: "chaff" })
    : msg("show", { context: "chaff" });
  const turner = button(action, turnOver, {
    class: "button quiet soft turner",
    "aria-label": msg("Show the chaff cards"),
    "aria-pressed": String(looks.namesChaff),
    "data-key": "chaff cards",
  });
  const hasOddChaff = asked.cards.some((id) => cardOf(id).kind === "chaff" && !plain.has(id));
  const words = hasOddChaff ? msg("Other chaff") : msg("Plain chaff");
  const worth = form.chaff_value === 0 && el("span", { class: "soft" }, msg("(worth\u00a00)"), " ");
  const shown = el("span", { "data-pile": idOf(asked) }, `${words} `, worth, turner);
  const range = { least: named(), most: plain.size, leap: 5, shown };
  const counter = stepper(words, named() + (own().chaff ?? 0), count, range);
  counter.classList.toggle("idle", own().rest === true);
  const mayBeRest = !form.has_stops || (form.last_pile_follows && entry.ending === "exhausted");
  return [
    (mayBeRest || own().rest === true) && restControl(sheet, asked),
    // The counter comes first. Under the tray it would be off the screen, and easily forgotten.
    plain.size > 0 && counter,
    el("div", { class: "trays" }, trays),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 */
function restControl(sheet, { whose, who }) {
  const onchange = () => {
    const own = sideOf(sheet, whose ?? 0);
    const rest = !own.rest;
    for (const side of sheet.entry.sides ?? []) side.rest = false;
    // The box may be ticked by mistake, so unticking it restores the pile that it replaced.
    if (rest) sheet.looks.replaced = { whose, captured: own.captured, chaff: own.chaff };
    const { captured = [], chaff = 0 } =
      !rest && sheet.looks.replaced?.whose === whose ? sheet.looks.replaced : {};
    const taken = rest ? [] : takenCards(sheet);
    Object.assign(own, { rest, captured: captured.filter((id) => !taken.includes(id)), chaff });
    sheet.changed();
  };
  const checked = sideOf(sheet, whose ?? 0).rest;
  const box = el("input", { type: "checkbox", checked, "data-key": "rest", onchange });
  return el(
    "label",
    { class: "rest" },
    box,
    el("span", {}, msg("All the other cards go to {who}", { who })),
  );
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

/**
 * By month, as this reader numbers them
 * @param {string[]} cards
 */
function inDeckOrder(cards) {
  return DECK.map(({ id }) => id).filter((id) => cards.includes(id));
}

/**
 * By kind, and then by month
 * @param {string[]} cards
 */
function inTrayOrder(cards) {
  return inDeckOrder(cards).sort((a, b) => cardOf(a).rank - cardOf(b).rank);
}

/**
 * Cards that are in nobody's pile.
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {"field" | "dealt_to_field" | "shown" | "hands"} key
 */
export function cardsControl(sheet, asked, key) {
  const caption = el("p", { class: "caption" }, fullLabel(asked), " ");
  caption.append(el("span", { class: "soft" }, msg("(tap any of these)")));
  const ordered = { ...asked, cards: inDeckOrder(asked.cards) };
  const cards = key === "hands" ? handCards(sheet, ordered) : looseCards(sheet, ordered, key);
  return el("div", {}, caption, cards);
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 */
function handCards(sheet, asked) {
  const seat = asked.whose ?? 0;
  const held = sheet.entry.hands?.[seat] ?? [];
  const toggle = (/** @type {string} */ id) => {
    const { entry, match } = sheet;
    takeUp(sheet, id);
    entry.hands ??= match.players.map(() => []);
    if (!held.includes(id)) entry.hands[seat] = [...held, id];
    sheet.changed();
  };
  return tray(fullLabel(asked), asked.cards, held, takenCards(sheet), toggle);
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 * @param {"field" | "dealt_to_field" | "shown"} key
 */
function looseCards(sheet, asked, key) {
  const held = sheet.entry[key] ?? [];
  const toggle = (/** @type {string} */ id) => {
    const { entry } = sheet;
    if (key === "field") takeUp(sheet, id);
    entry[key] = held.includes(id) ? held.filter((other) => other !== id) : [...held, id];
    sheet.changed();
  };
  return tray(asked.label, asked.cards, held, key === "field" ? takenCards(sheet) : [], toggle);
}

/** @param {Sheet} sheet */
function takenCards({ entry }) {
  const piles = (entry.sides ?? []).map((side) => side.captured ?? []);
  return [entry.field ?? [], ...(entry.hands ?? []), ...piles].flat();
}

/**
 * Remove a card from wherever it was entered, since the deck has only one.
 * @param {Sheet} sheet
 * @param {string} id
 */
function takeUp({ entry }, id) {
  entry.field = entry.field?.filter((other) => other !== id);
  entry.hands = entry.hands?.map((hand) => hand.filter((other) => other !== id));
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
      class: taken.includes(id) && !held.includes(id) && "elsewhere",
      title: spokenName(id),
      "aria-label": spokenName(id),
      "aria-pressed": String(held.includes(id)),
      "data-key": `${label} ${id}`,
      "data-card": id,
      disabled: !toggle,
    };
    return button(picture(id, ""), () => toggle?.(id), attributes);
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const row = buttons.filter((one) => one.offsetTop === buttons[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const next = step ? buttons[at + step] : undefined;
    next?.focus();
    if (next) event.preventDefault();
  };
  const group = { class: "cloth tray card-toggles", role: "group", "aria-label": label, onkeydown };
  return el("div", group, buttons);
}
