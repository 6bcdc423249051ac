// Draws a scene: the sides, the field, the stock and the hand. It knows no rule.

import { cardOf, spokenName } from "../common/cards.js";
import { byId, el, fill } from "../common/dom.js";
import { campOf, counterOf } from "./camps.js";
import { face } from "./faces.js";
import { fitCards, hideCutChips } from "./fitting.js";

/** @import {Held, Scene, Seat} from "./types.js" */

/**
 * @typedef {object} Setting
 * @property {number} nearest The seat at the bottom
 * @property {Seat[]} seats
 * @property {{card: string, on: string}} [landing] A card that lies on the one it is taking
 */

const FEWEST_SLOTS = 8;
/**
 * A card keeps its place on the field until it is taken.
 * @type {(string | null)[]}
 */
let slots = [];
let mostHeld = 0;

export function clearBoard() {
  slots = [];
  mostHeld = 0;
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
export function drawBoard(scene, setting) {
  byId("round").textContent = scene.title;
  byId("table").dataset.sides = String(scene.sides.length);
  drawCamps(scene, setting);
  drawField(scene, setting);
  fill(
    byId("hand"),
    scene.hand.map((held) => heldCard(held, scene.decision?.kind === "play")),
  );
  mostHeld = scene.seat === null ? 0 : Math.max(mostHeld, scene.hand.length, 1);
  refit();
}

export function refit() {
  // Cards keep their size through a round, unless a panel needs the room.
  const isCramped = !byId("panel").hidden;
  fitCards(slots.length, isCramped ? byId("hand").children.length : mostHeld, isCramped);
  hideCutChips();
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
function drawCamps(scene, { nearest, seats }) {
  const after = scene.sides.findIndex((camp) => camp.seats.includes(nearest)) + 1;
  const inTurn = [...scene.sides.slice(after), ...scene.sides.slice(0, after)];
  fill(
    byId("camps"),
    inTurn.map((camp) => campOf(camp, scene, seats)),
  );
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
function drawField(scene, { landing }) {
  slots = slots.map((id) => (id && scene.field.includes(id) ? id : null));
  for (const id of scene.field.filter((card) => !slots.includes(card))) {
    const free = slots.indexOf(null);
    slots[free < 0 ? slots.length : free] = id;
  }
  while (slots.length < FEWEST_SLOTS) slots.push(null);
  const places = slots.map((id) =>
    el("div", { class: "slot" }, id && face(id), landing?.on === id && face(landing.card)),
  );
  fill(byId("field"), places);
  const pile = { class: "back", role: "img", "aria-label": `Stock: ${scene.stock} cards` };
  fill(
    byId("stock"),
    scene.stock > 0 && el("span", pile, el("span", {}, scene.stock)),
    scene.pending && face(scene.pending, `In play: ${spokenName(scene.pending)}`),
  );
  fill(byId("table-counters"), scene.counters.map(counterOf));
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
      "aria-disabled": String(!isTurn || held.is_forbidden),
      "aria-label": spokenName(held.card) + (isTurn ? `: ${prospect(held)}` : ""),
    },
    face(held.card, ""),
  );
}

/**
 * What playing a card would do, as the scene has it.
 * @param {Held} held
 */
export function prospect({ takes, is_forbidden, forbidden_by }) {
  if (is_forbidden) return `forbidden${forbidden_by && ` by the rule ${forbidden_by}`}`;
  const choices = takes.map((cards) => cards.map((id) => cardOf(id).title).join(" and "));
  return `takes ${[...new Set(choices)].map((words) => words || "nothing").join(" or ") || "nothing"}`;
}

const resizing = new ResizeObserver(() => requestAnimationFrame(refit));
resizing.observe(byId("table"));
resizing.observe(byId("talk"));
