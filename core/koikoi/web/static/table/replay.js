// A saved game, move by move.

import { byId, el, fill, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { flow } from "./animation.js";
import { drawBoard, layOut } from "./board.js";
import { setUpMenu } from "./menu.js";
import { announce, drawLog, drawPanel, outcomeBody } from "./story.js";

/** @import {Frame} from "./types.js" */

/**
 * @typedef {object} Deal
 * @property {string} rules
 * @property {boolean} is_over
 * @property {Frame[]} frames
 * @property {number[]} rounds The round of each deal
 * @property {{seat: number, name: string}[]} seats Those whose hands may be shown
 */

const deals = byId("deal", HTMLSelectElement);
const seats = byId("seat", HTMLSelectElement);
/** @type {Frame[]} */
let frames = [];
let place = 0;
let asked = 0;

/**
 * @param {number} deal
 * @param {number} first The frame to show, or -1 for the last
 * @param {string} seat
 */
async function load(deal, first, seat = seats.value) {
  const address = new URL(pageData().links.frames, location.origin);
  address.searchParams.set("deal", String(deal));
  address.searchParams.set("seat", seat);
  const own = ++asked;
  byId("table").ariaBusy = "true";
  /** @type {Deal | undefined} */
  const answer = await request(address.href).catch(tellRefusal);
  if (own !== asked) return;
  byId("table").ariaBusy = "false";
  if (!answer) return;
  frames = answer.frames;
  byId("rules").textContent = msg("Replay · {rules}", { rules: answer.rules });
  const rounds = answer.rounds.map((n, place) =>
    answer.rounds[place - 1] === n ? msg("Round {n}, again", { n }) : msg("Round {n}", { n }),
  );
  fill(
    deals,
    rounds.map((words) => el("option", {}, words)),
  );
  deals.selectedIndex = frames[0]?.deal ?? 0;
  fill(
    seats,
    answer.seats.map(({ seat, name }) =>
      el(
        "option",
        { value: seat },
        msg("As {name}", { context: "whose hand a replay shows", name }),
      ),
    ),
  );
  seats.value = String(frames[0]?.scene.seat);
  seats.hidden = answer.seats.length < 2;
  Object.assign(byId("review"), { hidden: !answer.is_over, hash: `seat=${seats.value}` });
  show(first >= 0 && first < frames.length ? first : frames.length - 1);
}

/** @param {number} wanted */
function show(wanted) {
  const [before, frame] = [frames[place], frames[wanted]];
  if (!frame) return;
  place = wanted;
  const { outcome, seat, players } = frame.scene;
  const scene = { ...frame.scene, decision: null };
  const mover = players.find((player) => before?.scene.players[player.seat]?.is_to_move);
  const from = document.querySelector(`.player[data-seat="${mover?.seat}"]`);
  flow(() => {
    byId("table").classList.toggle("ended", Boolean(outcome));
    drawPanel(outcome?.verdict || outcome?.headline, outcome ? outcomeBody(frame, outcome) : []);
    drawLog(scene);
    layOut(frame);
    drawBoard(scene, { nearest: seat ?? 0, seats: [], inPlay: frame.in_play });
  }, from?.getBoundingClientRect());
  announce(before?.scene, scene, outcome?.headline ?? "");
  byId("back", HTMLButtonElement).disabled = place === 0 && frame.deal === 0;
  byId("forward", HTMLButtonElement).disabled =
    place === frames.length - 1 && frame.deal === deals.length - 1;
  byId("result", HTMLButtonElement).disabled = Boolean(outcome) || !frames.at(-1)?.scene.outcome;
  try {
    history.replaceState(null, "", `#deal=${frame.deal + 1}&move=${place}&seat=${seats.value}`);
  } catch {
    // Safari refuses more than 100 of these in a row, as a held arrow key would make.
  }
}

/** Open the place that the address names, so that a reload or a link comes back to it. */
function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) => Number.parseInt(parts.get(name) ?? "", 10) || 0;
  load(number("deal") - 1, number("move"), parts.get("seat") ?? "");
}

/** @param {1 | -1} way */
function step(way) {
  const deal = deals.selectedIndex + way;
  if (byId("table").ariaBusy === "true") return;
  if (frames[place + way]) show(place + way);
  else if (deal >= 0 && deal < deals.length) load(deal, way > 0 ? 0 : -1);
}

setUpMenu(() => frames[place] ?? null);
byId("table").classList.add("replaying");
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("result").onclick = () => show(frames.length - 1);
deals.onchange = () => load(deals.selectedIndex, 0);
seats.onchange = () => load(deals.selectedIndex, place);
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || document.querySelector("dialog")) return;
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  // A list that has the focus would take these too. It keeps Up and Down.
  event.preventDefault();
  step(event.key === "ArrowLeft" ? -1 : 1);
});
window.addEventListener("hashchange", followAddress);
followAddress();
