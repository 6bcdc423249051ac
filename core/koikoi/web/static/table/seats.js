// The host's dialog: who plays each seat, and the links for friends and spectators.

import { button, el, fill, openDialog } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { invitationCard } from "../common/sharing.js";

/** @import {Ask} from "./asking.js" */
/** @import {Seat, Table} from "./types.js" */

/** @type {ReturnType<typeof openDialog> | null} */
let open = null;
/** @type {{id: string, title: string}[]} */
let bots = [];
let drawn = "";

/**
 * @param {() => Table | null} current
 * @param {Ask} ask
 */
export async function showSeats(current, ask) {
  if (open?.dialog.open) return;
  open = openDialog("Seats and invitations");
  drawn = "";
  drawSeats(current(), ask);
  bots = (await request("/bots").catch(tellRefusal)) ?? [];
  drawSeats(current(), ask);
}

/**
 * Keep the dialog up to date, if it is open. A move at the table leaves it alone.
 * @param {Table | null} table
 * @param {Ask} ask
 */
export function drawSeats(table, ask) {
  const state = JSON.stringify([table?.seats, table?.invitations, bots]);
  if (!table || !open?.dialog.open || state === drawn) return;
  drawn = state;
  const watching = linkOf(table, null, "spectators", ask);
  fill(
    open.body,
    table.seats.map((seat, number) => seatOf(table, seat, number, ask)),
    el(
      "section",
      { class: "seat" },
      el("h3", {}, "Spectators"),
      !watching && button("Make a link", () => ask("invite", { seat: null })),
      watching,
    ),
  );
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} number
 * @param {Ask} ask
 */
function seatOf(table, seat, number, ask) {
  const link = linkOf(table, number, seat.name, ask);
  const now = seat.bot ?? (link ? "friend" : "human");
  const kinds = [
    { id: "human", title: "On this screen" },
    { id: "friend", title: "A friend, by link or QR code" },
    ...bots,
  ];
  if (!kinds.some(({ id }) => id === now)) kinds.push({ id: now, title: now });
  const options = kinds.map(({ id, title }) =>
    el("option", { value: id, selected: id === now }, title),
  );
  const who = el("select", { "aria-label": `Who plays ${seat.name}`, "data-key": number }, options);
  who.addEventListener("change", () => {
    drawn = "";
    ask("reseat", { seat: number, kind: who.value });
  });
  const presence = link && el("span", { class: "badge" }, seat.is_away ? "Not here yet" : "Here");
  return el("section", { class: "seat" }, el("h3", {}, seat.name, " ", presence), who, link);
}

/**
 * @param {Table} table
 * @param {number | null} seat
 * @param {string} name
 * @param {Ask} ask
 */
function linkOf(table, seat, name, ask) {
  const invitation = table.invitations?.find((one) => one.seat === seat);
  if (!invitation) return null;
  const label = { "aria-label": `Withdraw the link for ${name}`, class: "link" };
  const withdraw = button("Withdraw this link", () => ask("withdraw", { seat }), label);
  const then = seat !== null && " The seat, with its hand, then moves to this screen.";
  const foot = el("p", {}, withdraw, el("span", { class: "soft" }, then));
  return el("div", { class: "seat-link" }, invitationCard(invitation, name), foot);
}
