// The standings over all of a scorebook's matches, and the list of those matches.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { matchTitle, plain } from "./format.js";

/** @import { Book } from "./types.js" */

/** @param {Book} book */
export function standingsTable({ standings, matches: all }) {
  const heads = [
    msg("Player", { context: "scorebook" }),
    msg("Matches won", { context: "standings" }),
    msg("Rounds won", { context: "standings" }),
    msg("Points", { context: "standings" }),
  ];
  const rows = standings.map(({ player, matches, won, drawn, rounds_won, points, money }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("span", { class: "name", title: player }, player)),
      el("td", {}, matches ? winsInWords(won, matches, drawn) : "–"),
      el("td", {}, rounds_won),
      el("td", {}, plain(points), money && el("small", { class: "soft" }, money)),
    ),
  );
  const head = heads.map((words) => el("th", { scope: "col" }, words));
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)];
  const pending = all.filter((match) => match.is_pending).length;
  return [
    el("table", { class: "tally standings" }, parts),
    pending > 0 &&
      el(
        "p",
        { class: "soft" },
        msg("Still counting the wins. Matches to go: {n}.", { n: pending }),
      ),
  ];
}

/**
 * @param {number} won
 * @param {number} matches
 * @param {number} drawn
 */
function winsInWords(won, matches, drawn) {
  return drawn
    ? msg("{won} of {matches}, {drawn} tied", { won, matches, drawn })
    : msg("{won} of {matches}", { won, matches });
}

/**
 * @param {Book} book
 * @param {(match: number) => void} turnTo
 */
export function matchList(book, turnTo) {
  const items = book.matches.map((match, number) => {
    const { sides, date, is_over, is_locked, is_pending, ended, differs } = match;
    const totals = sides.map(({ name, total }) => `${name} ${plain(total)}`).join(" · ");
    const state = is_locked
      ? msg("locked", { context: "a match" })
      : ended
        ? msg("ended early")
        : !is_over && msg("under way");
    const about = [
      matchTitle(number),
      date,
      !is_pending && state,
      differs && msg("as saved"),
    ].filter(Boolean);
    const words = [el("b", {}, totals), el("span", { class: "soft" }, about.join(" · "))];
    const current = number === book.match && "true";
    const attributes = { class: null, "aria-current": current, "data-key": `match-${number}` };
    const open = button(words, () => turnTo(number), attributes);
    return el("li", {}, open);
  });
  return items.reverse();
}
