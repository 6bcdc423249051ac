// The match that the page is on: its totals, what comes next, and its rounds.

import { DECK, picture } from "../common/cards.js";
import { button, el } from "../common/dom.js";
import { listed, msg, msgNodes, paragraph } from "../common/messages.js";
import { otherEndings } from "./endings.js";
import { changesInWords, labelled, matchTitle, plain, signed } from "./format.js";

/** @import { Book, BuyIn, Count, Form, Line, Match } from "./types.js" */
/** @typedef {(ending: string, buyIns: BuyIn[]) => void} Enter */

/** More sides than this do not fit side by side on a phone. */
const MOST_COLUMNS = 4;

/**
 * @param {Book} book
 * @param {Match} match
 */
export function board(book, match) {
  const { upcoming } = match;
  const asSaved = match.is_locked ? msg("This match is locked") : msg("The points as saved");
  const halt = match.verdict || (book.lock ? asSaved : msg("A round needs correcting"));
  const kicker = [matchTitle(book.match), book.form?.title].filter(Boolean).join(" · ");
  const card = DECK.find((one) => one.month === upcoming?.month);
  const heading = el(
    "div",
    {},
    el("p", { class: "kicker one-line" }, kicker),
    el("h2", {}, upcoming?.title ?? halt),
    counts(upcoming?.counters ?? []),
  );
  const sides = match.sides.map(({ name, seats, total, counters, money, notes }) => {
    const dealer = upcoming && seats.includes(upcoming.dealer) && match.players[upcoming.dealer];
    const hasWon = seats.some((seat) => match.winners.includes(seat));
    const deals =
      dealer &&
      (seats.length > 1
        ? msg("{who} deals", { context: "a badge", who: dealer })
        : msg("Deals", { context: "a badge" }));
    const mark = hasWon ? msg("Winner", { context: "a badge" }) : deals;
    return el(
      "li",
      {},
      el("span", { class: "name" }, name),
      el(
        "span",
        { class: "sums" },
        el("b", { class: "total" }, plain(total)),
        money && el("span", { class: "cash" }, money),
      ),
      el("span", {}, mark && el("span", { class: hasWon ? "mark won" : "mark" }, mark)),
      el(
        "div",
        {},
        counts(counters),
        notes.map((note) => el("small", {}, note)),
      ),
    );
  });
  const list = el("ul", { class: sides.length > MOST_COLUMNS && "many" }, sides);
  return [el("header", {}, card && picture(card.id, ""), heading), list];
}

/** @param {Count[]} counters */
function counts(counters) {
  const words = counters.map(({ title, value }) => `${title} ${value}`).join(" · ");
  return words ? el("p", {}, words) : null;
}

/**
 * @param {Book} book
 * @param {Match} match
 * @param {{enter: Enter, correct: (place: number) => void, turnTo: (match: number) => void, startMatch: () => void}} follow
 */
export function nextStep(book, match, follow) {
  const wide = { class: "button primary wide", "data-key": "next" };
  const { form } = book;
  const last = book.matches.length - 1;
  const toLast = button(
    msg("Go to match {number}", { number: last + 1 }),
    () => follow.turnTo(last),
    wide,
  );
  if (match.is_over) {
    if (last === book.match || book.matches[last]?.is_over) {
      return button(msg("Start the next match"), follow.startMatch, wide);
    }
    return toLast;
  }
  if (!form) {
    return [
      el("p", { class: "soft" }, msg("These rules are not ready. A plugin may be slow, or stuck.")),
      button(msg("Start another match"), follow.startMatch, wide),
    ];
  }
  if (!match.upcoming) {
    const place = book.lines.findIndex((line) => line.problem);
    const { title, problem, fault } = /** @type {Line} */ (book.lines[place]);
    const words = msg(
      "{title}, is no longer possible: {problem}. It and any later rounds are kept, and will count again once it is put right.",
      { title, problem },
    );
    return [
      el("p", { class: "problem" }, paragraph(words, fault)),
      button(msg("Correct that round"), () => follow.correct(place), wide),
    ];
  }
  if (book.match === last) return waysToEnd(form, match, follow.enter);
  const summary = el(
    "summary",
    {},
    msg("Add a round to match {number} all the same", { number: book.match + 1 }),
  );
  return [
    el(
      "p",
      { class: "problem" },
      msg("Match {number} has been started since this one.", { number: last + 1 }),
    ),
    toLast,
    el("details", {}, summary, waysToEnd(form, match, follow.enter)),
  ];
}

/**
 * @param {Form} form
 * @param {Match} match
 * @param {Enter} begin
 */
function waysToEnd(form, match, begin) {
  const { start = {}, notes = [], buy_ins = [] } = match.upcoming ?? {};
  const boxes = buy_ins.map(() => el("input", { type: "checkbox" }));
  const enter = (/** @type {string} */ ending) => {
    const taken = buy_ins.filter((_, place) => boxes[place]?.checked);
    begin(
      ending,
      taken.map(({ player, points }) => ({ player, points })),
    );
  };
  const before = [
    ...notes.map((note) => el("p", {}, note)),
    ...buy_ins.map(({ label }, place) => el("label", { class: "option" }, boxes[place], label)),
  ];
  // Those who are likely to have played come first, and anyone else is one tap away all the same.
  const people = [...match.players.keys()];
  const likely = start.playing ?? people;
  const winners = (/** @type {number[]} */ some, /** @type {string} */ kind) => {
    const buttons = some.map((winner) =>
      button(el("span", { class: "name" }, match.players[winner]), () => enter(String(winner)), {
        class: `button ${kind}`,
        "data-key": `winner-${winner}`,
      }),
    );
    return some.length > 0 && el("div", { class: `winners ${kind} of-${some.length}` }, buttons);
  };
  const others = otherEndings(form)
    .filter(([ending]) => form.has_stops || ending !== "exhausted")
    .map(([ending, words, examples]) => {
      const more = examples && el("small", { class: "soft" }, examples);
      return button([words, more], () => enter(ending), { "data-key": ending });
    });
  if (!form.has_stops) {
    const wide = { class: "button primary wide", "data-key": "next" };
    const cards = button(msg("Enter the captured cards"), () => enter("exhausted"), wide);
    return [...before, cards, el("div", { class: "other-endings" }, others)];
  }
  return [
    ...before,
    el(
      "h3",
      {},
      form.seating.teams ? msg("Who stopped, and won for their team?") : msg("Who won the round?"),
    ),
    winners(likely, "primary"),
    winners(
      people.filter((one) => !likely.includes(one)),
      "unlikely",
    ),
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
  const rows = book.lines.flatMap((line, place) => {
    const { outcome } = line;
    const round = outcome && !outcome.result.void ? outcome.result.round : "–";
    const words = outcome
      ? line.summary
      : msg("Not counted: {problem}.", { problem: line.problem });
    const action = line.title
      ? msg("Correct {round}: ", { round: line.title })
      : msg("Correct this round: ");
    const open = button([el("span", { class: "unseen" }, action), words], () => correct(place), {
      class: "open-line stretched",
      "data-key": `line-${place}`,
    });
    const dealer = outcome && match.players[outcome.result.dealer];
    const kind = outcome ? outcome.result.void && "void" : "uncounted";
    const points = pointsOf(match, outcome?.result.payments, outcome?.result.totals, line.money);
    const played = listed(line.playing.map((person) => match.players[person] ?? ""));
    const about = [
      dealer && msg("Dealer: {who}", { who: dealer }),
      played && labelled(msg("Played", { context: "who did" }), played),
    ];
    const row = el(
      "tr",
      { class: isNews && place === book.lines.length - 1 ? `${kind || ""} fresh` : kind },
      el("th", { scope: "row" }, round),
      el(
        "td",
        { class: "how" },
        open,
        dealer &&
          el(
            "small",
            { class: played ? "soft" : "soft one-line" },
            about.filter(Boolean).join(" · "),
          ),
        isListed(match) && points,
        line.extras.map((words) => el("small", { class: "soft" }, words)),
      ),
      !isListed(match) && points,
    );
    return line.difference
      ? [differenceRow(match, line.difference, () => correct(place)), row]
      : row;
  });
  const hint = el("span", { class: "soft" }, msg("(tap to correct)"));
  return ledgerTable(match, msgNodes("Round {hint}", { hint }), rows);
}

/**
 * @param {Match} match
 * @param {NonNullable<Line["difference"]>} difference
 * @param {() => void} open
 */
function differenceRow(match, { points, problem }, open) {
  const words = points
    ? msg("Counted as saved. Today's rules give: {points}.", {
        points: changesInWords(match, points),
      })
    : msg("Counted as saved. Today's rules refuse it: {problem}.", { problem });
  const offer = button(points ? msg("Score it again…") : msg("Correct it…"), open, {
    class: "button quiet soft",
  });
  const cell = el("td", { colspan: columnsOf(match).length + 2 }, words, " ", offer);
  return el("tr", { class: "difference" }, cell);
}

/**
 * @param {Match} match
 * @param {(Node | string | number)[]} heading Of all that comes before the points
 * @param {HTMLTableRowElement[]} rows From the earliest
 */
export function ledgerTable(match, heading, rows) {
  const sides = columnsOf(match);
  const span = (rows.at(-1)?.cells.length ?? 0) - sides.length;
  const columns = [
    span > 1 && el("col", { class: "number" }),
    el("col"),
    ...sides.map(() => el("col", { class: "points" })),
  ];
  const names = sides.map(({ name }) =>
    el("th", { scope: "col" }, el("span", { class: "name", title: name }, name)),
  );
  return el(
    "table",
    { class: `tally ledger of-${sides.length}` },
    el("colgroup", {}, columns),
    el("thead", {}, el("tr", {}, el("th", { scope: "col", colspan: span }, heading), names)),
    el("tbody", {}, rows.reverse()),
  );
}

/**
 * Whether each round lists its points under it, since a column for each side would be too narrow.
 * @param {Match} match
 */
export function isListed({ sides, price }) {
  return sides.length > MOST_COLUMNS || (price !== "" && sides.length > 2);
}

/** @param {Match} match */
function columnsOf(match) {
  return isListed(match) ? [] : match.sides;
}

/**
 * A round's points: a cell for each side, or else one list of those whose totals changed.
 * @param {Match} match
 * @param {number[]} points By person, as are the others
 * @param {number[]} totals After the round
 * @param {string[]} money
 */
export function pointsOf(match, points = [], totals = [], money = []) {
  const parts = match.sides.map(({ name, seats: [seat = 0] }) => {
    const change = points[seat];
    if (!change) return isListed(match) ? null : el("td", { class: "soft" }, "–");
    // Translators: A screen reader says it between a round's points and the new total.
    const making = el("span", { class: "unseen" }, msg(", making "));
    const sums = [
      el("span", { class: change > 0 ? "gain" : "loss" }, signed(change)),
      el("small", { class: "soft making" }, making, plain(totals[seat] ?? 0)),
      money[seat] && el("small", { class: "cash" }, money[seat]),
    ];
    if (!isListed(match)) return el("td", {}, sums);
    return el("li", {}, el("span", { class: "name" }, name), sums);
  });
  return isListed(match) ? [el("ul", { class: "shares" }, parts)] : parts;
}
