// A match whose plugin has changed or gone: its points as they were saved.

import { button, el } from "../common/dom.js";
import { nameHeads, pointsCell } from "./match.js";
import { asSentence } from "./words.js";

/** @import { Lock, Match } from "./types.js" */

/**
 * @param {Lock} lock
 * @param {{rescore: () => void, startMatch: () => void}} follow
 */
export function lockNotice({ problem, can_rescore }, follow) {
  const words =
    "A plugin of its rules has changed or gone, so it stays as it was saved until the plugin is " +
    "back. Only its points count in the standings.";
  return [
    el("p", { class: "problem" }, words),
    problem ? el("p", { class: "soft" }, asSentence(problem, [])) : null,
    button("Start another match", follow.startMatch, { class: "button primary wide" }),
    can_rescore === true &&
      button("Score it again with today's plugin", follow.rescore, { class: "button wide" }),
  ];
}

/**
 * @param {Lock} lock
 * @param {Match} match
 */
export function savedLedger({ deals }, match) {
  const rows = deals.map(({ points, totals }, place) => {
    const cells = points.map((change, seat) => pointsCell(change, totals[seat]));
    return el("tr", {}, el("th", { scope: "row" }, place + 1), cells);
  });
  const head = el("tr", {}, el("th", { scope: "col" }, "Deal"), nameHeads(match));
  const body = el("tbody", {}, rows.reverse());
  return rows.length > 0 && el("table", { class: "tally ledger" }, el("thead", {}, head), body);
}
