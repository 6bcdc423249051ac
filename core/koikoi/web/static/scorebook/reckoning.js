// What a round that is being entered comes to.

import { button, el } from "../common/dom.js";
import { scoreTable } from "../common/scores.js";
import { lacksHolder } from "./endings.js";
import { asSentence, signed } from "./words.js";

/** @import { Draft, Sheet } from "./types.js" */

/**
 * The score line by line, with what does not count and why.
 * @param {Sheet} sheet
 * @param {Draft} draft
 */
export function reckoning(sheet, { scores, remarks, slips, unasked, fault, outcome, asking }) {
  const answer = (/** @type {string[]} */ answers) => {
    sheet.entry.answers = answers;
    sheet.changed();
  };
  const given = sheet.entry.answers ?? [];
  const choices = asking?.choices.map(({ move, label }) =>
    button(label, () => answer([...given.slice(0, asking.answered), move])),
  );
  return [
    asking && el("p", { class: "caption" }, asking.question),
    asking && el("div", { class: "row" }, choices),
    given.length > 0 && button("Answer again", () => answer([]), { class: "button quiet soft" }),
    ...[fault, ...slips].map((words) => words !== "" && el("p", { class: "problem" }, words)),
    outcome && el("h3", {}, outcome.headline),
    ...scores.flatMap((score) => [
      scores.length > 1 && el("p", { class: "caption" }, score.name),
      scoreTable(score, scores.length > 1 ? "In all" : `${score.name} scores`),
    ]),
    ...remarks.map((words) => el("p", { class: "problem" }, words)),
    ...(outcome?.notes ?? []).map((words) => el("p", { class: "soft" }, words)),
    unasked !== "" && el("p", { class: "soft" }, unasked),
    outcome?.verdict ? el("p", {}, el("b", {}, outcome.verdict)) : null,
  ];
}

/**
 * The one line that stays in sight.
 * @param {Sheet} sheet
 * @param {Draft | null} draft
 */
export function gist(sheet, draft) {
  const { players, sides } = sheet.match;
  if (lacksHolder(sheet)) return "Choose who had it.";
  const isBlank = !sheet.entry.sides?.some((side) => side.chaff || side.captured?.length);
  if (!draft?.outcome && isBlank && sheet.entry.ending === "stop") return "No yaku yet.";
  if (!draft?.outcome) return draft ? asSentence(draft.problem, players) : "";
  const { payments } = draft.outcome.result;
  const changes = sides.flatMap(({ name, seats: [seat = 0] }) => {
    const points = payments[seat];
    return points ? `${name}\u00a0${signed(points)}` : [];
  });
  const sum = changes.join(" · ") || "Nobody scores";
  return draft.slips.length > 0 ? `${sum}. ${draft.slips[0]}` : sum;
}
