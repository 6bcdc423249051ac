// The list of saved games, and opening one from a file.

import { byId, el } from "../common/dom.js";
import { LOCALE, msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { onFileChosen } from "../common/widgets.js";

/** @import {Child} from "../common/dom.js" */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number} saved_at
 * @property {boolean} is_damaged If so, it has none of the rest
 * @property {string} rules
 * @property {string[]} players
 * @property {boolean} is_over
 * @property {number} deals How many have been played out
 * @property {number[]} totals So far. Empty if the file does not tell them.
 */

const list = byId("games");
const WHEN = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

async function showMore() {
  byId("more").hidden = true;
  /** @type {{games: Game[], has_more: boolean}} */
  const { games, has_more } = await request(`/games?start=${list.children.length}`);
  list.append(...games.map(entryOf));
  byId("more").hidden = !has_more;
  byId("no-games").hidden = list.children.length > 0;
}

/** @param {Game} game */
function entryOf(game) {
  const table = `/tables/${encodeURIComponent(game.name)}`;
  const when = WHEN.format(game.saved_at * 1000);
  /** @type {(words: string, href: string, look?: string) => HTMLElement} */
  const link = (words, href, look = "quiet") =>
    el(
      "a",
      {
        href,
        class: `button ${look}`,
        "aria-label": msg("{action}: game of {when}", { action: words, when }),
      },
      words,
    );
  /** @type {(title: Child[], about: string) => HTMLElement} */
  const words = (title, about) =>
    el("div", {}, el("p", { class: "standings" }, title), el("p", { class: "soft" }, about));
  if (game.is_damaged) {
    const name = el("b", { translate: "no" }, `${game.name}.json`);
    return el(
      "li",
      { class: "row" },
      words([name], msg("Damaged", { context: "a past game" })),
      link(msg("See why"), table),
    );
  }
  const isOver = game.is_over;
  const players = game.players.map((name, seat) => standingOf(name, game.totals[seat]));
  return el(
    "li",
    { class: "row" },
    words(players, [progressOf(game), game.rules, when].filter(Boolean).join(" · ")),
    el(
      "span",
      { class: "actions" },
      isOver && link(msg("Review", { context: "a past game" }), `${table}/review`),
      link(msg("Replay", { context: "a past game" }), `${table}/replay`),
      isOver && link(msg("Download", { context: "a past game" }), `${table}/record`),
      link(
        isOver
          ? msg("Result", { context: "a past game" })
          : msg("Go on", { context: "a past game" }),
        table,
        "",
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {number | undefined} total
 */
function standingOf(name, total) {
  const score =
    total !== undefined && el("span", { class: "points" }, msg("{n} pt", "{n} pts", { n: total }));
  return el("span", {}, el("b", {}, el("bdi", {}, name)), " ", score, " ");
}

/** @param {Game} game */
function progressOf({ is_over, deals }) {
  if (is_over) return msg("Finished", { context: "a past game" });
  return deals
    ? msg("{n} deal played", "{n} deals played", { n: deals })
    : msg("In the first deal");
}

byId("more").addEventListener("click", () => showMore().catch(tellRefusal));
onFileChosen(async (file) => {
  location.assign((await request(`/games?name=${encodeURIComponent(file.name)}`, file)).go);
});
showMore().catch(tellRefusal);
