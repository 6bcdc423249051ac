// What the table asks of the player: the prompt, and the panel with its buttons.

import { cardOf, picture, withCardNames } from "../common/cards.js";
import { button, byId, el, fill, pageData } from "../common/dom.js";
import { inJapanese } from "../common/scores.js";
import { capitalised } from "../common/text.js";
import { cardsOf } from "./faces.js";
import { choicesOnField } from "./selection.js";
import { callBody, drawPanel, outcomeBody } from "./story.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Choice, Decision, Outcome, Table} from "./types.js" */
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
      "The game is held up",
      [el("p", {}, table.trouble)],
      [button("Try again", () => ask("look"))],
    );
    return table.trouble;
  }
  const mover = table.scene.players.find((player) => player.is_to_move);
  const seat = mover && table.seats[mover.seat];
  if (!mover || !seat) return "";
  if (table.handover !== null) {
    const sit = () => ask("sit", { seat: mover.seat });
    const words = `Pass the screen to ${mover.name}.`;
    drawPrompt(
      [words],
      [button("Show my hand", sit, { class: "button primary", "data-key": "sit" })],
    );
    return words;
  }
  let waiting = `Waiting for ${mover.name}${seat.is_away ? ", who is not connected" : ""}.`;
  if (seat.is_vacant) waiting = `The host must give ${mover.name}'s seat to someone, under Invite.`;
  drawPrompt([
    table.own_seats.length === 0 && el("b", {}, "You are watching. "),
    el("span", { class: "soft" }, seat.bot ? `${mover.name} is thinking…` : waiting),
  ]);
  return "";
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
      const words = el(
        "span",
        { class: "usual" },
        note ? withCardNames(note) : el("b", {}, "Your turn."),
        note ? "" : " Play a card.",
      );
      const others = choices.filter(({ move }) => !move.startsWith("play "));
      drawPrompt([el("span", { id: "pointed" }), words], buttonsFor(others));
      return `Your turn. ${note}`;
    }
    case "take": {
      const onField = [...choicesOnField(choices).values()];
      const barred = forbidden.map(({ move, label }) => {
        const cards = cardsOf(move).map((id) => cardOf(id).title);
        return ` The rule ${label} forbids ${cards.join(" and ") || "taking nothing"}.`;
      });
      const words = [
        el("b", {}, "Choose what to take"),
        ...withCardNames(` with ${pending}.`),
        ...barred,
      ];
      drawPrompt(words, buttonsFor(choices.filter((choice) => !onField.includes(choice))));
      return "Choose what to take.";
    }
    case "call":
      drawPanel(question, callBody(decision), buttonsFor(choices));
      return question;
    case "choose":
    case "ask":
      drawPanel(question, [el("p", {}, withCardNames(note))], buttonsFor(choices));
      return note;
  }
}

/**
 * @param {Choice} choice
 * @param {(move: string) => void} play
 */
function choiceButton({ move, label, detail, japanese }, play) {
  const name = move.startsWith("take ") ? "Take" : label;
  const meaning = move === "take none" ? label : detail;
  const words = el(
    "span",
    {},
    el("b", {}, capitalised(name)),
    " ",
    inJapanese(japanese),
    meaning && el("small", {}, meaning),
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
  const { links } = pageData();
  const main = { class: "button primary", "data-key": "go-on" };
  const mayRematch = table.has_rematch || table.own_seats.length > 0 || table.invitations;
  const buttons = outcome.verdict
    ? [
        mayRematch &&
          button(table.has_rematch ? "Join the rematch" : "Rematch", () => ask("rematch"), main),
        el("a", { class: "button", href: links.replay }, "Replay"),
        el("a", { class: "button", href: links.record }, "Download"),
      ]
    : [button("Next deal", () => ask("deal", { deal: table.deal + 1 }), main)];
  drawPanel(outcome.verdict || outcome.headline, outcomeBody(table, outcome), buttons);
  return `${outcome.headline} ${outcome.verdict}`;
}
