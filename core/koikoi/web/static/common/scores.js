// A score, line by line, and a match's scoreboard.

import { el } from "./dom.js";

/** @typedef {{label: string, japanese: string, amount: string}} ScoreLine */
/** @typedef {{name: string, lines: ScoreLine[], score: number, shares: ScoreLine[]}} Score */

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
function lineOf({ label, japanese, amount }) {
  const name = el("th", { scope: "row" }, label, " ", inJapanese(japanese));
  return el("tr", {}, name, el("td", {}, amount.replace(/^x/, "×")));
}

/** @param {string} words */
export function inJapanese(words) {
  // A Korean game gives its own names under the same key.
  const lang = /\p{Script=Hangul}/u.test(words) ? "ko" : "ja";
  return words && el("span", { class: "soft", lang }, words);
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
