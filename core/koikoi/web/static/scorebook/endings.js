// How a round ended: the controls that come before any question about its cards.

import { el } from "../common/dom.js";
import { msg, msgNodes } from "../common/messages.js";
import { describedOption } from "../common/widgets.js";
import { radios } from "./controls.js";

/** @import { Entry, Form, Match, Sheet } from "./types.js" */

const OF_ONE_ENDING = ["ending", "deal_check", "shown", "void", "answers"];
const OF_A_WIN = ["winner", "score", "cards_left", "hands", "hand_sizes"];
/**
 * For a run of changes of winner: who won before it, and the entry's JSON after the latest
 * @type {WeakMap<Sheet, {first: Entry["winner"], entry: string}>}
 */
const winnerChanges = new WeakMap();
/** @type {Record<Entry["ending"], (key: string) => boolean>} The keys that survive a switch to each ending */
const CARRIES = {
  stop: (key) => !OF_ONE_ENDING.includes(key) && key !== "score",
  exhausted: (key) => !OF_ONE_ENDING.includes(key) && !OF_A_WIN.includes(key),
  "deal-check": (key) => key === "dealt_to_field",
  plugin: (key) => !OF_ONE_ENDING.includes(key),
};

/**
 * The endings in which nobody stops: each with its words, and any examples of it.
 * @param {Form} form
 * @returns {[Entry["ending"], string, string][]}
 */
export function otherEndings({ checks, plugins_may_end, plugin_endings, has_stops }) {
  /** @type {[Entry["ending"], string, string][]} */
  const endings = [
    ["exhausted", has_stops ? msg("The cards ran out") : msg("Played to the end"), ""],
  ];
  const lucky = checks.filter((check) => check.winners.length > 1);
  if (checks.length > 0) {
    const words = lucky.length > 0 ? msg("Lucky hand") : msg("Ended at the deal");
    endings.push(["deal-check", words, titlesOf(lucky)]);
  }
  if (plugins_may_end) {
    endings.push(["plugin", msg("Another rule ended it"), titlesOf(plugin_endings)]);
  }
  return endings;
}

/** @param {{title: string}[]} rules */
function titlesOf(rules) {
  return rules.map(({ title }) => title).join(" · ");
}

/**
 * @param {Form} form
 * @param {Match} match
 * @param {string} choice A seat that stopped, or another ending
 * @returns {Entry}
 */
export function firstEntry(form, { sides }, choice) {
  const [ending] = otherEndings(form).find(([other]) => other === choice) ?? [];
  if (!ending) return { ending: "stop", winner: Number(choice) };
  if (ending === "exhausted" && form.last_pile_follows) {
    return { ending, sides: sides.map((side) => ({ rest: side === sides.at(-1) })) };
  }
  const check = form.checks.find((one) => one.winners.length > 1) ?? form.checks[0];
  return ending === "deal-check" && check ? { ending, deal_check: check.id } : { ending };
}

/**
 * Whether it has yet to be said who had a lucky hand, or whom a rule gave the round to.
 * @param {Sheet} sheet
 */
export function lacksWinner({ entry, form }) {
  const check = form.checks.find((one) => one.id === entry.deal_check);
  const isAsked = entry.ending === "plugin" || (check !== undefined && check.winners.length > 1);
  return isAsked && entry.winner === undefined;
}

/** @param {Sheet} sheet */
export function endingControls(sheet) {
  const { entry, form, match } = sheet;
  const chosen = entry.ending === "stop" ? String(entry.winner) : entry.ending;
  const options = [
    ...(form.has_stops ? match.players : []).map((name, seat) => [
      String(seat),
      msg("{who} won", { context: "how a round ended", who: name }),
    ]),
    ...otherEndings(form),
  ].map(([value, text = "", remark]) =>
    el(
      "option",
      { value, selected: value === chosen },
      remark ? msg("{text} ({remark})", { context: "a remark in brackets", text, remark }) : text,
    ),
  );
  const select = el("select", { "aria-label": msg("How it ended"), "data-key": "ending" }, options);
  select.addEventListener("change", () => setEnding(sheet, select.value));
  return [
    select,
    ...(entry.ending === "deal-check" ? checkControls(sheet) : []),
    ...(entry.ending === "plugin" ? pluginEndingControls(sheet) : []),
  ];
}

/**
 * No tap is lost: what the new ending does not take is set aside, in case the old one comes back.
 * @param {Sheet} sheet
 * @param {string} choice A seat that stopped, or another ending
 */
export function setEnding(sheet, choice) {
  const { entry, form, match } = sheet;
  const fresh = firstEntry(form, match, choice);
  if (entry.ending === fresh.ending && fresh.ending !== "stop") return;
  // `aside.winner` is whose win the cards were entered as, which a lucky hand does not change.
  const winner = entry.ending === "deal-check" ? undefined : entry.winner;
  const aside = { ...sheet.aside, ...entry, winner: winner ?? sheet.aside.winner };
  // If the user steps through several winners, only the first and the last swap their cards.
  const [run, was] = [winnerChanges.get(sheet), JSON.stringify(entry)];
  const first = run?.entry === was ? run.first : aside.winner;
  if (fresh.ending === "stop") {
    moveWin(sheet, aside, aside.winner, first);
    moveWin(sheet, aside, first, fresh.winner);
  }
  const carried = Object.entries(aside).filter(
    ([key, is]) => is != null && CARRIES[fresh.ending](key),
  );
  sheet.aside = aside;
  sheet.restart({ ...fresh, ...Object.fromEntries(carried) });
  if (fresh.ending === "stop")
    winnerChanges.set(sheet, { first, entry: JSON.stringify(sheet.entry) });
}

/**
 * Give the win to another player. The usual mistake is the right cards under the wrong name, so the
 * two swap their cards, calls and counters of the round. Payments made during play do not move.
 * @param {Sheet} sheet
 * @param {Partial<Entry>} entry
 * @param {Entry["winner"]} from
 * @param {Entry["winner"]} to
 */
function moveWin({ form, match }, entry, from, to) {
  entry.winner = to;
  const [old, now] = [from, to].map((seat) =>
    match.sides.find((s) => s.seats.includes(seat ?? -1)),
  );
  if (!old || !now || old === now) return;
  const [a, b] = [match.sides.indexOf(old), match.sides.indexOf(now)];
  const counters = (/** @type {number} */ side, /** @type {boolean} */ areLasting) =>
    Object.entries(entry.sides?.[side]?.counters ?? {}).filter(
      ([id]) => form.lasting_counters.includes(id) === areLasting,
    );
  const taken = (/** @type {number} */ own, /** @type {number} */ other) => ({
    ...entry.sides?.[other],
    paid: entry.sides?.[own]?.paid,
    counters: Object.fromEntries([...counters(other, false), ...counters(own, true)]),
  });
  // The sides are changed in place, since controls that are on the screen refer to them.
  for (const [side, facts] of new Map([
    [a, taken(a, b)],
    [b, taken(b, a)],
  ])) {
    const own = entry.sides?.[side] ?? {};
    for (const key of Object.keys(own)) Reflect.deleteProperty(own, key);
    Object.assign(own, facts);
  }
  const [count, shift] = [match.players.length, (to ?? 0) - (from ?? 0)];
  const swapped = (/** @type {number} */ seat) => {
    const way = Number(old.seats.includes(seat)) - Number(now.seats.includes(seat));
    return (seat + way * shift + count) % count;
  };
  entry.calls = entry.calls?.map(swapped);
  entry.hands = entry.hands?.map((_, seat, hands) => hands[swapped(seat)] ?? []);
  entry.hand_sizes = entry.hand_sizes?.map((_, seat, sizes) => sizes[swapped(seat)] ?? null);
}

/** @param {Sheet} sheet */
function checkControls(sheet) {
  const { entry, form, match } = sheet;
  const checks = form.checks.map(({ id, title, rule }) => {
    const onchange = () => sheet.restart({ ending: "deal-check", deal_check: id });
    const attributes = { type: "radio", name: "check", "data-key": `check-${id}`, onchange };
    return describedOption({ ...attributes, checked: id === entry.deal_check }, title, rule);
  });
  const legend = el("legend", { class: "caption" }, msg("What was dealt?"));
  const winners = form.checks.find((check) => check.id === entry.deal_check)?.winners ?? [];
  const several =
    match.sides.length > 2
      ? msg("Several", { context: "players" })
      : msg("Both", { context: "players" });
  /** @type {[number | null, string][]} */
  const holders = winners.map((seat) => [seat, match.players[seat ?? -1] ?? several]);
  return [
    el("fieldset", { class: "checks" }, legend, checks),
    winners.length > 1 &&
      radios(msg("Who had it?"), holders, entry.winner, (winner) => {
        sheet.entry.winner = winner;
        sheet.changed();
      }),
  ];
}

/** @param {Sheet} sheet */
function pluginEndingControls(sheet) {
  const { form, match } = sheet;
  /** @type {[number | null | "void", string][]} */
  const choices = [
    ...match.players.entries(),
    [null, msg("Nobody", { context: "who won" })],
    ["void", msg("Dealt again")],
  ];
  const rules = form.plugin_endings.map(({ title, rule }) =>
    el(
      "p",
      { class: "soft help" },
      msgNodes("{title}. {rule}", { title: el("b", {}, title), rule }),
    ),
  );
  const choose = (/** @type {number | null | "void"} */ choice) => {
    const { entry, aside } = sheet;
    const winner = choice === "void" ? null : choice;
    Object.assign(aside, {
      winner: entry.winner ?? aside.winner,
      score: entry.score ?? aside.score,
    });
    moveWin(sheet, entry, aside.winner, winner);
    Object.assign(entry, { void: choice === "void", score: winner === null ? null : aside.score });
    [aside.score, sheet.looks.pile] = [winner === null ? aside.score : null, ""];
    sheet.changed();
  };
  const chosen = sheet.entry.void ? "void" : sheet.entry.winner;
  return [...rules, radios(msg("Who won?"), choices, chosen, choose)];
}
