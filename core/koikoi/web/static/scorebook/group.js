// What all of a scorebook's matches come to.

import { button, el } from "../common/dom.js";
import { plain } from "./words.js";

/** @import { Book, Standing } from "./types.js" */

/** @param {Standing[]} standings */
export function standingsTable(standings) {
  const heads = ["Player", "Matches won", "Rounds won", "Points"];
  const rows = standings.map(({ player, matches, won, drawn, rounds_won, points }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("span", { class: "name", title: player }, player)),
      el("td", {}, matches ? `${won} of ${matches}${drawn ? `, ${drawn} tied` : ""}` : "–"),
      el("td", {}, rounds_won),
      el("td", {}, plain(points)),
    ),
  );
  const head = heads.map((words) => el("th", { scope: "col" }, words));
  return el(
    "table",
    { class: "tally standings" },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows),
  );
}

/**
 * @param {Book} book
 * @param {(match: number) => void} turnTo
 */
export function matchList(book, turnTo) {
  const items = book.matches.map(({ sides, date, is_over, is_locked, ended }, number) => {
    const totals = sides.map(({ name, total }) => `${name} ${plain(total)}`).join(" · ");
    const state = is_locked ? "locked" : ended ? "ended early" : !is_over && "under way";
    const about = [`Match ${number + 1}`, date, state].filter(Boolean);
    const words = [el("b", {}, totals), el("span", { class: "soft" }, about.join(" · "))];
    const current = number === book.match && "true";
    const attributes = { class: null, "aria-current": current, "data-key": `match-${number}` };
    return el(
      "li",
      {},
      button(words, () => turnTo(number), attributes),
    );
  });
  return items.reverse();
}
