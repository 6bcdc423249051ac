// What can be looked up at any table: yaku, the log, scores, labels and help.

import { MONTHS, spread } from "../common/cards.js";
import { byId, el, fill, openDialog } from "../common/dom.js";
import { recall, remember } from "../common/local-storage.js";
import { msg } from "../common/messages.js";
import { scoreboardTable } from "../common/scores.js";
import { differencesOf } from "./differences.js";
import { sideInFull } from "./sides.js";
import { logItems } from "./story.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Frame} from "./types.js" */

/** @param {() => Frame | null} current */
export function setUpMenu(current) {
  /** @type {(title: string, content: (frame: Frame) => Child | Child[]) => void} */
  const show = (title, content) => {
    const frame = current();
    if (frame) fill(openDialog(title).body, content(frame));
  };
  /** @param {(side: Frame["scene"]["sides"][number], frame: Frame) => boolean} isFirst */
  const showYaku = (isFirst) =>
    show(msg("Captures and yaku"), (frame) =>
      [...frame.scene.sides]
        .sort((one, other) => Number(isFirst(other, frame)) - Number(isFirst(one, frame)))
        .map((side) => sideInFull(side, frame.scene)),
    );
  byId("show-yaku").onclick = () => showYaku((side, f) => side.seats.includes(f.scene.seat ?? 0));
  byId("sides").onclick = ({ target }) => {
    const player = target instanceof Element && target.closest(".side")?.querySelector(".player");
    if (player) showYaku((side) => side.seats.includes(Number(player.getAttribute("data-seat"))));
  };
  byId("show-log").onclick = () =>
    show(msg("This round"), ({ scene }) => el("ol", { class: "log" }, logItems(scene.log)));
  byId("show-scores").onclick = () =>
    show(msg("Scores", { context: "menu of the table" }), (frame) => [
      scoreboardTable(frame.scoreboard),
      differencesOf(frame),
    ]);
  byId("show-help").onclick = () => show(msg("How to play"), help);
  byId("labels").onclick = () => setLabels(!document.body.classList.contains("labelled"));
  setLabels(recall("labels") === "true");
  setUpFolding();
}

/** @param {boolean} areOn */
export function setLabels(areOn) {
  document.body.classList.toggle("labelled", areOn);
  byId("labels").setAttribute("aria-pressed", String(areOn));
  remember("labels", String(areOn));
}

/** On a phone the menu is folded behind a button. */
function setUpFolding() {
  const opener = byId("menu-button");
  const setOpen = (/** @type {boolean} */ is) => opener.setAttribute("aria-expanded", String(is));
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("#language")) return;
    setOpen(target === opener && opener.getAttribute("aria-expanded") === "false");
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
}

/** @param {Frame} frame */
function help({ guide }) {
  const months = MONTHS.map((cards) => {
    const title = el("p", {}, el("b", {}, cards[0]?.month_name), ` ${cards[0]?.flower_name}`);
    return el("div", {}, title, spread(cards.map(({ id }) => id)));
  });
  const controls = msg(
    "Point at a card, or tap it once, to see what it would take. Click, or tap again, to play it. " +
      "With a keyboard, use Tab, the arrows and Enter. Tap a player's captures to see them in full.",
  );
  const marks = msg(
    "Pale cards beside a yaku are those that it lacks. A star on a count, as in 9*, means that " +
      "the rules count some card otherwise, such as one from another pile. Yaku gives the reason.",
  );
  const paragraphs = [...guide, controls, marks].map((words) => el("p", {}, words));
  return [...paragraphs, el("div", { class: "captures months" }, months)];
}
