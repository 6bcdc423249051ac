// Who played a round, where there are more people than seats, and what the others paid or sold.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { problemAt, quietButton, radios, stepper, toggles } from "./controls.js";
import { monthTray } from "./trays.js";

/** @import { Entry, Question, Sale, Sheet } from "./types.js" */

/**
 * Those who are shown as having played. They may be too many or too few for a while.
 * @param {Sheet} sheet
 */
export function ticked({ entry, looks, match }) {
  const { playing, winner } = entry;
  const plays = (/** @type {number} */ one) => !playing || playing.includes(one) || one === winner;
  return looks.ticked ?? [...match.players.keys()].filter(plays);
}

/**
 * What to tell someone who has ticked too many or too few, or else nothing.
 * @param {Sheet} sheet
 */
export function miscount(sheet) {
  const [n, chosen] = [sheet.form.seating.players, ticked(sheet).length];
  if (chosen > n) return msg("Only {n} play. Tap whoever sat out.", { n });
  return chosen < n ? msg("{n} play. Tap who else played.", { n }) : "";
}

/** @param {Sheet} sheet */
export function playingControl(sheet) {
  const { entry, match } = sheet;
  const toggle = (/** @type {number} */ person) => {
    const was = ticked(sheet);
    const now = [...match.players.keys()].filter((one) => was.includes(one) !== (one === person));
    sheet.looks.ticked = now;
    if (!miscount(sheet)) setPlaying(sheet, now);
    sheet.restart({ ...sheet.entry });
  };
  const people = [...match.players.entries()];
  return entry.playing && toggles(msg("Who played?"), people, ticked(sheet), toggle);
}

/**
 * The usual mistake is the right cards under the wrong name, so whoever takes a place takes what
 * was entered for it. A sale stays with its seller, and is pointed out if it no longer can.
 * @param {Sheet} sheet
 * @param {number[]} playing
 */
function setPlaying(sheet, playing) {
  const { entry, aside } = sheet;
  const before = entry.playing ?? [];
  const left = before.filter((one) => !playing.includes(one));
  const joined = playing.filter((one) => !before.includes(one));
  for (const [place, from] of left.entries()) {
    // A winner has their own cards already.
    const to = joined[place] === entry.winner ? undefined : joined[place];
    for (const facts of [entry, aside]) handOver(facts, from, to);
  }
  entry.playing = playing;
  if (typeof entry.winner === "number" && !playing.includes(entry.winner)) {
    // Their cards wait for whoever is named as the winner.
    [aside.winner, entry.winner] = [entry.winner, undefined];
  }
  entry.away = entry.away?.filter((one) => !playing.includes(one));
  if (playing.includes(entry.blank ?? -1)) entry.blank = undefined;
  sheet.looks.ticked = undefined;
}

/**
 * @param {Partial<Entry>} entry
 * @param {number} from
 * @param {number | undefined} to Without one, the facts are dropped
 */
function handOver(entry, from, to) {
  /** @type {<Fact>(facts: Fact[] | undefined, none: Fact) => Fact[] | undefined} */
  const moved = (facts, none) =>
    facts?.map((own, person) =>
      person === from ? none : person === to ? (facts[from] ?? none) : own,
    );
  entry.sides = moved(entry.sides, {});
  entry.hands = moved(entry.hands, []);
  entry.dealt_hands = moved(entry.dealt_hands, []);
  entry.hand_sizes = moved(entry.hand_sizes, null);
  entry.calls = entry.calls?.flatMap((caller) => (caller === from ? (to ?? []) : caller));
  if (entry.winner === from) entry.winner = to;
}

/**
 * @param {Sheet} sheet
 * @param {Question} asked
 */
export function blankControl(sheet, { label }) {
  const { entry, match } = sheet;
  const isIdle = (/** @type {number} */ one) =>
    !entry.playing?.includes(one) && !entry.away?.includes(one);
  const choices = [...match.players.entries()].filter(([person]) => isIdle(person));
  return radios(label, choices, entry.blank, (blank) => {
    sheet.entry.blank = blank;
    sheet.changed();
  });
}

/**
 * Someone who sat out, or who has a sale although they played.
 * @param {Sheet} sheet
 * @param {Question} asked
 */
export function sitterControls(sheet, { whose, who }) {
  const person = whose ?? 0;
  const { entry, draft } = sheet;
  const isIdle = entry.playing?.includes(person) === false;
  const sale = saleControls(sheet, person, who);
  const onchange = () => {
    const { away = [], blank } = sheet.entry;
    const others = away.filter((one) => one !== person);
    sheet.entry.away = away.includes(person) ? others : [...away, person].sort((a, b) => a - b);
    if (blank === person) sheet.entry.blank = undefined;
    sheet.changed();
  };
  const box = el("input", {
    type: "checkbox",
    checked: entry.away?.includes(person),
    "aria-label": msg("{who} was away", { who }),
    "data-key": `away ${person}`,
    onchange,
  });
  const role = draft?.people.find((one) => one.player === person)?.label;
  const heading = el(
    "div",
    { class: "sitter split" },
    el("p", {}, el("b", {}, who), " ", el("span", { class: "soft" }, role)),
    isIdle && el("label", {}, box, msg("away", { context: "a person" })),
  );
  return isIdle || sale.length > 0 ? [heading, ...sale] : [];
}

/**
 * A sale is typed, or its cards are tapped. There are always as many parts, so that `redraw` leaves
 * a field alone while it is typed in.
 * @param {Sheet} sheet
 * @param {number} seller
 * @param {string} who
 */
function saleControls(sheet, seller, who) {
  const offer = sheet.draft?.sales.find((one) => one.seller === seller);
  const own = () => sheet.entry.sales?.find((one) => one.seller === seller);
  const set = (/** @type {Omit<Sale, "seller"> | null} */ sale) => {
    const others = (sheet.entry.sales ?? []).filter((one) => one.seller !== seller);
    sheet.entry.sales = sale ? [...others, { seller, ...sale }] : others;
  };
  const change = (/** @type {Omit<Sale, "seller">} */ sale) => {
    set(sale);
    sheet.changed();
  };
  const { cards, points = 0 } = own() ?? {};
  const problem = problemAt(sheet.draft, `sales.${seller}`);
  if (!offer) {
    const remove = () => {
      set(null);
      sheet.reshaped();
    };
    const words = msg("Remove the sale by {who}", { who });
    return hasSold(own()) ? [problem, button(words, remove, { "data-key": words })] : [];
  }
  const turnOver = () => {
    // What was entered the other way comes back with it.
    const [was, other] = [own(), sheet.looks.otherSales.get(seller)];
    sheet.looks.otherSales.set(seller, was);
    set(was?.cards ? { points: other?.points ?? 0 } : { cards: other?.cards ?? [] });
    sheet.reshaped();
  };
  const toggle = (/** @type {string} */ id) => {
    const held = own()?.cards ?? [];
    change({ cards: held.includes(id) ? held.filter((other) => other !== id) : [...held, id] });
  };
  const turner = quietButton(cards ? msg("Type the amount") : msg("Tap the cards"), turnOver, {
    "aria-label": cards
      ? msg("Type the amount that {who} sold for", { who })
      : msg("Tap the cards that {who} sold", { who }),
    "data-key": `sale ${seller}`,
  });
  const others = (sheet.entry.sales ?? []).flatMap((one) => one.cards ?? []);
  const shown = el("span", {}, offer.label, " ", offer.cards.length > 0 && turner);
  const amount = cards
    ? el(
        "div",
        {},
        el("p", { class: "stepper row" }, shown),
        monthTray(offer.label, offer.cards, cards, others, toggle),
      )
    : stepper(offer.label, points, (typed) => change({ points: typed }), { shown });
  const worth = [...(cards ? offer.lines : []), offer.summary].filter(Boolean).join(" · ");
  return [amount, el("p", { class: "soft help worth" }, worth || offer.help), problem];
}

/** @param {Sale | undefined} sale */
export function hasSold(sale) {
  return Boolean(sale?.points || sale?.cards?.length);
}
