// What a round that is being entered comes to.

import { el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { scoreTable } from "../common/scores.js";
import { stillToChoose } from "./endings.js";
import { changesInWords, signed } from "./format.js";
import { callOrder } from "./questions.js";

/** @import { Draft, Sheet } from "./types.js" */

/**
 * The score line by line, with what does not count and why. It has no controls, so it may grow.
 * @param {Sheet} sheet
 * @param {Draft} draft
 */
export function scorePreview(sheet, draft) {
  const { scores, remarks, unasked, problem, fault, outcome } = draft;
  const problems = [problem, fault, ...warningsOf(draft)];
  return [
    callOrder(sheet),
    ...problems.map((words) => words !== "" && el("p", { class: "problem" }, words)),
    outcome && el("h3", {}, outcome.headline),
    ...scores.flatMap((score) => [
      scores.length > 1 && el("p", { class: "caption" }, score.name),
      scoreTable(
        score,
        scores.length > 1
          ? msg("In all")
          : msg("{who} scores", { context: "the sum of a score", who: score.name }),
      ),
    ]),
    ...remarks.map((words) => el("p", { class: "problem" }, words)),
    ...(outcome?.notes ?? []).map((words) => el("p", { class: "soft" }, words)),
    changesTable(sheet, draft),
    unasked !== "" && el("p", { class: "soft" }, unasked),
    outcome?.verdict ? el("p", {}, el("b", {}, outcome.verdict)) : null,
  ];
}

/**
 * What each person gains or loses, where the one line of the footer could not hold it all.
 * @param {Sheet} sheet
 * @param {Draft} draft
 */
function changesTable({ entry, match }, { changes }) {
  const rows = changes.map(({ name, points, money }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      el("td", {}, signed(points)),
      match.price !== "" && el("td", {}, money),
    ),
  );
  const isWanted = rows.length > 0 && Boolean(entry.playing || match.price);
  const caption = el("caption", {}, msg("Won or lost"));
  return isWanted && el("table", { class: "tally changes" }, caption, el("tbody", {}, rows));
}

/**
 * Reasons to look again before saving.
 * @param {Draft | null} draft
 */
export function warningsOf(draft) {
  return draft?.slips ?? [];
}

/**
 * The one line that stays in sight.
 * @param {Sheet} sheet
 * @param {Draft | null} draft
 */
export function summaryLine(sheet, draft) {
  const { entry, match } = sheet;
  if (stillToChoose(sheet) || !draft) return stillToChoose(sheet);
  const [warning] = warningsOf(draft);
  if (draft.outcome) return warning ?? changesInWords(match, draft.outcome.result.payments);
  const isBlank = !entry.sides?.some((side) => side.chaff || side.captured?.length);
  if (isBlank && entry.ending === "stop" && !draft.at) return msg("No yaku yet.");
  return draft.problem;
}
