// The chance to win over the match. It is a slider, so that any point can be read without a mouse.

import { button, byId, el, fill } from "../common/dom.js";
import { LOCALE, msg } from "../common/messages.js";

/** @import {Decision} from "./decision.js" */

/**
 * @typedef {object} Point
 * @property {number} at How many deals have been played, with a fraction
 * @property {number} round Or 0 before the first
 * @property {number} chance
 * @property {boolean} is_estimated If not, it only lies on the line between its neighbours
 * @property {Decision} [decision] The move that it follows, or else it follows a deal
 */

const NEAR_PIXELS = 14; // A finger this near a mistake means it.
const LEAST_CHANCE = 0.01;
const MOST_ROUND_LABELS = 12;
export const PERCENT = new Intl.NumberFormat(LOCALE, { style: "percent" });

/**
 * @param {Point[]} points
 * @param {(decision: Decision) => void} open
 */
export function drawChart(points, open) {
  const chart = byId("chart");
  const last = points.length - 1;
  const across = (/** @type {number} */ n) =>
    (100 * (points[n]?.at ?? 0)) / (points[last]?.at || 1);
  /** @type {(look: string, place: number, chance: number, words?: string | number) => HTMLElement} */
  const mark = (look, place, chance, words) => {
    const element = el("span", { class: look }, words);
    Object.assign(element.style, { left: `${across(place)}%`, top: `${100 - 100 * chance}%` });
    return element;
  };
  const places = [...points.keys()];
  const mistakes = places.filter((n) => points[n]?.decision?.verdict === "mistake");
  const starts = places.filter((n) => (points[n + 1]?.round ?? 0) > (points[n]?.round ?? 0));
  const labelled = starts.filter((_, n) => n % Math.ceil(starts.length / MOST_ROUND_LABELS) === 0);
  const line = points.map(({ chance }, n) => `${across(n)},${100 - 100 * chance}`);
  const grid = labelled.map((n) => `M${across(n)} 0V100`);
  chart.querySelector("#line")?.setAttribute("points", line.join(" "));
  chart.querySelector("#grid")?.setAttribute("d", `M0 0H100M0 50H100M0 100H100${grid.join("")}`);
  // The line also moves with the cards, so it may rise at a mistake. A drop shows what that cost.
  const drop = (/** @type {number} */ n) => {
    const chance = points[n]?.chance ?? 0;
    const better = Math.min(chance + (points[n]?.decision?.chance_lost ?? 0), 1);
    const element = mark("drop", n, better);
    element.style.height = `${100 * (better - chance)}%`;
    return better > chance && element;
  };
  const marks = [
    ...mistakes.map(drop),
    ...[0, 0.5, 1].map((chance) => mark("level", 0, chance, PERCENT.format(chance))),
    ...labelled.map((n) => mark("round", n, 0, points[n + 1]?.round)),
    ...mistakes.map((n) => mark("diamond", n, points[n]?.chance ?? 0)),
  ];

  let place = 0;
  const read = (/** @type {number} */ wanted) => {
    place = Math.max(0, Math.min(wanted, last));
    const point = points[place];
    if (!point) return;
    const { decision } = point;
    const words = wordsFor(point);
    Object.assign(chart, { ariaValueMax: last, ariaValueNow: place, ariaValueText: words });
    fill(byId("marks"), marks, mark("cursor", place, point.chance));
    const see = decision && button(msg("See the move"), () => open(decision));
    fill(byId("reading"), el("span", {}, words), see);
  };
  const follow = (/** @type {PointerEvent} */ { x, buttons }) => {
    if (!buttons) return;
    const { left, width } = chart.getBoundingClientRect();
    const distance = (/** @type {number} */ n) => Math.abs(left + (width * across(n)) / 100 - x);
    const near = mistakes.filter((n) => distance(n) < NEAR_PIXELS);
    read((near.length ? near : places).reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  };
  chart.onpointerdown = follow;
  chart.onpointermove = follow;
  chart.onkeydown = (event) => {
    const wanted = {
      ArrowLeft: place - 1,
      ArrowRight: place + 1,
      ArrowDown: mistakes.findLast((n) => n < place) ?? 0,
      ArrowUp: mistakes.find((n) => n > place) ?? last,
      Home: 0,
      End: last,
    }[event.key];
    const decision = points[place]?.decision;
    if (wanted !== undefined) read(wanted);
    else if (event.key === "Enter" && decision) open(decision);
    else return;
    event.preventDefault();
  };
  read(mistakes[0] ?? last);
}

/** @param {Point} point */
function wordsFor({ round: n, chance: share, is_estimated, decision }) {
  const chance = PERCENT.format(share);
  if (!n) return msg("At the start: {chance}", { chance });
  if (!decision) return msg("After round {n}: {chance}", { n, chance });
  const { turn, verdict } = decision;
  if (!is_estimated) return msg("Round {n}, turn {turn}: a mistake", { n, turn });
  if (verdict === "mistake" && (decision.chance_lost ?? 0) >= LEAST_CHANCE) {
    const better = PERCENT.format(Math.min(share + (decision.chance_lost ?? 0), 1));
    const slots = { n, turn, chance, better };
    return msg("Round {n}, turn {turn}: {chance} after a mistake, and {better} without it", slots);
  }
  return verdict === "mistake"
    ? msg("Round {n}, turn {turn}: {chance}, after a mistake", { n, turn, chance })
    : msg("Round {n}, turn {turn}: {chance}", { n, turn, chance });
}
