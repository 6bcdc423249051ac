// Shows each problem three times over: at its line, in a list, and at its control.

import { button, byId, el, fill } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { goToLine, markLines } from "./text.js";

/** @import { Problem } from "./types.js" */

/** @type {Problem[]} */
let current = [];

/**
 * @param {Problem[]} problems
 * @param {boolean} isChecked False while the slow checks are still to come
 */
export function showProblems(problems, isChecked) {
  current = problems;
  markLines(problems);
  fill(byId("problems"), problems.map(listed));
  byId("problems").hidden = problems.length === 0;
  const errors = problems.filter((one) => one.severity === "error").length;
  const health = byId("health");
  [health.dataset.state, health.textContent] = healthOf(errors, problems.length, isChecked);
  markControls();
}

/**
 * @param {number} errors
 * @param {number} all With the warnings
 * @param {boolean} isChecked
 * @returns {[string, string]} A state for the style sheet, and its words
 */
function healthOf(errors, all, isChecked) {
  if (errors)
    return ["problem", msg("{n} problem", "{n} problems", { context: "editor", n: errors })];
  if (all) return ["warning", msg("{n} warning", "{n} warnings", { context: "editor", n: all })];
  return isChecked ? ["sound", msg("No problems")] : ["checking", msg("Checking…")];
}

/** A problem goes to the deepest control on its route that is in sight. */
export function markControls() {
  const pane = byId("controls");
  for (const faults of pane.querySelectorAll(".faults")) faults.replaceChildren();
  if (pane.inert) return; // the notice above the controls has said it
  const shown = new Map(
    [...pane.querySelectorAll("[data-slot]:not(.line *)")].map((one) => [
      one.getAttribute("data-slot"),
      one.querySelector(":scope > .faults"),
    ]),
  );
  for (const problem of current) {
    const { route } = problem;
    const ways = route.map((_, cut) => route.slice(0, route.length - cut));
    // A formula's control stands one step below its key.
    const slots = [[...route, "formula"], ...ways].map((way) => shown.get(JSON.stringify(way)));
    const faults = slots.find(Boolean) ?? pane.querySelector(".faults");
    const words = inWords(problem.at_control ?? problem);
    faults?.append(el("div", { class: `fault ${problem.severity}` }, words));
  }
}

/** @param {{message: string, hint: string}} problem */
export function inWords({ message, hint }) {
  const [advice, ...table] = hint.split("\n");
  return [
    el("p", { class: "message" }, message),
    el("p", { class: "hint" }, advice),
    table.length > 0 && el("p", { class: "columns" }, table.join("\n")),
  ];
}

/** @param {Problem} problem */
export function placeOf({ line, place }) {
  if (!line) return place;
  return button(msg("Line {line}", { line }), () => goToLine(line), { class: "link" });
}

/** @param {Problem} problem */
function listed(problem) {
  return el("li", { class: `fault ${problem.severity}` }, placeOf(problem), inWords(problem));
}
