// The match that the page is on: its totals, what comes next, and its rounds.

import { DECK, picture } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { firstEntry, otherEndings } from "./endings.js";
import { asSentence, plain, signed } from "./words.js";

/** @import { Book, Count, Entry, Line, Match } from "./types.js" */

/**
 * @param {Book} book
 * @param {Match} match
 */
export function board(book, match) {
  const { upcoming } = match;
  const halt =
    match.verdict || (match.is_locked ? "This match is locked" : "A round needs correcting");
  const kicker = [`Match ${book.match + 1}`, book.form?.title].filter(Boolean).join(" · ");
  const card = DECK.find((one) => one.month === upcoming?.month);
  const heading = el(
    "div",
    {},
    el("p", { class: "kicker" }, kicker),
    el("h2", {}, upcoming?.title ?? halt),
    counts(upcoming?.counters ?? []),
  );
  const sides = match.sides.map(({ name, seats, total, counters }) => {
    const dealer = upcoming && seats.includes(upcoming.dealer) && match.players[upcoming.dealer];
    const hasWon = seats.some((seat) => match.winners.includes(seat));
    const mark = hasWon ? "Winner" : dealer && (seats.length > 1 ? `${dealer} deals` : "Deals");
    return el(
      "li",
      {},
      el("span", { class: "name" }, name),
      el("b", { class: "total" }, plain(total)),
      el("span", {}, mark && el("span", { class: hasWon ? "mark won" : "mark" }, mark)),
      counts(counters),
    );
  });
  return [el("header", {}, card && picture(card.id, ""), heading), el("ul", {}, sides)];
}

/** @param {Count[]} counters */
function counts(counters) {
  const words = counters.map(({ title, value }) => `${title} ${value}`).join(" · ");
  return words ? el("p", {}, words) : null;
}

/**
 * @param {Book} book
 * @param {Match} match
 * @param {{enter: (entry: Entry) => void, correct: (place: number) => void, turnTo: (match: number) => void, startMatch: () => void}} follow
 */
export function nextStep(book, match, follow) {
  const wide = { class: "button primary wide", "data-key": "next" };
  const { form } = book;
  if (match.is_over || !form) {
    const last = book.matches.length - 1;
    if (last === book.match || book.matches[last]?.is_over) {
      return button("Start the next match", follow.startMatch, wide);
    }
    return button(`Go to match ${last + 1}`, () => follow.turnTo(last), wide);
  }
  if (!match.upcoming) {
    const place = book.lines.findIndex((line) => line.problem);
    const { title, problem, fault } = /** @type {Line} */ (book.lines[place]);
    const words = `${title}, is no longer possible: ${problem}. It and any later rounds are kept, and will count again once it is put right.`;
    return [
      el("p", { class: "problem" }, words, fault && ` ${fault}`),
      button("Correct that round", () => follow.correct(place), wide),
    ];
  }
  const winners = match.players.map((name, winner) =>
    button(el("span", { class: "name" }, name), () => follow.enter({ ending: "stop", winner }), {
      class: "button primary",
      "data-key": `winner-${winner}`,
    }),
  );
  const start = (/** @type {Entry["ending"]} */ ending) => () =>
    follow.enter(firstEntry(form, match, ending));
  const others = otherEndings(form)
    .filter(([ending]) => form.has_stops || ending !== "exhausted")
    .map(([ending, words]) => button(words, start(ending), { "data-key": ending }));
  if (!form.has_stops) {
    const enter = button("Enter the captured cards", start("exhausted"), wide);
    return [enter, el("div", { class: "other-endings" }, others)];
  }
  return [
    el(
      "h3",
      {},
      form.seating.teams ? "Who stopped, and won for their team?" : "Who won the round?",
    ),
    el("div", { class: `winners of-${winners.length}` }, winners),
    el("div", { class: "other-endings" }, others),
  ];
}

/**
 * The latest round comes first, beside the totals that it made.
 * @param {Book} book
 * @param {Match} match
 * @param {(place: number) => void} correct
 * @param {boolean} isNews Whether the last line has just been added
 */
export function ledger(book, match, correct, isNews) {
  if (book.lines.length === 0) return null;
  const rows = book.lines.map((line, place) => {
    const { outcome } = line;
    const round = outcome && !outcome.result.void ? outcome.result.round : "–";
    const words = outcome ? line.summary : asSentence(`Not counted: ${line.problem}`, []);
    const open = button(
      [el("span", { class: "unseen" }, `Correct ${line.title || "this round"}: `), words],
      () => correct(place),
      { class: "open-line", "data-key": `line-${place}` },
    );
    const kind = outcome ? outcome.result.void && "void" : "uncounted";
    return el(
      "tr",
      { class: isNews && place === book.lines.length - 1 ? `${kind || ""} fresh` : kind },
      el("th", { scope: "row" }, round),
      el("td", { class: "how" }, open),
      match.sides.map(({ seats: [seat = 0] }) =>
        pointsCell(outcome?.result.payments[seat], outcome?.result.totals[seat]),
      ),
    );
  });
  const heads = nameHeads(match);
  const first = el("th", { scope: "col", colspan: 2 }, "Round ");
  first.append(el("span", { class: "soft" }, "(tap to correct)"));
  return el(
    "table",
    { class: "tally ledger" },
    el("thead", {}, el("tr", {}, first, heads)),
    el("tbody", {}, rows.reverse()),
  );
}

/** @param {Match} match */
export function nameHeads({ sides }) {
  return sides.map(({ name }) => el("th", { scope: "col" }, el("span", { class: "name" }, name)));
}

/**
 * @param {number} [points]
 * @param {number} [making] The total after them
 */
export function pointsCell(points, making = 0) {
  if (!points) return el("td", { class: "soft" }, "–");
  const total = el("small", { class: "soft" }, plain(making));
  total.prepend(el("span", { class: "unseen" }, ", making "));
  return el("td", {}, el("span", { class: points > 0 ? "gain" : "loss" }, signed(points)), total);
}
