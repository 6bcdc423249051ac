// The dialogs and buttons that change a scorebook's matches, seats and names.

import { button, el, fill, openDialog, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { RulesPicker } from "../common/rules-picker.js";
import { quietButton } from "./controls.js";
import { isPlain } from "./format.js";
import { Seats } from "./seats.js";
import { TermsForm } from "./terms.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Book, Match } from "./types.js" */

/** @type {Record<"matches" | "players" | "terms" | "end" | "remove" | "rescore" | "name" | "rename", string>} */
const links = pageData().links;
const SAVE = msg("Save", { context: "scorebook" });

/**
 * What can be done to the match that the page is on.
 * @param {Book} book
 * @param {Match} match
 */
export function matchActions(book, match) {
  const seen = seenIn(book, match);
  const setEnded = (/** @type {boolean} */ ended) => request(links.end, { ...seen, ended });
  const ending = msg("The highest total wins it. You can reopen it later.");
  const end = () =>
    ask(
      msg("End the match early"),
      msg("End it", { context: "a match" }),
      [el("p", {}, ending)],
      () => setEnded(true),
    );
  const remove = () => request(links.remove, seen).catch(tellRefusal);
  const isOpen = !book.lock;
  const hasRoom = !book.form?.seating.teams && match.players.length < pageData().most_people;
  const mayJoin = isOpen && hasRoom && !match.is_over && !isPlain(match);
  return el(
    "div",
    { class: "row more" },
    isOpen && quietButton(msg("Change the names or the first dealer"), () => reseat(book, match)),
    mayJoin && quietButton(msg("Someone has joined"), () => reseat(book, match).add()),
    isOpen && isPlain(match) && termsButton(book, match),
    isOpen && !match.is_over && book.deals !== 0 && quietButton(msg("End the match early"), end),
    match.ended && quietButton(msg("Reopen the match"), () => setEnded(false).catch(tellRefusal)),
    book.deals === 0 &&
      book.matches.length > 1 &&
      quietButton(msg("Remove this empty match"), remove),
  );
}

/**
 * @param {Book} book
 * @param {Match} match
 */
export function termsButton(book, match) {
  const title = msg("Money and handicaps");
  return quietButton(title, () => {
    const terms = new TermsForm(match.terms, () => match.players);
    const words = msg("These hold for the whole match, and its rounds so far are counted again.");
    const parts = [terms.element, book.deals !== 0 && el("p", { class: "soft" }, words)];
    const send = () => request(links.terms, { ...seenIn(book, match), terms: terms.value });
    ask(title, SAVE, parts, send, (error) => terms.tell(error));
  });
}

/**
 * @param {Book} book
 * @param {Match} match
 */
export function rescore(book, match) {
  const words = el(
    "p",
    {},
    msg(
      "Its saved points will be replaced by those that today's rules give. This cannot be undone.",
    ),
  );
  ask(msg("Score it again"), msg("Replace the points"), [words], () =>
    request(links.rescore, seenIn(book, match)),
  );
}

/**
 * @param {Book} book
 * @param {(match: number) => void} turnTo
 */
export function startMatch(book, turnTo) {
  const seats = seatsOf(book, { players: book.matches[book.match]?.players ?? [], dealer: 0 });
  const same = book.form
    ? msg("The rules are those of match {number}: {rules}.", {
        number: book.match + 1,
        rules: book.form.title,
      })
    : msg("These rules lack a plugin, so the host must choose others.");
  const rules = el("div", {}, el("p", {}, same));
  /** @type {RulesPicker | null} */
  let picker = null;
  const choose = () => {
    picker = new RulesPicker(pageData().variant, (seating) => seating && seats.show(seating));
    fill(rules, picker.element);
  };
  if (pageData().is_owner && book.form) rules.append(button(msg("Choose other rules"), choose));
  else if (pageData().is_owner) choose();
  const keeps = el(
    "p",
    { class: "soft" },
    msg("A match keeps the rules and players that it began with."),
  );
  ask(msg("New match"), msg("Start the match"), [rules, seats.element, keeps], async () => {
    const asked = { count: book.matches.length, like: book.match, rules: picker?.choice ?? null };
    turnTo((await request(links.matches, { ...asked, ...seats.value })).match);
  });
}

/** @param {Book} book */
export function renameBook(book) {
  const name = nameField(msg("The scorebook's name"), book.name);
  ask(msg("Rename the scorebook"), SAVE, [name.row], () =>
    request(links.name, { name: name.field.value }),
  );
}

/** @param {Book} book */
export function renamePlayer(book) {
  const options = book.standings.map(({ player }) => el("option", { value: player }, player));
  const old = el("select", { "aria-label": msg("Player", { context: "scorebook" }) }, options);
  const name = nameField(msg("New name"), "");
  name.field.required = true;
  const words = msg(
    "It changes in every match. Give another player's name to count the two as one.",
  );
  const parts = [el("div", { class: "field" }, old), name.row, el("p", { class: "soft" }, words)];
  ask(msg("Rename a player"), SAVE, parts, () =>
    request(links.rename, { old: old.value, new: name.field.value }),
  );
}

/**
 * @param {Book} book
 * @param {Match} match
 */
function reseat(book, match) {
  const seats = seatsOf(book, match, match.players.length);
  const words = msg(
    "This corrects the whole match: its rounds stay with their seats. For other players or rules, start a new match.",
  );
  ask(
    msg("Players", { context: "scorebook" }),
    SAVE,
    [seats.element, el("p", { class: "soft" }, words)],
    () => request(links.players, { ...seenIn(book, match), ...seats.value }),
  );
  return seats;
}

/**
 * The server refuses a change to a match that is no longer as this says.
 * @param {Book} book
 * @param {Match} match
 */
function seenIn(book, match) {
  return { match: book.match, seated: match.players };
}

/**
 * @param {Book} book
 * @param {Seats["value"]} first
 * @param {number} fixed How many of them must stay
 */
function seatsOf(book, first, fixed = 0) {
  const seats = new Seats(book.standings.map((standing) => standing.player));
  [seats.value, seats.fixed] = [first, fixed];
  if (!book.form) return seats;
  seats.show(book.form.seating);
  seats.setPeople(first.players.length);
  return seats;
}

/**
 * @param {string} label
 * @param {string} value
 */
function nameField(label, value) {
  const field = el("input", { value, maxlength: pageData().name_length, autocomplete: "off" });
  return { field, row: el("label", { class: "field caption" }, label, field) };
}

/**
 * @param {string} title
 * @param {string} action
 * @param {Child[]} parts
 * @param {() => Promise<unknown>} send
 * @param {(error: unknown) => void} tell
 */
function ask(title, action, parts, send, tell = tellRefusal) {
  const { dialog, body } = openDialog(title);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send().then(() => dialog.close(), tell);
  };
  const submit = el("button", { class: "button primary wide" }, action);
  fill(body, el("form", { onsubmit }, parts, submit));
}
