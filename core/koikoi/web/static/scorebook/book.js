// One scorebook, kept up to date over its socket.

import { button, byId, el, fill, notify, openDialog, pageData } from "../common/dom.js";
import { Line } from "../common/line.js";
import { request, tellRefusal } from "../common/requests.js";
import { invitationCard } from "../common/sharing.js";
import { EntryDialog } from "./entry.js";
import { matchList, standingsTable } from "./group.js";
import { lockNotice, savedLedger } from "./locked.js";
import { matchActions, renameBook, renamePlayer, rescore, startMatch } from "./managing.js";
import { board, ledger, nextStep } from "./match.js";

/** @import { Book, Entry } from "./types.js" */

/** @type {Record<"socket" | "rules" | "invitation", string>} */
const links = pageData().links;
const OPEN =
  "Give this link to the other players. They can see the scores as they change, and enter or " +
  "correct rounds. It opens this scorebook and nothing else.";
const CLOSED = "This scorebook is not shared. Its old link no longer works.";
/** @type {Book | null} */
let book = null;
/** @type {EntryDialog | null} */
let entering = null;
/** @type {HTMLElement | null} */
let sharing = null;

const line = new Line(() => links.socket, {
  state(state) {
    if (state === "open") line.send("show", { match: matchInAddress() });
    if (state === "lost") tellTrouble("The connection is lost. Trying again…");
  },
  message(message) {
    if (message.book) show(message.book);
    if (message.refused) notify(message.refused);
    if (message.closed) {
      document.querySelector("dialog")?.close();
      byId("book").hidden = true;
      tellTrouble(message.closed);
    }
  },
});

function matchInAddress() {
  const number = /^#match-([1-9]\d{0,4})$/.exec(location.hash)?.[1];
  return number ? Number(number) - 1 : null;
}

/** @param {number} match */
function turnTo(match) {
  line.send("show", { match });
  window.scrollTo({ top: 0 });
}

/** @param {string} words */
function tellTrouble(words) {
  byId("trouble").textContent = words;
  byId("trouble").hidden = !words;
}

/** @param {Book} latest */
function show(latest) {
  const isNews = book?.match === latest.match && book.lines.length < latest.lines.length;
  book = latest;
  const match = book.matches[book.match];
  history.replaceState(null, "", `#match-${book.match + 1}`);
  byId("title").textContent = book.name || "Scorebook";
  document.title = `${book.name || "Scorebook"} - koikoi`;
  tellTrouble((book.warnings ?? []).map((words) => `This match was ${words}.`).join("\n"));
  byId("book").hidden = false;
  byId("board").hidden = !match;
  if (match) {
    const { lock } = book;
    const follow = { enter, correct, turnTo, startMatch: () => book && startMatch(book, turnTo) };
    const again = () => rescore(latest, match);
    fill(byId("board"), board(book, match));
    fill(
      byId("next"),
      lock ? lockNotice(lock, { ...follow, rescore: again }) : nextStep(book, match, follow),
    );
    const rounds = lock ? savedLedger(lock, match) : ledger(book, match, correct, isNews);
    fill(byId("ledger"), rounds, matchActions(book, match));
  }
  const sheet = new URL(links.rules, location.href);
  sheet.searchParams.set("match", String(book.match));
  byId("rule-sheet", HTMLAnchorElement).href = sheet.href;
  fill(byId("standings"), standingsTable(book.standings));
  fill(byId("matches"), matchList(book, turnTo));
  if (isNews) byId("news").textContent = book.lines.at(-1)?.outcome?.headline ?? "";
  entering?.hear(book);
  showInvitation();
}

/** @param {Entry} entry */
function enter(entry) {
  if (book) entering = new EntryDialog(book, book.lines.length, null, entry);
}

/** @param {number} place */
function correct(place) {
  const old = book?.lines[place]?.entry;
  if (book && old) entering = new EntryDialog(book, place, old, structuredClone(old));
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
    invitation && invitationCard(invitation, "this scorebook"),
    invitation
      ? button("Stop sharing", () => setInvitation(false), key)
      : button("Share with a new link", () => setInvitation(true), key),
  );
}

byId("new-match").addEventListener("click", () => book && startMatch(book, turnTo));
byId("rename-book").addEventListener("click", () => book && renameBook(book));
byId("rename-player").addEventListener("click", () => book && renamePlayer(book));
document.getElementById("share")?.addEventListener("click", () => {
  sharing = openDialog("Share").body;
  setInvitation(true);
});
