// The live table: shows each state that the server sends, in turn, and sends the player's moves.

import { drawSpans } from "../common/cards.js";
import { Connection } from "../common/connection.js";
import { byId, el, fill, notify, pageData } from "../common/dom.js";
import { recall, remember } from "../common/local-storage.js";
import { msg } from "../common/messages.js";
import { openChoices } from "../common/widgets.js";
import { animateSteps, flow, hurry } from "./animation.js";
import { drawBoard, layOut, refit } from "./board.js";
import { cardsOf } from "./faces.js";
import { setUpMenu } from "./menu.js";
import { drawPrompt, drawPromptAndPanel } from "./prompt.js";
import { drawSeats, showSeats } from "./seats.js";
import { deselect, mark, offerCards } from "./selection.js";
import { chime, setUpSound } from "./sound.js";
import { announce, drawLog, drawPanel } from "./story.js";
import { completeTip, drawTutorial } from "./tutorial.js";

/** @import {Hint, Table} from "./types.js" */

const LAST_DEAL = `deal ${location.pathname}${location.search}`;
const DIFFERS = msg("Today's rules differ from what was saved in this game. Scores says where.");
/** @type {Table | null} */
let shown = null;
/** @type {Table[]} */
const coming = [];
let isShowing = false;
/** A move or the like has been sent, and the table that answers it has not been shown yet. */
let isWaiting = false;
let isByKeyboard = false;
/** @type {string | null} */
let ending = null;

const connection = new Connection(socketAddress, {
  message({ table, hint, go, refused, closed }) {
    if (table) receive(table);
    if (hint) showHint(hint);
    if (go) location.assign(go);
    if (closed) end(closed);
    if (refused) {
      isWaiting = false;
      if (shown && !isShowing) draw(shown);
      notify(refused);
    }
  },
  state(state) {
    isWaiting = false;
    document.body.classList.toggle("lost", state === "lost");
    if (state === "open") notify(null);
    if (state === "lost") notify(msg("The connection is lost. Every move is saved. Trying again…"));
  },
});

function socketAddress() {
  const address = new URL(pageData().links.socket, location.origin);
  const deal = shown?.deal ?? recall(LAST_DEAL);
  if (deal !== null) address.searchParams.set("deal", String(deal));
  return address.pathname + address.search;
}

/**
 * @param {string} action
 * @param {Record<string, unknown>} details
 */
function ask(action, details = {}) {
  const isAtSeat = ["move", "undo", "hint"].includes(action);
  const changesView = ["move", "undo", "deal", "sit"].includes(action);
  if (!shown || ((isAtSeat || changesView) && (isWaiting || isShowing))) return;
  const at = isAtSeat ? { seat: shown.scene.seat, version: shown.version } : {};
  if (!connection.send(action, { ...details, ...at }) || !changesView) return;
  isWaiting = true;
  byId("table").ariaBusy = "true";
  notify(null);
  offerCards(null);
  if (action === "move") completeTip();
}

/** @param {Table} table */
async function receive(table) {
  coming.push(table);
  if (isShowing) return;
  isShowing = true;
  // A page that opens on a result has only one thing to do next.
  const opensOnResult = !shown && table.scene.outcome;
  for (let next = coming.shift(); next && !ending; next = coming.shift()) await show(next);
  isShowing = false;
  hurry(false);
  if (ending) return end(ending);
  byId("table").ariaBusy = String(isWaiting);
  drawSeats(shown, ask);
  if (isByKeyboard || opensOnResult) placeFocus();
}

/** @param {Table} table */
async function show(table) {
  const before = shown;
  const isNews =
    before?.version !== table.version ||
    before.deal !== table.deal ||
    before.scene.seat !== table.scene.seat;
  if (isNews) {
    isWaiting = false;
    byId("table").ariaBusy = "true";
    offerCards(null);
    if (before?.scene.decision) {
      drawPanel();
      drawPrompt([]);
    }
    if (before) await animateSteps(before, table, settingOf(before));
  }
  shown = table;
  remember(LAST_DEAL, String(table.deal));
  let summary = "";
  await flow(() => {
    summary = draw(table);
  });
  if (isNews) announce(before?.scene, table.scene, summary);
  if (!before) welcome(table);
  else if (isOurTurn(table) && !isOurTurn(before)) chime();
}

/** @param {Table} table */
function isOurTurn({ scene, handover }) {
  return scene.decision !== null || handover !== null;
}

/** @param {Table} table */
function settingOf({ scene, handover, own_seats, seats, in_play }) {
  const you = own_seats.length === 1 ? own_seats[0] : undefined;
  return { nearest: scene.seat ?? handover ?? own_seats[0] ?? 0, seats, you, inPlay: in_play };
}

/** @param {Table} table */
function draw(table) {
  const { scene } = table;
  document.title = `${scene.decision ? msg("Your turn") : scene.title} - koikoi`;
  byId("rules").textContent = kickerOf(table);
  byId("table").classList.toggle("ended", Boolean(scene.outcome));
  byId("hint").hidden = table.own_seats.length === 0;
  byId("hint", HTMLButtonElement).disabled = !scene.decision;
  byId("undo").hidden = scene.seat === null || table.seats.filter((s) => !s.bot).length !== 1;
  byId("undo", HTMLButtonElement).disabled = !table.may_undo;
  byId("news").classList.remove("hint");
  drawTutorial(table);
  const summary = drawPromptAndPanel(table, ask);
  drawLog(scene);
  layOut(table);
  drawBoard(scene, settingOf(table));
  offerCards(isWaiting ? null : scene, (move) => ask("move", { move }));
  byId("table").ariaBusy = String(isWaiting || isShowing);
  return summary;
}

/** @param {Table} table */
function kickerOf({ rules, own_seats }) {
  if (pageData().is_try) return msg("Trying again · {rules}", { rules });
  return own_seats.length ? rules : msg("Watching · {rules}", { rules });
}

/** @param {Table} table */
function welcome(table) {
  const isTold = table.scene.outcome && table.differences.some(({ deal }) => deal === table.deal);
  const words = [
    // Translators: The warning begins "recorded with".
    ...(table.warnings ?? []).map((warning) => msg("This game was {warning}.", { warning })),
    table.differences.length > 0 && !isTold && !table.scene.outcome?.verdict && DIFFERS,
  ].filter(Boolean);
  if (words.length) notify(words.join("\n"));
  if (table.invitations && location.hash === "#seats") {
    history.replaceState(null, "", location.pathname);
    showSeats(() => shown, ask);
  }
}

/** @param {Hint} hint */
function showHint({ version, move, words }) {
  if (version !== shown?.version) return;
  deselect();
  const news = byId("news");
  fill(news, el("b", {}, msg("Hint: ")), drawSpans(words));
  news.classList.add("hint");
  byId("announcer").textContent = news.textContent;
  mark("advised", cardsOf(move));
  for (const choice of document.querySelectorAll(".choice")) {
    choice.classList.toggle("advised", choice.getAttribute("data-key") === move);
  }
  refit();
}

function undo() {
  if (!shown?.undo_warning) return ask("undo");
  openChoices(msg("Reopen that round?"), [el("p", {}, shown.undo_warning)], {
    [msg("Keep playing")]: () => {},
    [msg("Reopen the round")]: () => ask("undo"),
  });
}

/** @param {string} reason */
function end(reason) {
  ending = reason;
  offerCards(null);
  notify(null);
  byId("table").ariaBusy = "false";
  byId("table").classList.add("closed");
  // The game itself may well go on, without this page.
  byId("round").textContent = shown ? msg("No longer at the table") : msg("Not at the table");
  byId("hint").hidden = true;
  byId("undo").hidden = true;
  drawPanel(msg("The game cannot go on here"), [el("p", { role: "alert" }, reason)]);
}

/** Focus the next thing to do, since the focused control often goes with the card just played. */
function placeFocus() {
  if (document.activeElement !== document.body) return;
  const wanted = [
    ".taker",
    "#table .primary",
    "#panel:not([hidden])",
    ".held-card[aria-disabled=false]",
    "#prompt button",
  ];
  const first = wanted.map((kind) => document.querySelector(kind)).find(Boolean);
  if (first instanceof HTMLElement) first.focus();
}

setUpMenu(() => shown);
setUpSound();
// A try's address names its decision, which is where the review should open again.
for (const back of document.querySelectorAll("a")) {
  if (back.classList.contains("to-review")) back.hash = location.hash;
}
byId("hint").onclick = () => ask("hint");
byId("undo").onclick = undo;
document.getElementById("show-seats")?.addEventListener("click", () => showSeats(() => shown, ask));
document.addEventListener("keydown", () => {
  isByKeyboard = true;
  if (isShowing) hurry(true);
});
document.addEventListener("pointerdown", () => {
  isByKeyboard = false;
});
byId("mat").addEventListener("click", () => isShowing && hurry(true));
