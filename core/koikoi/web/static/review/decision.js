// One decision in full: the move, the better one, what it cost and why, and the position.

import { drawSpans, picture } from "../common/cards.js";
import { button, el, fill, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { cardsOf } from "../table/faces.js";
import { positionOf } from "./position.js";

/** @import {Spans} from "../common/cards.js" */
/** @import {Frame} from "../table/types.js" */

/**
 * @typedef {object} Decision
 * @property {number} seat
 * @property {number} deal
 * @property {number} index Its place among the deal's moves
 * @property {number} round
 * @property {number} turn
 * @property {"best" | "close" | "mistake"} verdict
 * @property {string} move
 * @property {string} best
 * @property {Spans} move_text
 * @property {Spans} best_text
 * @property {number | null} chance_lost
 * @property {Spans} cost
 * @property {Spans} reason
 */

const { links } = pageData();
const VERDICTS = {
  best: msg("Best move", { context: "verdict of a review" }),
  close: msg("Close", { context: "verdict of a review" }),
  mistake: msg("Mistake", { context: "verdict of a review" }),
};
/** @type {Map<string, Promise<{frames: Frame[]}>>} Replay's frames, by their address */
const deals = new Map();

/** @param {Decision} decision The part of an address that names it, here and in Replay */
export function hashOf({ seat, deal, index }) {
  return `#deal=${deal + 1}&move=${index}&seat=${seat}`;
}

/** @param {Decision} decision */
export function verdictOf({ verdict }) {
  return el("span", { class: `badge ${verdict}` }, VERDICTS[verdict]);
}

/** @param {Decision} decision */
export function decisionInFull(decision) {
  const { verdict, move, best } = decision;
  const made = {
    cards: cardsOf(move),
    look: verdict,
    words: msg("Chosen", { context: "the move that was made" }),
  };
  const better = {
    cards: move === best ? [] : cardsOf(best),
    look: "best",
    words:
      verdict === "mistake"
        ? msg("Better", { context: "another move" })
        : msg("Perhaps better", { context: "another move" }),
  };
  /** @type {(mark: typeof better, words: Spans) => HTMLElement} */
  const choice = ({ cards, look, words: title }, words) =>
    el(
      "div",
      { class: `move ${look}` },
      cards.slice(0, 2).map((id) => picture(id, "")),
      el("p", {}, el("small", {}, title), el("b", {}, drawSpans(words))),
    );
  const words = el(
    "div",
    {},
    choice(made, decision.move_text),
    move !== best && choice(better, decision.best_text),
    el("p", {}, drawSpans(decision.cost)),
    el("p", {}, drawSpans(decision.reason)),
  );
  const position = el("div", { class: "seen", "aria-busy": "true" });
  frameOf(decision)
    .then((frame) => frame && fill(position, positionOf(frame, [made, better])), tellRefusal)
    .finally(() => position.removeAttribute("aria-busy"));
  return el("div", { class: "decision" }, words, actionsOf(decision), position);
}

/** @param {Decision} decision */
async function frameOf({ seat, deal, index }) {
  const address = new URL(links.frames, location.origin);
  address.searchParams.set("deal", String(deal));
  address.searchParams.set("seat", String(seat));
  const asked = deals.get(address.href) ?? request(address.href);
  deals.set(address.href, asked);
  asked.catch(() => deals.delete(address.href));
  const frame = (await asked).frames[index];
  // Replay calls a person "You" only from their own seat, and the review's sentences do from any.
  for (const player of frame?.scene.players ?? []) player.name = pageData().names[player.seat];
  return frame;
}

/** @param {Decision} decision */
function actionsOf(decision) {
  const hash = hashOf(decision);
  const tryAgain = async () => {
    await request(links.try, { deal: decision.deal, move: decision.index });
    history.replaceState(null, "", hash);
    location.assign(links.try + hash);
  };
  return el(
    "div",
    { class: "row" },
    pageData().may_try &&
      button(msg("Try it again"), () => tryAgain().catch(tellRefusal), { class: "button primary" }),
    el("a", { class: "button", href: links.replay + hash }, msg("See it in Replay")),
  );
}
