// Draws a scene: the sides, the field, the stock and the hand. It knows no rule.

import { DECK, setEleventhMonth, spokenName } from "../common/cards.js";
import { byId, el, fill } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { fitCards, hideCutChips, stackLongPiles } from "./card-size.js";
import { face, titlesOf } from "./faces.js";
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
  setEleventhMonth(frame.scene.eleventh_month);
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
  const pile = {
    class: "back",
    role: "img",
    "aria-label": msg("Stock: {n} card", "Stock: {n} cards", { n: scene.stock }),
  };
  fill(
    byId("stock"),
    scene.stock > 0 && el("span", pile, el("span", {}, scene.stock)),
    loose
      .filter(({ on }) => !scene.field.includes(on ?? ""))
      .map(({ card, is_turned }) =>
        is_turned ? inPlay(card) : el("span", { class: "played" }, inPlay(card)),
      ),
  );
  // They lie over the cloth, so of several, those at 0 make way for the cards.
  const counters = scene.counters.filter(({ value }) => value || scene.counters.length === 1);
  fill(byId("table-counters"), counters.map(counterOf));
}

/** @param {string} id */
function inPlay(id) {
  return face(id, msg("In play: {card}", { card: spokenName(id) }));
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
      "aria-label": isTurn ? withProspect(spokenName(held.card), held) : spokenName(held.card),
    },
    face(held.card, ""),
  );
}

/**
 * A card's name, and what playing it would do.
 * @param {string} card
 * @param {Held} held
 */
export function withProspect(card, held) {
  // Translators: The prospect is a phrase such as "takes Moon" or "forbidden".
  return msg("{card}: {prospect}", { card, prospect: prospectOf(held) });
}

/** @param {Held} held */
function prospectOf({ takes, is_forbidden, forbidden_by: rule, note }) {
  if (is_forbidden)
    return rule
      ? msg("forbidden by the rule {rule}", { rule })
      : msg("forbidden", { context: "a card" });
  if (note) return note;
  const different = [...new Set(takes.map(titlesOf))];
  const [cards] = different;
  if (different.length > 1) {
    const choices = listed(
      different.map((words) => words || msg("nothing", { context: "no card is taken" })),
      "or",
    );
    return msg("takes either {choices}, as you choose", { choices });
  }
  if (!cards) return msg("takes nothing");
  // Two plain cards of a month have the same name.
  return takes.length > 1
    ? msg("takes one {cards}, of your choice", { cards })
    : msg("takes {cards}", { context: "a whole remark on a card", cards });
}

const resizing = new ResizeObserver(() => requestAnimationFrame(refit));
resizing.observe(byId("table"));
resizing.observe(byId("messages"));
