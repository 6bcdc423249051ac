// One scorebook, kept up to date over its socket.

import { setEleventhMonth } from "../common/cards.js";
import { Connection } from "../common/connection.js";
import { button, byId, el, fill, notify, openDialog, pageData } from "../common/dom.js";
import { invitationCard } from "../common/invitation.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import {
  matchActions,
  renameBook,
  renamePlayer,
  rescore,
  startMatch,
  termsButton,
} from "./actions.js";
import { firstEntry } from "./endings.js";
import { EntryDialog } from "./entry.js";
import { isPlain } from "./format.js";
import { differenceNotice, lockNotice, savedLedger } from "./locked.js";
import { board, ledger, nextStep } from "./match.js";
import { redraw } from "./redraw.js";
import { SettleUpDialog } from "./settling.js";
import { matchList, standingsTable } from "./standings.js";
import { loadUnsaved, storeUnsaved } from "./unsaved.js";

/** @import { Kind, Unsaved } from "./unsaved.js" */
/** @import { Book, Entry, Match, Seen } from "./types.js" */

/** @type {Record<"socket" | "rules" | "invitation", string>} */
const links = pageData().links;
const OPEN = msg(
  "Give this link to the other players. They can see the scores as they change, and enter or correct rounds. It opens this scorebook and nothing else.",
);
const CLOSED = msg("This scorebook is not shared. Its old link no longer works.");
const trouble = byId("trouble");
/** @type {Book | null} */
let book = null;
/** @type {EntryDialog | null} */
let entering = null;
/** @type {HTMLElement | null} */
let sharing = null;
/** @type {SettleUpDialog | null} */
let settling = null;
/** @type {{match: number, entry: Entry} | null} An entry on its way to another match */
let moving = null;
/** The JSON that the match was last drawn from. A needless redraw could swallow a tap. */
let drawn = "";
let hasResumed = false;
/** @type {Kind[]} */
const KINDS = ["round", "correction"];

const connection = new Connection(() => links.socket, {
  state(state) {
    if (state === "open") connection.send("show", { match: matchInAddress() });
    if (state === "lost") fill(trouble, msg("The connection is lost. Trying again…"));
  },
  message(message) {
    if (message.book) show(message.book);
    if (message.refused) notify(message.refused);
    if (message.closed) {
      document.querySelector("dialog")?.close();
      byId("book").hidden = true;
      fill(trouble, message.closed);
    }
  },
});

function matchInAddress() {
  const number = /^#match-([1-9]\d{0,4})$/.exec(location.hash)?.[1];
  return number ? Number(number) - 1 : null;
}

/** @param {number} match */
function turnTo(match) {
  connection.send("show", { match });
  window.scrollTo({ top: 0 });
}

/** @param {Book} latest */
function show(latest) {
  const before = book;
  const isSameMatch = before?.match === latest.match;
  const isNews = isSameMatch && !before.lock && before.lines.length < latest.lines.length;
  book = latest;
  if (book.form) setEleventhMonth(book.form.eleventh_month);
  const match = book.matches[book.match];
  history.replaceState(null, "", `#match-${book.match + 1}`);
  const name = book.name || msg("Scorebook");
  byId("title").textContent = name;
  document.title = `${name} - koikoi`;
  fill(trouble);
  byId("book").hidden = false;
  byId("board").hidden = !match;
  if (match) showMatch(book, match, isNews);
  const sheet = new URL(links.rules, location.href);
  sheet.searchParams.set("match", String(book.match));
  byId("rule-sheet", HTMLAnchorElement).href = sheet.href;
  redraw(byId("standings"), standingsTable(book));
  redraw(byId("matches"), matchList(book, turnTo));
  if (isNews) byId("news").textContent = book.lines.at(-1)?.outcome?.headline ?? "";
  entering?.setBook(book);
  settling?.setBook(book);
  showInvitation();
  showUnsaved();
  if (!entering) resume(book);
  // Whoever was following the latest match goes on to a new one, or their rounds would miss it.
  const count = book.matches.length;
  const wasLatest = isSameMatch && before.match === before.matches.length - 1;
  if (wasLatest && before.matches.length < count && !match?.is_over && !entering) {
    byId("news").textContent = msg("Match {number} has been started.", { number: count });
    turnTo(count - 1);
  }
}

/**
 * @param {Book} shown
 * @param {Match} match
 * @param {boolean} isNews
 */
function showMatch(shown, match, isNews) {
  const { lock, lines, form, matches } = shown;
  const inputs = [shown.match, match, lock, lines, form, matches.length, matches.at(-1)?.is_over];
  if (drawn === JSON.stringify(inputs)) return;
  drawn = JSON.stringify(inputs);
  const follow = { enter, correct, turnTo, startMatch: () => book && startMatch(book, turnTo) };
  fill(byId("board"), board(shown, match));
  fill(
    byId("next"),
    lock ? lockNotice(lock, match, follow.startMatch) : nextStep(shown, match, follow),
  );
  const hasRounds = Boolean(lines.length || lock || matches.length > 1);
  const settle = button(msg("Settle up"), settleUp, { "data-key": "settle", disabled: !hasRounds });
  const terms = el(
    "p",
    {},
    match.price && el("span", {}, match.price),
    !lock && termsButton(shown, match),
  );
  fill(byId("money"), isPlain(match) ? [] : [terms, settle]);
  fill(
    byId("ledger"),
    differenceNotice(shown, match, () => rescore(shown, match)),
    lock ? savedLedger(lock, match) : ledger(shown, match, correct, isNews),
    matchActions(shown, match),
  );
}

function settleUp() {
  settling = new SettleUpDialog();
  if (book) settling.setBook(book);
}

function showUnsaved() {
  const offers = KINDS.map((kind) => {
    const unsaved = () => book && loadUnsaved(kind, book);
    const discard = () => {
      storeUnsaved(kind, null);
      showUnsaved();
    };
    const words =
      kind === "round" ? msg("Go on with your unsaved round") : msg("Go on with your correction");
    const goOn = button(words, () => open(unsaved()));
    const quiet = { class: "button quiet soft" };
    return (
      unsaved() &&
      el(
        "div",
        { class: "split" },
        goOn,
        button(msg("Discard", { context: "scorebook" }), discard, quiet),
      )
    );
  });
  redraw(byId("unsaved"), entering ? [] : offers);
}

/**
 * Open the entry that a reload interrupted, or that is on its way from another match.
 * @param {Book} shown
 */
function resume(shown) {
  if (moving?.match === shown.match && shown.form && !shown.lock) {
    open({ seen: seenAt(shown, shown.lines.length, null), entry: moving.entry, isOpen: true });
    moving = null;
  } else if (!hasResumed && shown.form && !shown.lock) {
    open(KINDS.map((kind) => loadUnsaved(kind, shown)).find((unsaved) => unsaved?.isOpen) ?? null);
    hasResumed = true;
  }
}

/** @param {Unsaved | null} unsaved */
function open(unsaved) {
  if (!book?.form || !unsaved) return;
  const dialog = new EntryDialog(book, unsaved, {
    closed() {
      if (entering === dialog) entering = null;
      showUnsaved();
    },
    moveTo(match, entry) {
      moving = { match, entry };
      turnTo(match);
    },
  });
  entering = dialog;
}

/**
 * @param {Book} shown
 * @param {number} place
 * @param {Entry | null} old
 * @returns {Seen}
 */
function seenAt({ match, matches, lines }, place, old) {
  const seated = matches[match]?.players ?? [];
  return { match, matches: matches.length, seated, place, count: lines.length, old };
}

/** @type {import("./match.js").Enter} */
function enter(ending, buy_ins) {
  const match = book?.matches[book.match];
  if (!book?.form || !match) return;
  const [seen, unsaved] = [seenAt(book, book.lines.length, null), loadUnsaved("round", book)];
  const isThisRound = JSON.stringify(unsaved?.seen) === JSON.stringify(seen);
  const table = {
    ...structuredClone(match.upcoming?.start),
    ...(buy_ins.length > 0 && { buy_ins }),
  };
  if (isThisRound && unsaved && buy_ins.length > 0) unsaved.entry.buy_ins = buy_ins;
  open(isThisRound ? unsaved : { seen, entry: firstEntry(book.form, match, ending, table) });
  if (isThisRound) entering?.setEnding(ending);
}

/** @param {number} place */
function correct(place) {
  const old = book?.lines[place]?.entry;
  if (!book || !old) return;
  const [seen, unsaved] = [seenAt(book, place, old), loadUnsaved("correction", book)];
  // Saving it again says that its fixed score is right for the counters as they now stand.
  const entry = { winner: null, ...structuredClone(old), priced_with: undefined };
  open(JSON.stringify(unsaved?.seen) === JSON.stringify(seen) ? unsaved : { seen, entry });
}

/** @param {boolean} is_open */
function setInvitation(is_open) {
  request(links.invitation, { is_open }).catch(tellRefusal);
}

function showInvitation() {
  if (!sharing?.isConnected) return;
  const invitation = book?.invitation;
  const key = { "data-key": "invite" };
  fill(
    sharing,
    el("p", {}, invitation ? OPEN : CLOSED),
    invitation && invitationCard(invitation, msg("this scorebook")),
    invitation
      ? button(msg("Stop sharing"), () => setInvitation(false), key)
      : button(msg("Share with a new link"), () => setInvitation(true), key),
  );
}

byId("new-match").addEventListener("click", () => book && startMatch(book, turnTo));
byId("rename-book").addEventListener("click", () => book && renameBook(book));
byId("rename-player").addEventListener("click", () => book && renamePlayer(book));
document.getElementById("share")?.addEventListener("click", () => {
  sharing = openDialog(msg("Share")).body;
  setInvitation(true);
});
