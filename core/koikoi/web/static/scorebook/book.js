// One scorebook, kept up to date over its socket.

import { button, byId, el, fill, notify, openDialog, pageData } from "../common/dom.js";
import { Line } from "../common/line.js";
import { request, tellRefusal } from "../common/requests.js";
import { invitationCard } from "../common/sharing.js";
import { EntryDialog } from "./entry.js";
import { matchList, standingsTable } from "./group.js";
import { board, ledger, nextStep } from "./match.js";
import { Seats } from "./seats.js";

/** @import { Book, Entry, Match } from "./types.js" */

/** @type {Record<"socket" | "matches" | "players" | "invitation", string>} */
const links = pageData().links;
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
  tellTrouble((book.warnings ?? []).map((words) => `This scorebook was ${words}.`).join("\n"));
  byId("book").hidden = false;
  byId("board").hidden = !match;
  if (match) {
    const follow = { enter, correct, turnTo, startMatch };
    fill(byId("board"), board(book, match));
    fill(byId("next"), nextStep(book, match, follow));
    const rename = button("Change the names or the first dealer", () => reseat(match), {
      class: "button quiet soft",
      "data-key": "reseat",
    });
    fill(byId("ledger"), ledger(book, match, correct, isNews), rename);
  }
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

function startMatch() {
  if (!book) return;
  const count = book.matches.length;
  const players = book.matches[book.match]?.players ?? [];
  askForSeats("New match", "Start the match", { players, dealer: 0 }, async (seated) => {
    turnTo((await request(links.matches, { count, ...seated })).match);
  });
}

/** @param {Match} match */
function reseat({ players, dealer }) {
  const match = book?.match;
  askForSeats("Players", "Save", { players, dealer }, (seated) =>
    request(links.players, { match, ...seated }),
  );
}

/**
 * @param {string} title
 * @param {string} action
 * @param {Seats["value"]} first
 * @param {(seated: Seats["value"]) => Promise<unknown>} send
 */
function askForSeats(title, action, first, send) {
  if (!book) return;
  const { dialog, body } = openDialog(title);
  const seats = new Seats(book.standings.map((standing) => standing.player));
  seats.show(book.form);
  seats.value = first;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(seats.value).then(() => dialog.close(), tellRefusal);
  };
  const submit = el("button", { class: "button primary wide" }, action);
  fill(body, el("form", { onsubmit }, seats.element, submit));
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
    el("p", {}, "Anyone with the link can follow this scorebook, and enter or correct its rounds."),
    invitation ? invitationCard(invitation, "this scorebook") : el("p", {}, "It has no link now."),
    invitation
      ? button("Withdraw the link", () => setInvitation(false), key)
      : button("Make a new link", () => setInvitation(true), key),
  );
}

byId("new-match").addEventListener("click", startMatch);
document.getElementById("share")?.addEventListener("click", () => {
  sharing = openDialog("Share").body;
  setInvitation(true);
});
