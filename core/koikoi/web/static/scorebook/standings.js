// The standings over all of a scorebook's matches, and the list of those matches.

import { button, el } from "../common/dom.js";
import { plain } from "./format.js";

/** @import { Book } from "./types.js" */

/** @param {Book} book */
export function standingsTable({ standings, matches: all }) {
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
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)];
  const pending = all.filter((match) => match.is_pending).length;
  return [
    el("table", { class: "tally standings" }, parts),
    pending > 0 &&
      el("p", { class: "soft" }, `Still counting the wins. Matches to go: ${pending}.`),
  ];
}

/**
 * @param {Book} book
 * @param {(match: number) => void} turnTo
 */
export function matchList(book, turnTo) {
  const items = book.matches.map((match, number) => {
    const { sides, date, is_over, is_locked, is_pending, ended, differs } = match;
    const totals = sides.map(({ name, total }) => `${name} ${plain(total)}`).join(" · ");
    const state = is_locked ? "locked" : ended ? "ended early" : !is_over && "under way";
    const about = [`Match ${number + 1}`, date, !is_pending && state, differs && "as saved"].filter(
      Boolean,
    );
    const words = [el("b", {}, totals), el("span", { class: "soft" }, about.join(" · "))];
    const current = number === book.match && "true";
    const attributes = { class: null, "aria-current": current, "data-key": `match-${number}` };
    const open = button(words, () => turnTo(number), attributes);
    return el("li", {}, open);
  });
  return items.reverse();
}
