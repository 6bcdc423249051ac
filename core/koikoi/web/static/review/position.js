// A small, still picture of the table, as one seat saw it before a move.

import { DECK, drawSpans, setEleventhMonth, spokenName } from "../common/cards.js";
import { el, fill, openDialog } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { face } from "../table/faces.js";
import { counterOf, sideInFull, sideOf } from "../table/sides.js";
import { callBody } from "../table/story.js";

/** @import {Frame} from "../table/types.js" */
/** @typedef {{cards: string[], look: string, words: string}} Mark */

/**
 * @param {Frame} frame
 * @param {Mark[]} marks The first that has a card labels it
 */
export function positionOf({ scene, in_play }, marks) {
  setEleventhMonth(scene.eleventh_month);
  const marked = (/** @type {string} */ id) => {
    const mark = marks.find(({ cards }) => cards.includes(id));
    return el("span", { class: mark && `marked ${mark.look}` }, face(id), mark?.words);
  };
  const inPlay = in_play.map(({ card }) =>
    el(
      "span",
      { class: "marked" },
      face(card, msg("In play: {card}", { card: spokenName(card) })),
      msg("In play", { context: "under a card" }),
    ),
  );
  const own = scene.sides.findIndex((side) => side.seats.includes(scene.seat ?? 0));
  const sides = [...scene.sides.slice(own + 1), ...scene.sides.slice(0, own + 1)].map((side) => {
    const corner = sideOf(side, scene, []);
    corner.onclick = () => fill(openDialog(msg("Captures and yaku")).body, sideInFull(side, scene));
    return corner;
  });
  // By month, so that the cards that match lie together.
  const inOrder = (/** @type {string[]} */ cards) =>
    DECK.filter(({ id }) => cards.includes(id)).map(({ id }) => marked(id));
  /** @type {(title: string, look: string, cards: HTMLElement[]) => HTMLElement | false} */
  const row = (title, look, cards) =>
    cards.length > 0 &&
    el("div", { class: look }, el("small", {}, title), el("div", { class: "spread" }, cards));
  const { decision } = scene;
  return el(
    "div",
    { class: "position" },
    sides.slice(0, -1),
    row(msg("Field", { context: "part of the table" }), "cloth", [
      ...inOrder(scene.field),
      ...inPlay,
    ]),
    el("div", { class: "row" }, scene.counters.filter(({ value }) => value).map(counterOf)),
    row(
      msg("Hand", { context: "part of the table" }),
      "hand",
      inOrder(scene.hand.map(({ card }) => card)),
    ),
    sides.at(-1),
    decision?.kind === "call" && el("div", {}, callBody(decision)),
    decision?.kind === "ask" && el("p", {}, decision.question, " ", drawSpans(decision.note)),
  );
}
