// The review of a finished match. The server works only while this page asks for the next step.

import { drawSpans } from "../common/cards.js";
import { byId, el, fill, pageData } from "../common/dom.js";
import { recall } from "../common/local-storage.js";
import { msg } from "../common/messages.js";
import { Refusal, request } from "../common/requests.js";
import { drawChart, PERCENT } from "./chart.js";
import { decisionInFull, hashOf, verdictOf } from "./decision.js";

/** @import {Point} from "./chart.js" */
/** @import {Decision} from "./decision.js" */

/**
 * @typedef {object} SeatReview
 * @property {string} headline
 * @property {string | null} luck
 * @property {Decision[]} decisions
 * @property {number[]} costliest Places in `decisions`
 * @property {(Omit<Point, "decision"> & {decision: number | null})[]} points
 */

const { links, seat: ownSeat } = pageData();
const seats = byId("seat", HTMLSelectElement);
/** @type {{notes: string, is_complete: boolean, seats: SeatReview[]} | undefined} */
let review;
let goesOn = true;

/** Ask for steps until there is a review, which after Cancel is of those taken so far. */
async function work() {
  goesOn = true;
  review = undefined;
  byId("count").textContent = msg("Getting ready…");
  byId("cancel", HTMLButtonElement).disabled = false;
  byId("working").hidden = false;
  byId("stopped").hidden = true;
  draw();
  let trouble = "";
  try {
    while (!review) {
      const answer = await request(links.judge, { goes_on: goesOn });
      review = answer.review;
      Object.assign(byId("bar"), { max: answer.of, value: answer.done });
      const share = PERCENT.format(answer.done / answer.of);
      byId("count").textContent = msg("Judging the moves: {share}", { share });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    trouble = error.message;
  }
  byId("working").hidden = true;
  byId("stopped").hidden = Boolean(review?.is_complete);
  byId("trouble").textContent = trouble;
  draw();
  if (!review?.is_complete) byId("go-on").focus();
}

function draw() {
  seats.value = new URLSearchParams(location.hash.slice(1)).get("seat") ?? "";
  seats.value ||= ownSeat;
  const shown = review?.seats[Number(seats.value)];
  byId("headline").textContent = shown?.headline ?? "";
  byId("notes").textContent = review?.notes ?? "";
  byId("findings").hidden = !shown?.points.length;
  if (!shown) return;
  const { decisions } = shown;
  drawCostliest(
    shown.costliest.flatMap((place) => decisions[place] ?? []),
    decisions.length > 0 && Boolean(review?.is_complete),
  );
  const points = shown.points.map((one) => ({ ...one, decision: decisions[one.decision ?? -1] }));
  drawChart(points, (decision) => goTo(hashOf(decision)));
  byId("luck").textContent = shown.luck;
  byId("luck-part").hidden = !shown.luck;
  const rounds = new Set([...points, ...decisions].map(({ round }) => round).filter(Boolean));
  const folds = [...rounds].map((n) =>
    roundOf(
      n,
      decisions.filter(({ round }) => round === n),
      points.findLast(({ round, decision }) => round === n && !decision),
    ),
  );
  fill(byId("rounds"), folds);
  goTo(location.hash);
}

/**
 * @param {Decision[]} mistakes
 * @param {boolean} mayPraise Whether there was anything to get wrong, and all of it was judged
 */
function drawCostliest(mistakes, mayPraise) {
  const n = mistakes.length;
  byId("costliest-part").hidden = !(n || mayPraise);
  byId("costliest-title").textContent = n ? msg("Costliest moves") : msg("No clear mistakes");
  byId("no-mistakes").hidden = n > 0;
  const articles = mistakes.map((one) =>
    el(
      "article",
      { "data-at": hashOf(one), tabindex: -1 },
      el("h3", {}, msg("Round {n}, turn {turn}", { n: one.round, turn: one.turn })),
      decisionInFull(one),
    ),
  );
  fill(byId("costliest"), articles);
}

/**
 * @param {number} round
 * @param {Decision[]} decisions
 * @param {Point} [end]
 */
function roundOf(round, decisions, end) {
  const n = decisions.filter(({ verdict }) => verdict === "mistake").length;
  const chance = PERCENT.format(end?.chance ?? 0);
  const summary = el(
    "summary",
    {},
    el("b", {}, msg("Round {n}", { n: round })),
    " ",
    n > 0 && el("span", { class: "badge mistake" }, msg("{n} mistake", "{n} mistakes", { n })),
    end && el("span", { class: "soft" }, msg("then {chance} to win", { chance })),
  );
  const none = !decisions.length && el("p", { class: "soft" }, msg("There was nothing to decide."));
  return el("details", {}, summary, decisions.map(lineOf), none);
}

/** @param {Decision} decision */
function lineOf(decision) {
  const turn = el("span", { class: "soft" }, msg("Turn {n}", { n: decision.turn }));
  const summary = el("summary", {}, turn, drawSpans(decision.move_text), " ", verdictOf(decision));
  const line = el("details", { "data-at": hashOf(decision) }, summary);
  line.addEventListener("toggle", () => line.append(decisionInFull(decision)), { once: true });
  return line;
}

/** @param {string} hash Names a decision, which is opened and brought into view */
function goTo(hash) {
  const found = document.querySelector(`[data-at="${CSS.escape(hash)}"]`);
  for (let fold = found; fold; fold = fold.parentElement) {
    if (fold instanceof HTMLDetailsElement) fold.open = true;
  }
  const target = found?.matches("details") ? found.firstElementChild : found;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  found?.scrollIntoView();
}

document.body.classList.toggle("labelled", recall("labels") === "true");
seats.onchange = () => {
  history.replaceState(null, "", `#seat=${seats.value}`);
  draw();
};
byId("cancel").onclick = () => {
  goesOn = false;
  byId("cancel", HTMLButtonElement).disabled = true;
};
byId("go-on").onclick = work;
window.addEventListener("hashchange", draw);
work();
