// Points that stand as they were saved: those that today's rules would change, and those of a match
// whose rules cannot be run.

import { button, el, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { isListed, ledgerTable, pointsOf } from "./match.js";

/** @import { Book, Lock, Match } from "./types.js" */

/**
 * @param {Lock} lock
 * @param {Match} match
 * @param {() => void} startMatch
 */
export function lockNotice({ problem }, match, startMatch) {
  if (match.is_pending) return [el("p", { class: "soft" }, msg("Adding up this match…"))];
  const words = msg(
    "A plugin of its rules has gone or fails, so it stays as it was saved until the plugin is put right. Its points still count in the standings.",
  );
  return [
    el("p", { class: "problem" }, words),
    problem ? el("p", { class: "soft" }, problem) : null,
    button(msg("Start another match"), startMatch, { class: "button primary wide" }),
  ];
}

/**
 * @param {Book} book
 * @param {Match} match
 * @param {() => void} rescore
 */
export function differenceNotice({ lines, warnings = [] }, match, rescore) {
  if (!match.differs) return null;
  const found = lines.flatMap((line) => line.difference ?? []);
  const ofRounds = msg(
    "Today's rules would score some of these rounds differently. They count as they were saved. Tap one to score it again.",
  );
  const ofEnd = msg("This match keeps the result that was saved. By today's rules: {verdict}", {
    verdict: match.other_verdict,
  });
  const wouldChange = match.other_verdict || found.some((one) => one.points || one.is_unreached);
  return el(
    "div",
    { class: "as-saved" },
    found.length > 0 && el("p", {}, ofRounds),
    match.other_verdict && el("p", {}, ofEnd),
    // Translators: The warning is such as "recorded with another version of the plugin …".
    warnings.map((warning) =>
      el("p", { class: "soft" }, msg("This match was {warning}.", { warning })),
    ),
    pageData().is_owner && wouldChange && button(msg("Score the whole match again"), rescore),
  );
}

/**
 * @param {Lock} lock
 * @param {Match} match
 */
export function savedLedger({ deals }, match) {
  const rows = deals.map(({ points, totals }, place) => {
    const parts = pointsOf(match, points, totals);
    const cells = isListed(match) ? el("td", {}, parts) : parts;
    return el("tr", {}, el("th", { scope: "row" }, place + 1), cells);
  });
  return (
    rows.length > 0 &&
    ledgerTable(match, [msg("Deal", { context: "a column of a scorebook" })], rows)
  );
}
