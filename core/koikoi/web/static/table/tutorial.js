// The tips that are shown, one at a time, during a player's first game.

import { button, byId, el, fill, pageData } from "../common/dom.js";
import { recall, remember } from "../common/local-storage.js";
import { msg, SPACE } from "../common/messages.js";
import { refit } from "./board.js";
import { setLabels } from "./menu.js";

/** @import {Table} from "./types.js" */

const IN_TURN = ["playing", "turning", "scoring"];
const ABOUT_A_TRY = msg(
  "This round's hidden cards lie as they did, so even the better move can lose. " +
    "Bots play the other seats. The match itself stays as it was.",
);
const learnt = new Set(recall("lessons")?.split(" "));
/** @type {string | undefined} */
let showing;

/** @param {Table} table */
export function drawTutorial({ scene, lessons, may_undo }) {
  const tutorial = byId("tutorial");
  if (pageData().is_try) {
    // It is for the start, when there is nothing to undo yet.
    tutorial.hidden = may_undo || Boolean(scene.outcome);
    fill(tutorial, el("p", {}, ABOUT_A_TRY));
    return;
  }
  const due = scene.decision?.kind === "call" ? ["calling"] : IN_TURN;
  const isPlaying = scene.seat !== null && !scene.outcome;
  showing = isPlaying ? due.find((lesson) => !learnt.has(lesson)) : undefined;
  tutorial.hidden = !showing;
  if (!showing) return;
  const dismiss = () => {
    learn(Object.keys(lessons));
    tutorial.hidden = true;
    refit();
  };
  const labels = { class: "link", "data-key": "labels" };
  const extra = [
    SPACE,
    msg("A gold dot marks one that can."),
    SPACE,
    button(msg("Label the cards"), () => setLabels(true), labels),
  ];
  fill(
    tutorial,
    el("p", {}, lessons[showing], showing === IN_TURN[0] && extra),
    button("×", dismiss, {
      class: "button quiet",
      "aria-label": msg("No more tips"),
      "data-key": "tips",
    }),
  );
}

/** Mark the tip that is showing as learnt, once the player has made a move. */
export function completeTip() {
  if (showing) learn([showing]);
}

/** @param {string[]} lessons */
function learn(lessons) {
  for (const lesson of lessons) learnt.add(lesson);
  remember("lessons", [...learnt].join(" "));
}
