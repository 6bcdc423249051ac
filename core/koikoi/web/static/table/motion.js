// Moves cards from where they lay to where they lie, a step at a time.

import { cardOf, DECK } from "../common/cards.js";
import { byId } from "../common/dom.js";
import { drawBoard } from "./board.js";

/** @import {Setting} from "./board.js" */
/** @import {Frame, Scene, Step} from "./types.js" */

const FLIGHT_MS = 280;
const LOOK_MS = 260;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let isHurried = false;

/** @param {boolean} wanted Whether to skip what is left of the moves being shown */
export function hurry(wanted) {
  isHurried = wanted;
}

function isStill() {
  return isHurried || stillness.matches || document.hidden;
}

/**
 * Act out the steps between two frames, on a copy of the first. It is only a show: the second
 * frame is drawn afterwards, and so puts right whatever a house rule did besides.
 * @param {Frame} before
 * @param {Frame} after
 * @param {Setting} setting
 */
export async function actOut(before, after, setting) {
  const fresh = after.step_count - before.step_count;
  if (before.deal !== after.deal || fresh <= 0 || fresh > after.steps.length) return;
  const scene = structuredClone(before.scene);
  scene.decision = null;
  for (const held of scene.hand) Object.assign(held, { takes: [], is_forbidden: false });
  for (const step of after.steps.slice(-fresh)) {
    if (isStill()) return;
    await act(step, scene, setting);
  }
}

/**
 * @param {Step} step
 * @param {Scene} scene
 * @param {Setting} setting
 */
async function act({ kind, seat, card, cards }, scene, setting) {
  const player = document.querySelector(`.player[data-seat="${seat}"]`);
  const from = player?.getBoundingClientRect();
  const draw = () => drawBoard(scene, setting);
  scene.hand = scene.hand.filter((held) => held.card !== card);
  scene.pending = null;
  switch (kind) {
    case "play":
      for (const one of scene.players) if (one.seat === seat) one.cards_left -= 1;
      return;
    case "draw":
      scene.stock -= 1;
      scene.pending = card;
      await flow(draw);
      return pause();
    case "miss":
      scene.field.push(card);
      await flow(draw, from);
      return pause();
    case "capture":
      await flow(
        () => drawBoard(scene, { ...setting, landing: { card, on: cards[0] ?? "" } }),
        from,
      );
      await pause();
      scene.field = scene.field.filter((id) => !cards.includes(id));
      for (const id of [card, ...cards]) addToPile(scene, seat, id);
      return flow(draw);
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} id
 */
function addToPile(scene, seat, id) {
  const { kind } = cardOf(id);
  const piles = scene.sides.find((camp) => camp.seats.includes(seat))?.piles ?? [];
  const pile = piles.find((one) => one.kind === kind) ?? { kind, cards: [], count: 0, note: "" };
  if (!piles.includes(pile)) piles.push(pile);
  pile.cards = DECK.map((card) => card.id).filter((one) => one === id || pile.cards.includes(one));
  pile.count += 1;
}

/**
 * Redraw, and let each card fly to its new place.
 * @param {() => void} redraw
 * @param {DOMRect} [from] Where a card that was not on show comes from: by default, the stock
 */
export async function flow(redraw, from) {
  if (isStill()) return redraw();
  const before = new Map(faces().map((face) => [face.dataset.card, face.getBoundingClientRect()]));
  redraw();
  const source = from ?? byId("stock").getBoundingClientRect();
  const flights = faces().map((face) => {
    const start = before.get(face.dataset.card);
    return fly(face, start ?? source, !start);
  });
  await Promise.allSettled(flights);
}

/**
 * @param {HTMLElement} face
 * @param {DOMRect} start
 * @param {boolean} isNew
 */
function fly(face, start, isNew) {
  const end = face.getBoundingClientRect();
  const across = start.x + start.width / 2 - (end.x + end.width / 2);
  const down = start.y + start.height / 2 - (end.y + end.height / 2);
  const distance = Math.hypot(across, down);
  if (!end.width || (distance < 1 && !isNew)) return null;
  const scale = isNew ? "0.1, 1" : start.width / end.width;
  const zIndex = distance > end.width ? 10 : "auto";
  const keyframes = [
    { transform: `translate(${across}px, ${down}px) scale(${scale})`, zIndex },
    { transform: "none", zIndex },
  ];
  return face.animate(keyframes, { duration: FLIGHT_MS, easing: "ease-in-out" }).finished;
}

function faces() {
  return [...document.querySelectorAll("[data-card]")].filter((e) => e instanceof HTMLElement);
}

function pause() {
  return isStill() ? undefined : new Promise((done) => setTimeout(done, LOOK_MS));
}
