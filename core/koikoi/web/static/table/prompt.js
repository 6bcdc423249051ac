// What the table asks of the player: the prompt, and the panel with its buttons.

import { cardName, drawSpans, picture, textOf } from "../common/cards.js";
import { button, byId, el, fill, pageData } from "../common/dom.js";
import { msg, msgNodes, paragraph, SPACE } from "../common/messages.js";
import { secondName } from "../common/scores.js";
import { cardsOf, titlesOf } from "./faces.js";
import { choicesOnField } from "./selection.js";
import { callBody, drawPanel, outcomeBody } from "./story.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Choice, Decision, Outcome, Seat, Table} from "./types.js" */
/** @typedef {(action: string, details?: Record<string, unknown>) => void} Ask */

/**
 * @param {Table} table
 * @param {Ask} ask
 * @returns {string} The summary, for a screen reader
 */
export function drawPromptAndPanel(table, ask) {
  const { decision, outcome, pending } = table.scene;
  drawPanel();
  drawPrompt([]);
  if (outcome) return drawOutcome(table, outcome, ask);
  if (decision) return drawDecision(decision, pending, (move) => ask("move", { move }));
  if (table.trouble) {
    drawPanel(
      msg("The game is held up"),
      [el("p", {}, table.trouble)],
      [button(msg("Try again"), () => ask("look"))],
    );
    return table.trouble;
  }
  const mover = table.scene.players.find((player) => player.is_to_move);
  const seat = mover && table.seats[mover.seat];
  if (!mover || !seat) return "";
  if (table.handover !== null) {
    const sit = () => ask("sit", { seat: mover.seat });
    const words = msg("Pass the screen to {name}.", { name: mover.name });
    drawPrompt(
      [words],
      [button(msg("Show my hand"), sit, { class: "button primary", "data-key": "sit" })],
    );
    return words;
  }
  drawPrompt([
    table.own_seats.length === 0 && el("b", {}, msg("You are watching."), SPACE),
    el("span", { class: "soft" }, waitingFor(mover.name, seat)),
  ]);
  return "";
}

/**
 * @param {string} name
 * @param {Seat} seat
 */
function waitingFor(name, seat) {
  if (seat.bot) return msg("{name} is thinking…", { name });
  if (seat.is_vacant)
    return msg("The host must give {name}'s seat to someone, under Invite.", { name });
  if (seat.is_away) return msg("Waiting for {name}, who is not connected.", { name });
  return msg("Waiting for {name}.", { name });
}

/**
 * @param {Child[]} words
 * @param {Child[]} buttons
 */
export function drawPrompt(words, buttons = []) {
  fill(byId("prompt"), el("p", {}, words), buttons);
}

/**
 * @param {Decision} decision
 * @param {string | null} pending
 * @param {(move: string) => void} play
 */
function drawDecision(decision, pending, play) {
  const { kind, question, note, choices, forbidden } = decision;
  const buttonsFor = (/** @type {Choice[]} */ some) => some.map((one) => choiceButton(one, play));
  switch (kind) {
    case "play": {
      const turn = msg("Your turn.");
      const usual = note.length ? drawSpans(note) : [el("b", {}, turn), SPACE, msg("Play a card.")];
      const others = choices.filter(({ move }) => !move.startsWith("play "));
      drawPrompt(
        [el("span", { id: "pointed" }), el("span", { class: "usual" }, usual)],
        buttonsFor(others),
      );
      return paragraph(turn, textOf(note));
    }
    case "take": {
      const onField = [...choicesOnField(choices).values()];
      const barred = forbidden.map(({ move, label: rule }) => {
        const cards = titlesOf(cardsOf(move));
        return cards
          ? msg("The rule {rule} forbids {cards}.", { rule, cards })
          : msg("The rule {rule} forbids taking nothing.", { rule });
      });
      const card = pending ? cardName(pending) : "";
      const words = el("b", {}, msgNodes("Choose what to take with {card}.", { card }));
      const others = choices.filter((choice) => !onField.includes(choice));
      drawPrompt([words, SPACE, paragraph(...barred)], buttonsFor(others));
      return msg("Choose what to take.");
    }
    case "call":
      drawPanel(question, callBody(decision), buttonsFor(choices));
      return question;
    case "choose":
    case "ask":
      drawPanel(question, [el("p", {}, drawSpans(note))], buttonsFor(choices));
      return textOf(note);
  }
}

/**
 * @param {Choice} choice
 * @param {(move: string) => void} play
 */
function choiceButton({ move, label, detail, japanese }, play) {
  let name = move.startsWith("take ")
    ? msg("Take", { context: "button beside some cards" })
    : label;
  if (move === "take none") name = msg("Take nothing");
  const words = el(
    "span",
    {},
    el("b", {}, name),
    " ",
    secondName(japanese),
    detail && el("small", {}, detail),
  );
  const content = [words, ...cardsOf(move).map((id) => picture(id))];
  return button(content, () => play(move), { class: "button choice", "data-key": move });
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 * @param {Ask} ask
 */
function drawOutcome(table, outcome, ask) {
  const buttons = buttonsAfter(table, Boolean(outcome.verdict), ask);
  drawPanel(outcome.verdict || outcome.headline, outcomeBody(table, outcome), buttons);
  return paragraph(outcome.headline, outcome.verdict);
}

/**
 * @param {Table} table
 * @param {boolean} isOver Whether the deal that has ended was the match's last
 * @param {Ask} ask
 */
function buttonsAfter(table, isOver, ask) {
  const { links, is_try } = pageData();
  const main = { class: "button primary", "data-key": "go-on" };
  /** @type {(words: string, href: string) => HTMLElement} */
  const link = (words, href) => el("a", { class: "button", href }, words);
  const next = () => ask("deal", { deal: table.deal + 1 });
  if (is_try) {
    const back = el("a", { ...main, href: links.review }, msg("Back to the review"));
    back.hash = location.hash;
    return [back, !isOver && button(msg("Next deal"), next)];
  }
  if (!isOver) return [button(msg("Next deal"), next, main)];
  const mayRematch = table.has_rematch || table.own_seats.length > 0 || table.invitations;
  const rematch = table.has_rematch ? msg("Join the rematch") : msg("Rematch");
  return [
    mayRematch && button(rematch, () => ask("rematch"), main),
    link(msg("Review", { context: "a past game" }), links.review),
    link(msg("Replay", { context: "a past game" }), links.replay),
    link(msg("Download", { context: "a past game" }), links.record),
  ];
}
