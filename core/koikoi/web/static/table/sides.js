// A side's corner of the table: who it is, what it has captured, and the yaku that it is near.

import { DECK, drawSpans, KINDS, kindName, picture, spread } from "../common/cards.js";
import { el } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { secondName } from "../common/scores.js";
import { face } from "./faces.js";

/** @import {SideView, Count, Declared, Pile, Player, Progress, Scene, Seat} from "./types.js" */

const MOST_MISSING = 3; // to show beside a near yaku

/**
 * @param {SideView} side
 * @param {Scene} scene
 * @param {Seat[]} seats Who is a bot and who is away, if that is known
 * @param {number} [you]
 */
export function sideOf(side, scene, seats, you) {
  const players = scene.players.filter((player) => side.seats.includes(player.seat));
  const calls =
    side.calls > 1 ? msg("{n} {call} calls", { n: side.calls, call: scene.call }) : scene.call;
  return el(
    "section",
    { class: "side", "aria-label": side.name },
    el(
      "header",
      {},
      players.map((player) => playerOf(player, scene, seats[player.seat], player.seat === you)),
      side.handicap !== "" && el("span", { class: "badge", title: side.handicap }, msg("Handicap")),
      side.calls > 0 && el("span", { class: "badge called" }, calls),
      el(
        "span",
        { class: "total" },
        el("span", { class: "unseen" }, msg("Total", { context: "a scoreboard" }), " "),
        side.total,
      ),
    ),
    el(
      "div",
      { class: "piles" },
      KINDS.map((kind) => pileOf(side.piles.find((pile) => pile.kind === kind) ?? kind)),
    ),
    el(
      "div",
      { class: "chips" },
      // Room is short, and `sideInFull` has them all.
      side.counters.filter((count) => count.value !== 0).map(counterOf),
      players.flatMap((player) => player.declared).map(declaredOf),
      side.yaku.filter((yaku) => yaku.value).map(nearOf),
      shownOf(players, scene),
      side.yaku.filter((yaku) => yaku.is_near && !yaku.value).map(nearOf),
    ),
  );
}

/**
 * @param {Player} player
 * @param {Scene} scene
 * @param {Seat | undefined} seat
 * @param {boolean} isYou
 */
function playerOf(player, scene, seat, isYou) {
  const isOwn = player.seat === scene.seat;
  const passes = msg("{n} pass", "{n} passes", { n: player.passes });
  const held = {
    class: "held",
    role: "img",
    "aria-label": msg("Cards in hand: {n}", { n: player.cards_left }),
  };
  return el(
    "span",
    { class: `player${player.is_to_move ? " to-move" : ""}`, "data-seat": player.seat },
    el("bdi", { class: "name one-line" }, player.name),
    isYou && !player.is_called_you && el("span", { class: "you" }, msg("(you)")),
    player.is_to_move && el("span", { class: "unseen" }, msg("to move")),
    !isOwn && el("span", held, player.cards_left),
    player.is_dealer &&
      el("span", { class: "badge" }, msg("Dealer", { context: "badge of a player" })),
    player.passes > 0 && el("span", { class: "badge" }, passes),
    seat?.is_named_bot &&
      el("span", { class: "badge" }, msg("Bot", { context: "badge of a player" })),
    seat?.is_away && el("span", { class: "badge" }, msg("Away", { context: "badge of a player" })),
  );
}

/**
 * @param {Pile | string} pile Or only its kind, while it is empty
 * @returns {HTMLElement}
 */
function pileOf(pile) {
  if (typeof pile === "string")
    return el("div", { class: "no-pile", "aria-hidden": "true" }, kindName(pile));
  const about = listed([countOf(pile), pile.note].filter(Boolean));
  const element = el(
    "div",
    { class: "pile", role: "group", "aria-label": about, title: about },
    // A card that lies in another pile may count here too.
    pile.cards.length === 0 && pileOf(pile.kind),
    el(
      "div",
      { class: "fanned" },
      pile.cards.map((id) => el("span", {}, face(id))),
    ),
    el(
      "span",
      { class: "count", "aria-hidden": "true" },
      el("span", { class: "kind-name" }, `${kindName(pile.kind)} `),
      pile.count,
      pile.note && "*",
    ),
  );
  element.style.setProperty("--cards", String(pile.cards.length));
  return element;
}

/** @param {Pile} pile */
function countOf({ kind, count }) {
  return msg("{kind} {n}", { context: "a pile of captures", kind: kindName(kind), n: count });
}

/** @param {Count} count */
export function counterOf(count) {
  return el("span", { class: "chip" }, `${count.title} `, el("b", {}, count.value));
}

/** @param {Declared} declared */
function declaredOf({ title, points }) {
  return el("span", { class: "chip made" }, `${title} `, el("b", {}, `= ${points}`));
}

/**
 * The cards that are known to be in the others' hands.
 * @param {Player[]} players
 * @param {Scene} scene
 */
function shownOf(players, scene) {
  return players
    .filter(({ shown, seat }) => shown.length && seat !== scene.seat)
    .map(({ name, shown }) =>
      el(
        "span",
        { class: "chip" },
        msg("{name} shows", { context: "before some cards", name }),
        shown.map((id) => picture(id)),
      ),
    );
}

/** @param {Progress} yaku */
function nearOf(yaku) {
  const missing = !yaku.value && yaku.missing.length <= MOST_MISSING && missingCards(yaku);
  const words = el("span", {}, `${yaku.title} `, el("b", {}, yaku.standing));
  return el("span", { class: `chip${yaku.value ? " made" : ""}` }, words, missing);
}

/** @param {Progress} yaku */
function missingCards(yaku) {
  const cards = DECK.filter(({ place }) => yaku.missing.includes(place));
  const pictures = cards.map((card) => picture(card.id, msg("lacks {card}", { card: card.title })));
  const word = el(
    "small",
    { "aria-hidden": "true" },
    msg("wants", { context: "before the cards that a yaku lacks" }),
  );
  return cards.length > 0 && el("span", { class: "wanted" }, word, pictures);
}

/**
 * A side in detail, for a dialog: every capture, and every yaku that can still be made.
 * @param {SideView} side
 * @param {Scene} scene
 */
export function sideInFull(side, scene) {
  const players = scene.players.filter((player) => side.seats.includes(player.seat));
  const declared = players
    .flatMap((player) => player.declared)
    .map((one) =>
      el("div", {}, el("p", {}, declaredOf(one), " ", secondName(one.japanese)), spread(one.cards)),
    );
  const piles = side.piles.map((pile) =>
    el("div", {}, el("p", {}, el("b", {}, countOf(pile)), " ", pile.note), spread(pile.cards)),
  );
  const yaku = side.yaku.map((one) =>
    el(
      "li",
      {},
      el(
        "p",
        {},
        el("span", { class: "worth" }, one.worth),
        ` ${one.title} `,
        secondName(one.japanese),
        " ",
        el("b", {}, one.standing),
      ),
      one.held_back.length > 0 && el("p", { class: "soft" }, drawSpans(one.held_back)),
      missingCards(one),
    ),
  );
  return el(
    "section",
    { class: "in-full" },
    el("h3", {}, side.name),
    side.handicap !== "" && el("p", {}, side.handicap),
    el("p", {}, side.counters.map(counterOf), shownOf(players, scene)),
    declared.length > 0 && el("div", { class: "captures" }, declared),
    piles.length ? el("div", { class: "captures" }, piles) : el("p", {}, msg("No captures yet.")),
    el("p", { class: "soft" }, msg("Yaku that can still be made, with the cards that they lack:")),
    el("ul", {}, yaku),
  );
}
