// Animates the cards from one frame of the table to the next, a step at a time.

import { cardOf, DECK } from "../common/cards.js";
import { byId } from "../common/dom.js";
import { drawBoard, idleCard } from "./board.js";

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
 * Animate the steps between two frames, on a copy of the first. They need not be exact, since the
 * second frame is drawn afterwards.
 * @param {Frame} before
 * @param {Frame} after
 * @param {Setting} setting
 */
export async function animateSteps(before, after, setting) {
  const fresh = after.step_count - before.step_count;
  if (before.deal !== after.deal || fresh <= 0 || fresh > after.steps.length) return;
  const scene = structuredClone(before.scene);
  scene.decision = null;
  for (const held of scene.hand) Object.assign(held, { takes: [], is_forbidden: false });
  const stage = { ...setting, inPlay: structuredClone(before.in_play) };
  const steps = after.steps.slice(-fresh);
  for (const [place, step] of steps.entries()) {
    if (isStill()) return;
    await act(step, steps.slice(place + 1), scene, stage);
  }
}

/**
 * @param {Step} step
 * @param {Step[]} later
 * @param {Scene} scene
 * @param {Setting} stage
 */
async function act(step, later, scene, stage) {
  const { to, seat, cards, stock } = step;
  const giver = step.source ?? seat;
  const player = stock ? null : document.querySelector(`.player[data-seat="${giver}"]`);
  const from = player?.getBoundingClientRect();
  const show = () => flow(() => drawBoard(scene, stage), from);
  const lying = [...scene.field, ...scene.sides.flatMap((c) => c.piles.flatMap((p) => p.cards))];
  const loose = cards.filter((id) => !lying.includes(id));
  const held = loose.filter((id) => !stage.inPlay.some(({ card }) => card === id));
  /** @type {(ids: string[], on?: string) => void} */
  const putInPlay = (ids, on) => {
    lift(ids, scene, stage);
    stage.inPlay.push(...ids.map((card) => ({ card, seat, is_turned: stock > 0, on })));
  };
  scene.stock = Math.max(scene.stock - stock, 0);
  if (!stock) addToCount(scene, giver, -held.length);

  if (to === "play") {
    const next = later.find((one) => one.cards.some((id) => cards.includes(id)));
    putInPlay(cards, stock || !next ? undefined : targetOf(next, scene));
    // A card from the hand flies straight to its place, unless something else happens first.
    if (!stock && next && next === later[0]) return;
    await show();
    return later.length ? pause() : undefined;
  }
  const target = targetOf(step, scene);
  if (target && loose.length) {
    putInPlay(loose, target);
    await show();
    await pause();
  }
  lift(cards, scene, stage);
  if (to === "field") scene.field.push(...cards);
  if (to === "pile") for (const id of cards) addToPile(scene, seat, id);
  if (to === "hand") addToHand(scene, step);
  await show();
  if (to !== "pile") await pause();
}

/**
 * The field card that the others land on, before they all go to a pile.
 * @param {Step} step
 * @param {Scene} scene
 */
function targetOf({ to, cards }, scene) {
  return to === "pile" ? cards.find((id) => scene.field.includes(id)) : undefined;
}

/**
 * Take cards from wherever they are.
 * @param {string[]} cards
 * @param {Scene} scene
 * @param {Setting} stage
 */
function lift(cards, scene, stage) {
  const stays = (/** @type {string} */ id) => !cards.includes(id);
  scene.field = scene.field.filter(stays);
  scene.hand = scene.hand.filter(({ card }) => stays(card));
  stage.inPlay = stage.inPlay.filter(({ card }) => stays(card));
  for (const pile of scene.sides.flatMap((side) => side.piles)) {
    const left = pile.cards.filter(stays);
    pile.count = Math.max(pile.count - (pile.cards.length - left.length), 0);
    pile.cards = left;
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} cards
 */
function addToCount(scene, seat, cards) {
  const player = scene.players[seat];
  if (player) player.cards_left = Math.max(player.cards_left + cards, 0);
}

/**
 * @param {Scene} scene
 * @param {Step} step
 */
function addToHand(scene, { seat, cards, stock }) {
  addToCount(scene, seat, cards.length || stock);
  if (seat === scene.seat) scene.hand.push(...cards.map(idleCard));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} id
 */
function addToPile(scene, seat, id) {
  const { kind } = cardOf(id);
  const piles = scene.sides.find((side) => side.seats.includes(seat))?.piles ?? [];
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
