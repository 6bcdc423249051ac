// What a round may have besides its play: side payments, and buying in.

import { button, el } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { personChoice, problemAt, rowHeading, stepper } from "./controls.js";
import { labelled } from "./format.js";

/** @import { BuyIn, Sheet, SidePayment } from "./types.js" */

const NOTE_LENGTH = 80;

/** @param {Sheet} sheet */
export function addSidePayment(sheet) {
  const { side_payments = [], winner, playing = [0, 1] } = sheet.entry;
  const receiver = winner ?? playing[0] ?? 0;
  const payer = playing.find((one) => one !== receiver) ?? 0;
  sheet.entry.side_payments = [...side_payments, { payer, receiver, points: 0, note: "" }];
  sheet.changed();
}

/**
 * @param {Sheet} sheet
 * @param {BuyIn} buyIn
 */
export function addBuyIn(sheet, { player, points }) {
  sheet.entry.buy_ins = [...(sheet.entry.buy_ins ?? []), { player, points }];
  sheet.changed();
}

/**
 * @param {Sheet} sheet
 * @param {"side_payments" | "buy_ins"} key
 * @param {number} place
 * @param {string} title
 */
function rowOf(sheet, key, place, title) {
  const change = (/** @type {Partial<SidePayment & BuyIn>} */ part) => {
    Object.assign(sheet.entry[key]?.[place] ?? {}, part);
    sheet.changed();
  };
  const remove = () => {
    sheet.entry[key]?.splice(place, 1);
    sheet.reshaped();
  };
  const heading = rowHeading(title, remove);
  const shown = msg("Points", { context: "standings" });
  const points = sheet.entry[key]?.[place]?.points ?? 0;
  const amount = stepper(labelled(title, shown), points, (typed) => change({ points: typed }), {
    shown,
  });
  return { change, heading, amount };
}

/** @param {Sheet} sheet */
export function sidePaymentControls(sheet) {
  const { players } = sheet.match;
  const payments = sheet.entry.side_payments ?? [];
  // The server passes over a row that is still blank.
  const counted = payments.filter(({ points, note }) => points || note?.trim());
  return payments.flatMap((payment, place) => {
    const title = msg("Side payment {number}", { number: place + 1 });
    const { change, heading, amount } = rowOf(sheet, "side_payments", place, title);
    const problem = problemAt(sheet.draft, `side_payments.${counted.indexOf(payment)}`);
    const party = (/** @type {"payer" | "receiver"} */ key, /** @type {string} */ words) =>
      el(
        "label",
        { class: "field" },
        words,
        personChoice(labelled(title, words), players, payment[key], (person) =>
          change({ [key]: person }),
        ),
      );
    const words = msg("What it was for");
    const note = el("input", {
      class: "note",
      value: payment.note ?? "",
      placeholder: words,
      maxlength: NOTE_LENGTH,
      autocomplete: "off",
      "aria-label": labelled(title, words),
      "data-key": labelled(title, words),
    });
    note.addEventListener("input", () => {
      note.defaultValue = note.value; // so that `redraw` sees no difference, and leaves the field
      change({ note: note.value });
    });
    const parties = [party("payer", msg("Who pays")), party("receiver", msg("Who is paid"))];
    return [heading, el("div", { class: "parties" }, parties), amount, note, problem];
  });
}

/** @param {Sheet} sheet */
export function buyInControls(sheet) {
  const { buy_ins = [] } = sheet.entry;
  const rows = buy_ins.flatMap(({ player }, place) => {
    const title = msg("Buy-in {number}", { number: place + 1 });
    const { change, heading, amount } = rowOf(sheet, "buy_ins", place, title);
    const label = labelled(title, msg("Player", { context: "scorebook" }));
    const who = personChoice(label, sheet.match.players, player, (one) => change({ player: one }));
    return [heading, el("div", { class: "field" }, who), amount];
  });
  const offers = (sheet.draft?.buy_ins ?? [])
    .filter((offer) => !buy_ins.some(({ player }) => player === offer.player))
    .map((offer) => button(offer.label, () => addBuyIn(sheet, offer)));
  return [...rows, el("div", { class: "row offers" }, offers)];
}
