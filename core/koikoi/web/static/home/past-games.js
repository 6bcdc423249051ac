// The list of saved games, and opening one from a file.

import { byId, el } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number} saved_at
 * @property {boolean} is_damaged If so, it has none of the rest
 * @property {string} rules
 * @property {string[]} players
 * @property {number[]} totals Empty until the match is over
 */

const list = byId("games");
const file = byId("file", HTMLInputElement);
const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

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
    el("a", { href, class: `button ${look}`, "aria-label": `${words}: game of ${when}` }, words);
  /** @type {(title: string, about: string) => HTMLElement} */
  const words = (title, about) =>
    el("div", {}, el("p", {}, el("b", {}, title)), el("p", { class: "soft" }, about));
  if (game.is_damaged) {
    return el("li", {}, words(`${game.name}.json`, "Damaged"), link("See why", table));
  }
  const isOver = game.totals.length > 0;
  const players = game.players.map((name, n) => (isOver ? `${name} ${game.totals[n]}` : name));
  return el(
    "li",
    {},
    words(players.join(", "), [game.rules, when].filter(Boolean).join(" · ")),
    link("Replay", `${table}/replay`),
    isOver && link("Download", `${table}/record`),
    link(isOver ? "Result" : "Go on", table, ""),
  );
}

byId("more").addEventListener("click", () => showMore().catch(tellRefusal));
byId("open").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  const [chosen] = file.files ?? [];
  if (!chosen) return;
  request(`/games?name=${encodeURIComponent(chosen.name)}`, chosen)
    .then(({ go }) => location.assign(go), tellRefusal)
    .finally(() => {
      file.value = "";
    });
});
showMore().catch(tellRefusal);
