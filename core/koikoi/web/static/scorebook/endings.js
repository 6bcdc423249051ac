// How a round ended: the controls that come before any question about its cards.

import { el } from "../common/dom.js";
import { msg, msgNodes } from "../common/messages.js";
import { describedOption } from "../common/widgets.js";
import { quietButton, radios } from "./controls.js";
import { miscount, playingControl, ticked } from "./people.js";

/** @import { Entry, Form, Match, Sheet, SideEntry } from "./types.js" */

const OF_ONE_ENDING = ["ending", "deal_check", "shown", "void", "answers"];
const OF_A_WIN = ["winner", "score", "brief", "cards_left", "hands", "hand_sizes"];
/** These hold however the round ended. */
const OF_THE_TABLE = ["playing", "away", "blank", "sales", "side_payments", "buy_ins"];
/**
 * For a run of changes of winner: who won before it, and the entry's JSON after the latest
 * @type {WeakMap<Sheet, {first: Entry["winner"], entry: string}>}
 */
const winnerChanges = new WeakMap();
/** @type {Record<Entry["ending"], (key: string) => boolean>} The keys that survive a switch to each ending */
const CARRIES = {
  stop: (key) => !OF_ONE_ENDING.includes(key) && key !== "score",
  exhausted: (key) => !OF_ONE_ENDING.includes(key) && !OF_A_WIN.includes(key),
  counted: (key) => ["winner", "score", "sides", "counters", "dealt_to_field"].includes(key),
  "deal-check": (key) => key === "dealt_to_field",
  plugin: (key) => !OF_ONE_ENDING.includes(key) && key !== "brief",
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
 * The parts of an entry that are about the people, and not about the play.
 * @param {Partial<Entry>} entry
 * @returns {Partial<Entry>}
 */
export function tableOf(entry) {
  return Object.fromEntries(Object.entries(entry).filter(([key]) => OF_THE_TABLE.includes(key)));
}

/**
 * @param {Form} form
 * @param {Match} match
 * @param {string} choice A person who stopped, or another ending
 * @param {Partial<Entry>} table From `tableOf`
 * @returns {Entry}
 */
export function firstEntry(form, { sides }, choice, table) {
  if (choice === "counted") return { ...table, ending: choice };
  const [ending] = otherEndings(form).find(([other]) => other === choice) ?? [];
  const brief = form.offers_brief || undefined;
  if (!ending) return { ...table, ending: "stop", winner: Number(choice), brief };
  if (ending === "exhausted" && form.last_pile_follows) {
    const last = table.playing?.at(-1) ?? sides.length - 1;
    return { ...table, ending, sides: sides.map((_, side) => ({ rest: side === last })) };
  }
  const check = form.checks.find((one) => one.winners.length > 1) ?? form.checks[0];
  return { ...table, ending, deal_check: ending === "deal-check" ? check?.id : undefined };
}

/**
 * What must be chosen before the server can be asked anything: who played, who had a lucky hand,
 * or whom a rule gave the round to. Empty if nothing must.
 * @param {Sheet} sheet
 */
export function stillToChoose(sheet) {
  const { entry, form } = sheet;
  if (miscount(sheet) || entry.winner !== undefined) return miscount(sheet);
  const check = form.checks.find((one) => one.id === entry.deal_check);
  if (check) return check.winners.length > 1 ? msg("Choose who had it.") : "";
  return entry.ending === "exhausted" ? "" : msg("Choose who won.");
}

/**
 * @param {Sheet} sheet
 * @returns {[number, string][]}
 */
function playersOf(sheet) {
  return [...sheet.match.players.entries()].filter(([person]) => ticked(sheet).includes(person));
}

/** @param {Sheet} sheet */
export function endingControls(sheet) {
  const { entry, form } = sheet;
  const isCounted = entry.ending === "counted";
  const isWin = isCounted || entry.ending === "stop";
  const chosen = isWin ? String(entry.winner ?? "") : entry.ending;
  const winners = form.has_stops || isCounted ? playersOf(sheet) : [];
  const isChosen = !isWin || winners.some(([person]) => person === entry.winner);
  const options = [
    ...winners.map(([person, who]) => [
      String(person),
      msg("{who} won", { context: "how a round ended", who }),
    ]),
    ...otherEndings(form),
  ].map(([value, text = "", remark]) =>
    el(
      "option",
      { value, selected: value === chosen },
      remark ? msg("{text} ({remark})", { context: "a remark in brackets", text, remark }) : text,
    ),
  );
  if (!isChosen) options.unshift(el("option", { selected: true, disabled: true }, msg("Who won?")));
  const select = el("select", { "aria-label": msg("How it ended"), "data-key": "ending" }, options);
  select.addEventListener("change", () => setEnding(sheet, select.value, isCounted));
  const turnOver = () => {
    const { winner, ending } = sheet.entry;
    const isStop = form.has_stops && typeof winner === "number";
    setEnding(sheet, ending !== "counted" ? "counted" : isStop ? String(winner) : "exhausted");
  };
  const words = isCounted ? msg("Tap the cards instead") : msg("Just enter the score");
  const mayCount = isWin || (!form.has_stops && entry.ending === "exhausted");
  const turner = mayCount && quietButton(words, turnOver, { "data-key": "counted" });
  return [
    playingControl(sheet),
    el("div", { class: "how" }, select, turner),
    ...(entry.ending === "deal-check" ? checkControls(sheet) : []),
    ...(entry.ending === "plugin" ? pluginEndingControls(sheet) : []),
  ];
}

/**
 * No tap is lost: what the new ending does not take is set aside, in case the old one comes back.
 * @param {Sheet} sheet
 * @param {string} choice A person who won, or another ending
 * @param {boolean} isCounted Whether a win is to have its score typed in
 */
export function setEnding(sheet, choice, isCounted = false) {
  const { entry, form, match } = sheet;
  const fresh = firstEntry(form, match, choice, tableOf(entry));
  const namesWinner = fresh.ending === "stop";
  if (namesWinner && isCounted) Object.assign(fresh, { ending: "counted", brief: undefined });
  if (entry.ending === fresh.ending && !namesWinner) return;
  // `aside.winner` is whose win the cards were entered as, which a lucky hand does not change.
  const winner = entry.ending === "deal-check" ? undefined : entry.winner;
  const aside = { ...sheet.aside, ...entry, winner: winner ?? sheet.aside.winner };
  if (entry.ending === "counted") {
    aside.sides = aside.sides?.map((side, n) => ({ ...sheet.aside.sides?.[n], ...side }));
  }
  // If the user steps through several winners, only the first and the last swap their cards.
  const [run, was] = [winnerChanges.get(sheet), JSON.stringify(entry)];
  const first = run?.entry === was ? run.first : aside.winner;
  if (namesWinner) {
    moveWin(sheet, aside, aside.winner, first);
    moveWin(sheet, aside, first, fresh.winner);
  }
  /** @type {Partial<Entry>} */
  const carried = Object.fromEntries(
    Object.entries(aside).filter(
      ([key, is]) => is != null && CARRIES[fresh.ending](key) && !OF_THE_TABLE.includes(key),
    ),
  );
  if (carried.sides) carried.sides = carried.sides.map((side) => sideUnder(form, fresh, side));
  sheet.aside = aside;
  sheet.restart({ ...fresh, ...carried });
  if (namesWinner) winnerChanges.set(sheet, { first, entry: JSON.stringify(sheet.entry) });
}

/**
 * The facts of a side that an ending takes.
 * @param {Form} form
 * @param {Entry} entry
 * @param {SideEntry} side
 * @returns {SideEntry}
 */
function sideUnder(form, { ending }, { owes, holds, rest, ...side }) {
  if (ending === "counted") {
    const counters = Object.entries(side.counters ?? {});
    const lasting = counters.filter(([id]) => form.lasting_counters.includes(id));
    return { owes, paid: side.paid, counters: Object.fromEntries(lasting) };
  }
  const isPlayedOut = ending === "exhausted" || !form.has_stops;
  return { ...side, ...(ending === "stop" && { holds }), ...(isPlayedOut && { rest }) };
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
    const onchange = () =>
      sheet.restart({ ...tableOf(sheet.entry), ending: "deal-check", deal_check: id });
    const attributes = { type: "radio", name: "check", "data-key": `check-${id}`, onchange };
    return describedOption({ ...attributes, checked: id === entry.deal_check }, title, rule);
  });
  const legend = el("legend", { class: "caption" }, msg("What was dealt?"));
  const winners = form.checks.find((check) => check.id === entry.deal_check)?.winners ?? [];
  const several =
    (entry.playing ?? match.sides).length > 2
      ? msg("Several", { context: "players" })
      : msg("Both", { context: "players" });
  /** @type {[number | null, string][]} */
  const holders = playersOf(sheet);
  if (winners.includes(null)) holders.push([null, several]);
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
  const { form } = sheet;
  /** @type {[number | null | "void", string][]} */
  const choices = [
    ...playersOf(sheet),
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
