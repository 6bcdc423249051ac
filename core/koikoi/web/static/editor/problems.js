// Shows each problem three times over: at its line, in a list, and at its control.

import { button, byId, el, fill } from "../common/dom.js";
import { counted } from "../common/text.js";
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
  const [count, noun] = errors ? [errors, "problem"] : [problems.length, "warning"];
  const health = byId("health");
  health.dataset.state = count ? noun : isChecked ? "sound" : "checking";
  const calm = isChecked ? "No problems" : "Checking…";
  health.textContent = count ? counted(count, noun) : calm;
  markControls();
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
  const sentence = message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
  return [
    el("p", { class: "message" }, sentence),
    el("p", { class: "hint" }, advice),
    table.length > 0 && el("p", { class: "columns" }, table.join("\n")),
  ];
}

/** @param {Problem} problem */
export function placeOf({ line, place }) {
  return line ? button(`Line ${line}`, () => goToLine(line), { class: "link" }) : place;
}

/** @param {Problem} problem */
function listed(problem) {
  return el("li", { class: `fault ${problem.severity}` }, placeOf(problem), inWords(problem));
}
