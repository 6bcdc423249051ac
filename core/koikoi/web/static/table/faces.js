// A card that lies on the table. Each is there once, so that it can be followed as it moves.

import { cardOf, picture } from "../common/cards.js";
import { el } from "../common/dom.js";
import { listed } from "../common/messages.js";

/**
 * @param {string} id
 * @param {string} [alt]
 */
export function face(id, alt) {
  const card = cardOf(id);
  return el(
    "span",
    { class: "face", "data-card": id },
    picture(id, alt),
    card.month > 0 && el("span", { class: "label month", "aria-hidden": "true" }, card.month_label),
    el("span", { class: `label kind ${card.kind}`, "aria-hidden": "true" }, card.kind_name),
  );
}

/** @param {string[]} ids */
export function titlesOf(ids) {
  return listed(
    ids.map((id) => cardOf(id).title),
    "and",
  );
}

/**
 * The cards that a move names, as a record writes it: `take crane pine-ribbon`.
 * @param {string} move
 */
export function cardsOf(move) {
  const [verb, ...words] = move.split(" ");
  if (verb === "do") return words.slice(1);
  return verb === "play" || verb === "take" ? words.filter((word) => word !== "none") : [];
}
