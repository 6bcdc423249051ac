// The host's dialog: who plays each seat, and the links for friends and spectators.

import { button, el, fill, openDialog } from "../common/dom.js";
import { invitationCard } from "../common/invitation.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";

/** @import {Ask} from "./prompt.js" */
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
  open = openDialog(msg("Seats and invitations"));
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
  const watching = linkOf(table, null, msg("spectators"), ask);
  fill(
    open.body,
    table.seats.map((seat, number) => seatOf(table, seat, number, ask)),
    el(
      "section",
      { class: "seat row split" },
      el("h3", {}, msg("Spectators")),
      !watching && button(msg("Make a link"), () => ask("invite", { seat: null })),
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
  const now = seat.bot ?? (link ? "friend" : seat.is_vacant ? "" : "human");
  const kinds = [
    { id: "human", title: msg("On this screen") },
    { id: "friend", title: msg("A friend, by link or QR code") },
    ...bots,
  ];
  if (!kinds.some(({ id }) => id === now))
    kinds.unshift({ id: now, title: now || msg("Nobody yet") });
  const options = kinds.map(({ id, title }) =>
    el("option", { value: id, selected: id === now, translate: title === id && "no" }, title),
  );
  const who = el(
    "select",
    { "aria-label": msg("Who plays {name}", { name: seat.name }), "data-key": number },
    options,
  );
  const give = (/** @type {string} */ kind) => {
    drawn = "";
    who.focus();
    ask("reseat", { seat: number, kind });
  };
  // An arrow key changes a list's value at once, so a choice only proposes the change.
  const proposal = el("div", { class: "seat-link" });
  who.addEventListener("change", () => {
    const confirm = button(msg("Give the seat"), () => give(who.value), {
      class: "button primary",
    });
    const words = consequences(who.value, Boolean(link)).map((one) => el("p", {}, one));
    fill(proposal, who.value === now ? [] : [...words, confirm]);
  });
  const vacancy =
    seat.is_vacant &&
    el(
      "div",
      { class: "seat-link" },
      el("p", { class: "soft" }, msg("The seat waits, and its hand stays hidden.")),
      button(msg("Make a new link"), () => give("friend")),
    );
  const presence =
    link &&
    el(
      "span",
      { class: "badge" },
      seat.is_away ? msg("Not here yet") : msg("Here", { context: "a friend has come" }),
    );
  const heading = el("h3", {}, seat.name, " ", presence);
  return el("section", { class: "seat row split" }, heading, who, proposal, link, vacancy);
}

/**
 * @param {string} kind Who would get a seat
 * @param {boolean} hasLink
 */
function consequences(kind, hasLink) {
  const words = {
    human: msg("This screen will show the seat's hand, and play it."),
    friend: msg("Only someone with the link will see the seat's hand, and play it."),
  }[kind];
  const link = hasLink ? [msg("Your friend's link will stop working.")] : [];
  return [words ?? msg("The bot will play the seat from now on."), ...link];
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
  const label = { "aria-label": msg("Withdraw the link for {name}", { name }), class: "link" };
  const withdraw = button(msg("Withdraw this link"), () => ask("withdraw", { seat }), label);
  const then = seat !== null && msg("The seat then waits, with its hand hidden.");
  const foot = el("p", {}, withdraw, " ", el("span", { class: "soft" }, then));
  return el("div", { class: "seat-link" }, invitationCard(invitation, name), foot);
}
