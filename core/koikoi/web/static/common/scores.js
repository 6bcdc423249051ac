// A score, line by line, and a match's scoreboard.

import { el } from "./dom.js";

/** @typedef {{label: string, japanese: string, amount: string, times?: number | null}} ScoreLine */
/** @typedef {{name: string, lines: ScoreLine[], score: number, shares: ScoreLine[]}} Score */

/** @type {[string, RegExp][]} */
const SCRIPTS = [
  ["ko", /\p{Script=Hangul}/u],
  ["ja", /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u],
];

/**
 * @param {Score} score
 * @param {string} total What to call the sum
 */
export function scoreTable(score, total) {
  const sum = lineOf({ label: total, japanese: "", amount: String(score.score) });
  sum.classList.add("sum");
  const rows = [...score.lines.map(lineOf), sum, ...score.shares.map(lineOf)];
  return el("table", { class: "tally" }, el("tbody", {}, rows));
}

/** @param {ScoreLine} line */
function lineOf({ label, japanese, amount, times }) {
  const name = el("th", { scope: "row" }, label, " ", secondName(japanese));
  return el("tr", {}, name, el("td", {}, times == null ? amount : `×${times}`));
}

/**
 * A second name, from a variant's `japanese`. It is left out where the first name has it already.
 * @param {string} words
 * @param {string} first
 */
export function secondName(words, first = "") {
  // A Korean game gives its own names under that key, and a user may give any.
  const lang = SCRIPTS.find(([, script]) => script.test(words))?.[0];
  return words && !first.includes(words) && el("span", { class: "soft", lang }, words);
}

/** @param {string[][]} cells A heading, the rounds, and the totals */
export function scoreboardTable([titles = [], ...rows]) {
  const heads = titles.map((title) => (title ? el("th", { scope: "col" }, title) : el("td")));
  const body = rows.map(([first, ...rest], place) =>
    el(
      "tr",
      { class: place === rows.length - 1 && "sum" },
      el("th", { scope: "row" }, first),
      rest.map((cell, column) => el("td", { class: !titles[column + 1] && "remark" }, cell)),
    ),
  );
  const head = el("thead", {}, el("tr", {}, heads));
  return el("table", { class: "tally" }, head, el("tbody", {}, body));
}
