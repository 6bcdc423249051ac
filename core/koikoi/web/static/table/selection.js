// Choosing cards by mouse, touch or keyboard, and showing what each would take.

import { cardOf, spokenName } from "../common/cards.js";
import { button, byId } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { withProspect } from "./board.js";
import { cardsOf } from "./faces.js";

/** @import {Choice, Scene} from "./types.js" */

const hand = byId("hand");
/** @type {{scene: Scene, play: (move: string) => void} | null} */
let turn = null;
/** The card that a finger has tapped once */
let lifted = "";
let pointer = "";

/**
 * Enable the choosing of cards in a scene. Null disables it.
 * @param {Scene | null} scene
 * @param {(move: string) => void} play
 */
export function offerCards(scene, play = () => {}) {
  turn = scene?.decision ? { scene, play } : null;
  if (!scene?.hand.some((held) => held.card === lifted)) lifted = "";
  point(lifted);
  if (scene?.decision?.kind !== "take") return;
  for (const [id, choice] of choicesOnField(scene.decision.choices)) {
    const face = byId("field").querySelector(`[data-card="${id}"]`);
    const name = msg("Take {cards}", {
      cards: listed(cardsOf(choice.move).map(spokenName), "and"),
    });
    const taker = button(null, () => play(choice.move), {
      class: "taker",
      "aria-label": name,
      "data-key": id,
    });
    face?.replaceWith(taker);
    if (face) taker.append(face);
  }
  mark(
    "target",
    scene.decision.choices.flatMap((choice) => cardsOf(choice.move)),
  );
}

/**
 * The captures that one tap on the field can mean, by card.
 * @param {Choice[]} choices
 */
export function choicesOnField(choices) {
  const pairs = choices.flatMap((choice) => cardsOf(choice.move).map((id) => ({ id, choice })));
  const isClear = (/** @type {string} */ id) => pairs.filter((pair) => pair.id === id).length === 1;
  return new Map(pairs.filter(({ id }) => isClear(id)).map(({ id, choice }) => [id, choice]));
}

/**
 * Give these cards a class, and no others.
 * @param {"target" | "advised"} name
 * @param {string[]} cards
 */
export function mark(name, cards) {
  for (const face of document.querySelectorAll("[data-card]")) {
    face.classList.toggle(name, cards.includes(face.getAttribute("data-card") ?? ""));
  }
}

/** Put back the card that a finger has lifted. */
export function deselect() {
  lifted = "";
  point("");
}

/** @param {string} id A card in the hand, or nothing */
function point(id) {
  const isPlaying = turn?.scene.decision?.kind === "play";
  if (turn && !isPlaying) return;
  const held = turn?.scene.hand.find((one) => one.card === id);
  mark("target", held && !held.is_forbidden ? held.takes.flat() : []);
  for (const card of hand.children) {
    card.classList.toggle("lifted", card.getAttribute("data-key") === held?.card);
  }
  const words = document.getElementById("pointed");
  const prospect = held ? withProspect(cardOf(id).title, held) : "";
  const isLifted = held && id === lifted && !held.is_forbidden;
  if (words)
    words.textContent = isLifted
      ? msg("{prospect}. Tap again to play it.", { prospect })
      : prospect;
}

/** @param {string} id */
function play(id) {
  const choice = turn?.scene.decision?.choices.find(({ move }) => move === `play ${id}`);
  if (choice) turn?.play(choice.move);
}

/** @param {Event} event */
function cardAt({ target }) {
  return (
    (target instanceof Element && target.closest(".held-card")?.getAttribute("data-key")) || ""
  );
}

document.addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
});
hand.addEventListener("pointerover", (e) => e.pointerType === "mouse" && point(cardAt(e)));
hand.addEventListener("pointerleave", () => point(lifted));
hand.addEventListener("focusin", (event) => point(cardAt(event)));
hand.addEventListener("focusout", () => point(lifted));
hand.addEventListener("click", (event) => {
  const id = cardAt(event);
  // A finger cannot hover, so its first tap points. A click by keyboard has no `detail`.
  const isFinger = event.detail > 0 && pointer !== "mouse";
  if (isFinger && id !== lifted) {
    lifted = turn ? id : "";
    point(lifted);
  } else {
    play(id);
  }
});
byId("mat").addEventListener("click", ({ target }) => {
  if (lifted && target instanceof Element && target.closest(".target")) return play(lifted);
  deselect();
});
byId("table").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const group = step && event.target instanceof Element && event.target.closest("section, #prompt");
  if (!group) return;
  const buttons = [...group.querySelectorAll("button")];
  const place = buttons.findIndex((one) => one.contains(document.activeElement));
  buttons.at((place + step) % buttons.length)?.focus();
});
