// Draws a scene: the sides, the field, the stock and the hand. It knows no rule.

import { cardOf, DECK, spokenName } from "../common/cards.js";
import { byId, el, fill } from "../common/dom.js";
import { fitCards, hideCutChips, stackLongPiles } from "./card-size.js";
import { face } from "./faces.js";
import { counterOf, sideOf } from "./sides.js";

/** @import {Frame, Held, InPlay, Scene, Seat} from "./types.js" */

/**
 * @typedef {object} Setting
 * @property {number} nearest The seat at the bottom
 * @property {Seat[]} seats
 * @property {InPlay[]} inPlay
 * @property {number} [you] The seat of the one person at this screen
 */

const FEWEST_SLOTS = 8;
/**
 * The card in each slot of the field, from the latest frame and any steps animated since
 * @type {(string | null)[]}
 */
let slots = [];
let mostHeld = 0;

/**
 * Take the places from a frame, so that the cards lie the same way whenever the page was opened.
 * @param {Frame} frame
 */
export function layOut(frame) {
  slots = frame.slots;
  mostHeld = frame.hand_size;
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
export function drawBoard(scene, setting) {
  byId("round").textContent = scene.title;
  byId("table").dataset.sides = String(scene.sides.length);
  drawSides(scene, setting);
  // A card that one has played waits in the hand, so that it is not taken for the stock's.
  const waiting = setting.inPlay.filter(
    ({ seat, is_turned, on }) =>
      seat === scene.seat && !is_turned && !scene.field.includes(on ?? ""),
  );
  drawField(
    scene,
    setting.inPlay.filter((one) => !waiting.includes(one)),
  );
  const cards = DECK.flatMap(({ id }) => {
    if (waiting.some(({ card }) => card === id)) return el("span", { class: "played" }, inPlay(id));
    const held = scene.hand.find(({ card }) => card === id);
    return held ? heldCard(held, scene.decision?.kind === "play") : [];
  });
  fill(byId("hand"), cards);
  mostHeld = scene.seat === null ? 0 : Math.max(mostHeld, cards.length, 1);
  refit();
}

export function refit() {
  // Cards keep their size through a round, unless a panel needs the room.
  const isCramped = !byId("panel").hidden;
  byId("table").classList.toggle("handless", !mostHeld);
  fitCards(slots.length, isCramped ? byId("hand").children.length : mostHeld, isCramped);
  stackLongPiles();
  hideCutChips();
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
function drawSides(scene, { nearest, seats, you }) {
  const after = scene.sides.findIndex((side) => side.seats.includes(nearest)) + 1;
  const inTurn = [...scene.sides.slice(after), ...scene.sides.slice(0, after)];
  fill(
    byId("sides"),
    inTurn.map((side) => sideOf(side, scene, seats, you)),
  );
}

/**
 * @param {Scene} scene
 * @param {InPlay[]} loose
 */
function drawField(scene, loose) {
  slots = slots.map((id) => (id && scene.field.includes(id) ? id : null));
  for (const id of scene.field.filter((card) => !slots.includes(card))) {
    const free = slots.indexOf(null);
    slots[free < 0 ? slots.length : free] = id;
  }
  while (slots.length < FEWEST_SLOTS) slots.push(null);
  const places = slots.map((id) => {
    const landed = loose.filter(({ on }) => on === id).map(({ card }) => face(card));
    return el("div", { class: "slot" }, id && face(id), landed);
  });
  fill(byId("field"), places);
  const pile = { class: "back", role: "img", "aria-label": `Stock: ${scene.stock} cards` };
  fill(
    byId("stock"),
    scene.stock > 0 && el("span", pile, el("span", {}, scene.stock)),
    loose
      .filter(({ on }) => !scene.field.includes(on ?? ""))
      .map(({ card, is_turned }) =>
        is_turned ? inPlay(card) : el("span", { class: "played" }, inPlay(card)),
      ),
  );
  fill(byId("table-counters"), scene.counters.map(counterOf));
}

/** @param {string} id */
function inPlay(id) {
  return face(id, `In play: ${spokenName(id)}`);
}

/**
 * A card in the hand that cannot be played just now.
 * @param {string} card
 * @returns {Held}
 */
export function idleCard(card) {
  return { card, takes: [], is_forbidden: false, forbidden_by: "", note: "" };
}

/**
 * @param {Held} held
 * @param {boolean} isTurn
 */
function heldCard(held, isTurn) {
  const marks = [held.takes.length && "matches", held.is_forbidden && "forbidden"];
  return el(
    "button",
    {
      type: "button",
      class: ["held-card", ...marks].filter(Boolean).join(" "),
      "data-key": held.card,
      "data-repeats": true,
      "aria-disabled": String(!isTurn || held.is_forbidden),
      "aria-label": spokenName(held.card) + (isTurn ? `: ${prospect(held)}` : ""),
    },
    face(held.card, ""),
  );
}

/**
 * What playing a card would do, in words.
 * @param {Held} held
 */
export function prospect({ takes, is_forbidden, forbidden_by, note }) {
  if (is_forbidden) return `forbidden${forbidden_by && ` by the rule ${forbidden_by}`}`;
  if (note) return note;
  const choices = takes.map((cards) => cards.map((id) => cardOf(id).title).join(" and "));
  const different = [...new Set(choices)].map((words) => words || "nothing");
  if (choices.length < 2) return `takes ${different[0] ?? "nothing"}`;
  // Two plain cards of a month have the same name.
  if (different.length === 1) return `takes one ${different[0]}, of your choice`;
  return `takes either ${different.join(" or ")}, as you choose`;
}

const resizing = new ResizeObserver(() => requestAnimationFrame(refit));
resizing.observe(byId("table"));
resizing.observe(byId("messages"));
