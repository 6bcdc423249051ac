// How a round ended: the controls that come before any question about its cards.

import { el } from "../common/dom.js";
import { radios } from "./controls.js";

/** @import { Entry, Form, Match, Sheet } from "./types.js" */

/**
 * The endings in which nobody stops.
 * @param {Form} form
 * @returns {[Entry["ending"], string][]}
 */
export function otherEndings({ checks, plugins_may_end, has_stops }) {
  /** @type {[Entry["ending"], string][]} */
  const endings = [["exhausted", has_stops ? "The cards ran out" : "Played to the end"]];
  const canBeLucky = checks.some((check) => check.winners.length > 1);
  if (checks.length > 0)
    endings.push(["deal-check", canBeLucky ? "Lucky hand" : "Ended at the deal"]);
  if (plugins_may_end) endings.push(["plugin", "Another rule ended it"]);
  return endings;
}

/**
 * @param {Form} form
 * @param {Match} match
 * @param {Entry["ending"]} ending
 * @returns {Entry}
 */
export function firstEntry({ checks, last_pile_follows }, { sides }, ending) {
  if (ending === "stop") return { ending, winner: 0 };
  if (ending === "exhausted" && last_pile_follows) {
    return { ending, sides: sides.map((side) => ({ rest: side === sides.at(-1) })) };
  }
  const check = checks.find((one) => one.winners.length > 1) ?? checks[0];
  return ending === "deal-check" && check ? { ending, deal_check: check.id } : { ending };
}

/**
 * Whether somebody is yet to be named as the holder of a lucky hand.
 * @param {Sheet} sheet
 */
export function lacksHolder({ entry, form }) {
  const check = form.checks.find((one) => one.id === entry.deal_check);
  return entry.winner === undefined && check !== undefined && check.winners.length > 1;
}

/** @param {Sheet} sheet */
export function endingControls(sheet) {
  const { entry, form, match } = sheet;
  const chosen = entry.ending === "stop" ? String(entry.winner) : entry.ending;
  const options = [
    ...(form.has_stops ? match.players : []).map((name, seat) => [String(seat), `${name} won`]),
    ...otherEndings(form),
  ].map(([value, words]) => el("option", { value, selected: value === chosen }, words));
  const select = el("select", { "aria-label": "How it ended", "data-key": "ending" }, options);
  select.addEventListener("change", () => setEnding(sheet, select.value));
  return [
    select,
    ...(entry.ending === "deal-check" ? checkControls(sheet) : []),
    entry.ending === "plugin" && decreeControl(sheet),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {string} choice A seat that stopped, or another ending
 */
function setEnding(sheet, choice) {
  const { entry, form, match } = sheet;
  const other = otherEndings(form).find(([ending]) => ending === choice);
  const winner = Number(choice);
  if (other) return sheet.restart(firstEntry(form, match, other[0]));
  if (entry.ending !== "stop") return sheet.restart({ ending: "stop", winner });
  // The usual slip is the right cards under the wrong name, so the cards go along.
  const [from, to] = [(entry.winner ?? 0) % match.sides.length, winner % match.sides.length];
  const [own = {}, theirs = {}] = [entry.sides?.[from], entry.sides?.[to]];
  sheet.restart({ ...entry, winner, sides: entry.sides?.with(from, theirs).with(to, own) });
}

/** @param {Sheet} sheet */
function checkControls(sheet) {
  const { entry, form, match } = sheet;
  const checks = form.checks.map(({ id, title, rule }) => {
    const onchange = () => sheet.restart({ ending: "deal-check", deal_check: id });
    const attributes = { type: "radio", name: "check", "data-key": `check-${id}`, onchange };
    const radio = el("input", { ...attributes, checked: id === entry.deal_check });
    const words = el("span", {}, el("b", {}, title), el("span", { class: "soft" }, rule));
    return el("label", {}, radio, words);
  });
  const legend = el("legend", { class: "caption" }, "What was dealt?");
  const winners = form.checks.find((check) => check.id === entry.deal_check)?.winners ?? [];
  const several = match.sides.length > 2 ? "Several" : "Both";
  /** @type {[number | null, string][]} */
  const holders = winners.map((seat) => [seat, match.players[seat ?? -1] ?? several]);
  return [
    el("fieldset", { class: "checks" }, legend, checks),
    winners.length > 1 &&
      radios("Who had it?", holders, entry.winner, (winner) => {
        entry.winner = winner;
        sheet.changed();
      }),
  ];
}

/** @param {Sheet} sheet */
function decreeControl(sheet) {
  const { entry, match } = sheet;
  /** @type {[number | null | "void", string][]} */
  const choices = [...match.players.entries(), [null, "Nobody"], ["void", "Dealt again"]];
  return radios("Who won?", choices, entry.void ? "void" : (entry.winner ?? null), (choice) => {
    entry.void = choice === "void";
    entry.winner = choice === "void" ? null : choice;
    if (entry.winner === null) entry.score = null;
    sheet.changed();
  });
}
