// The log, the latest news, and the panel that tells of a call or of a round's end.

import { drawSpans, picture, textOf } from "../common/cards.js";
import { byId, el, fill } from "../common/dom.js";
import { msg, paragraph, SPACE } from "../common/messages.js";
import { scoreboardTable, scoreTable } from "../common/scores.js";
import { differencesOf } from "./differences.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Decision, Frame, Outcome, Scene, Sentence} from "./types.js" */

/** @param {Sentence[]} log */
export function logItems(log) {
  return log.map(({ kind, text }) => el("li", { class: kind }, drawSpans(text)));
}

/** @param {Scene} scene */
export function drawLog(scene) {
  fill(byId("log"), logItems(scene.log));
  byId("log-column").scrollTop = byId("log-column").scrollHeight;
  const news = byId("news");
  const turns = latestTurns(scene).map((turn) =>
    turn.flatMap(({ text }) => [...drawSpans(text), SPACE]),
  );
  const lines = turns.map((words) => el("p", {}, words));
  fill(news, el("div", {}, lines));
  news.style.setProperty("--turns", String(scene.players.length - 1));
}

/**
 * The others' turns since this seat's own, or its own if that was the last.
 * @param {Scene} scene
 */
function latestTurns({ log, players, seat }) {
  /** @type {Sentence[][]} */
  const turns = [];
  for (const [place, told] of log.entries()) {
    const turn = turns.at(-1);
    const opener = turn?.[0];
    // What a house rule does to another seat belongs to this turn, unless that seat plays next.
    const isAside =
      told.kind === "rule" &&
      told.seat !== log.slice(place).find(({ kind }) => kind !== "rule")?.seat;
    const isSameTurn = opener?.kind !== "deal" && (told.seat === opener?.seat || isAside);
    if (turn && isSameTurn) turn.push(told);
    else turns.push([told]);
  }
  const own = turns.findLastIndex((turn) =>
    turn.some((one) => one.seat === seat && one.kind === "turn"),
  );
  return turns.slice(Math.min(own + 1, turns.length - 1)).slice(1 - players.length);
}

/**
 * Read out what has happened since the scene before.
 * @param {Scene | undefined} before
 * @param {Scene} scene
 * @param {string} prompt
 */
export function announce(before, scene, prompt) {
  const [old, now] = [before, scene].map((one) => one?.log.map(({ text }) => textOf(text)));
  const news = now?.filter((words, place) => words !== old?.[place]) ?? [];
  byId("announcer").textContent = paragraph(...news, prompt);
}

/**
 * Show the panel, or with no title put it away.
 * @param {string} [title]
 * @param {Child[]} body
 * @param {Child[]} buttons
 */
export function drawPanel(title, body = [], buttons = []) {
  const panel = byId("panel");
  panel.hidden = !title;
  fill(
    panel,
    el("h2", { id: "panel-title" }, title),
    el("div", { class: "panel-body", tabindex: 0, "data-key": "panel-body" }, body),
    el("div", { class: "panel-buttons" }, buttons),
  );
}

/** @param {Decision} decision */
export function callBody({ score, risks, payments }) {
  const dangers = risks.map((risk) => el("p", { class: "risk" }, risk));
  const total = payments.length ? msg("Stopping now pays") : msg("Score so far");
  return [score && scoreTable(score, total), ...dangers];
}

/**
 * @param {Frame} frame
 * @param {Outcome} outcome
 * @returns {Child[]}
 */
export function outcomeBody(frame, outcome) {
  const { scene, scoreboard } = frame;
  const { headline, scores, notes, verdict, shows_cards } = outcome;
  const shown = scene.players.filter((player) => shows_cards && player.shown.length);
  return [
    differencesOf(frame, verdict ? undefined : frame.deal),
    verdict && el("p", {}, el("b", {}, headline)),
    ...shown.map(({ name, shown }) =>
      el(
        "div",
        { class: "spread", role: "group", "aria-label": name },
        shown.map((id) => picture(id)),
      ),
    ),
    ...scores.map((score) =>
      scoreTable(
        score,
        scores.length > 1
          ? msg("Score: {who}", { who: score.name })
          : msg("Score", { context: "the last line of a score" }),
      ),
    ),
    ...notes.map((note) => el("p", {}, note)),
    verdict && scoreboardTable(scoreboard),
  ];
}
