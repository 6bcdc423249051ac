// The form for a new game. Its defaults let one click start a game.

import { byId, el, fill, pageData } from "../common/dom.js";
import { keepOnSwitch } from "../common/language-switch.js";
import { recall, remember } from "../common/local-storage.js";
import { msg } from "../common/messages.js";
import { postAndGo, request } from "../common/requests.js";
import { RulesPicker } from "../common/rules-picker.js";

/** @typedef {{kind: HTMLSelectElement, name: HTMLInputElement, row: HTMLElement}} Seat */

/** @type {{variant: string, name_length: number}} */
const { variant, name_length } = pageData();
const deal = byId("deal", HTMLButtonElement);
/** @type {Promise<{id: string, title: string}[]>} */
const bots = request("/bots").catch(() => []);
/**
 * Every seat that has been shown, so that a name survives a change of rules
 * @type {Seat[]}
 */
const seats = [];
let seated = 0;

const picker = new RulesPicker(variant, async (rules) => {
  deal.disabled = !rules;
  if (!rules) return;
  const offers = await bots;
  seated = rules.players;
  while (seats.length < seated) seats.push(newSeat(seats.length, offers));
  fill(
    byId("players"),
    seats.slice(0, seated).map((seat) => seat.row),
    rules.teams && el("p", { class: "soft" }, rules.partners),
  );
});
byId("picker").append(picker.element);

/**
 * @param {number} seat
 * @param {{id: string, title: string}[]} offers
 * @returns {Seat}
 */
function newSeat(seat, offers) {
  const kind = el(
    "select",
    { "aria-label": msg("Player {n}", { n: seat + 1 }) },
    el(
      "option",
      { value: "human" },
      seat ? msg("A friend, on this screen") : msg("You, on this screen"),
    ),
    el("option", { value: "friend" }, msg("A friend, by link or QR code")),
    offers.map(({ id, title }) => el("option", { value: id }, title)),
  );
  if (seat && offers[0]) kind.value = offers[0].id;
  const label = msg("Name of player {n}", { n: seat + 1 });
  const name = el("input", {
    placeholder: msg("Name", { context: "of a player" }),
    "aria-label": label,
    maxlength: name_length,
  });
  const lastKind = recall(`kind of seat ${seat}`);
  kind.value = [...kind.options].find((option) => option.value === lastKind)?.value ?? kind.value;
  name.value = recall(`name of seat ${seat}`) ?? "";
  keepOnSwitch(`kind of seat ${seat}`, kind);
  keepOnSwitch(`name of seat ${seat}`, name);
  return { kind, name, row: el("div", { class: "player" }, kind, name) };
}

postAndGo(byId("new-game"), deal, "/tables", () => {
  const chosen = seats.slice(0, seated).map((s) => ({ kind: s.kind.value, name: s.name.value }));
  for (const [seat, { kind, name }] of chosen.entries()) {
    remember(`kind of seat ${seat}`, kind);
    remember(`name of seat ${seat}`, name);
  }
  return { rules: picker.choice, players: seated ? chosen : null };
});
