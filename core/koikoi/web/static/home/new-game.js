// The form for a new game. Its defaults let one click start a game.

import { byId, el, fill, pageData } from "../common/dom.js";
import { keepOnSwitch } from "../common/language-switch.js";
import { recall, remember } from "../common/local-storage.js";
import { msg } from "../common/messages.js";
import { postAndGo, request } from "../common/requests.js";
import { RulesPicker } from "../common/rules-picker.js";
import { HandicapFields } from "./handicap.js";

/**
 * @typedef {object} Seat
 * @property {HTMLSelectElement} kind
 * @property {HTMLInputElement} name
 * @property {HTMLElement} row
 * @property {() => string} called The player's name, or else who they are
 * @property {HandicapFields} handicap
 */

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
  fill(
    byId("handicapped"),
    seats.slice(0, seated).map((seat) => seat.handicap.element),
  );
  showHandicaps();
});
byId("picker").append(picker.element);

/** Call each player by their name as it now stands, and count those who have a handicap. */
function showHandicaps() {
  const playing = seats.slice(0, seated);
  for (const { called, handicap } of playing) handicap.show(called());
  const n = playing.filter(({ handicap }) => handicap.value).length;
  byId("handicaps-title").textContent = n
    ? msg("Handicaps given: {n}", { n })
    : msg("Give a handicap");
}

byId("new-game").addEventListener("input", showHandicaps);
// The browser can point at a wrong number only if it is in sight.
const handicaps = byId("handicaps", HTMLDetailsElement);
handicaps.addEventListener("invalid", () => handicaps.setAttribute("open", ""), true);

/**
 * @param {number} seat
 * @param {{id: string, title: string}[]} offers
 * @returns {Seat}
 */
function newSeat(seat, offers) {
  const kinds = [
    { id: "human", title: seat ? msg("A friend, on this screen") : msg("You, on this screen") },
    { id: "friend", title: msg("A friend, by link or QR code") },
    ...offers,
  ];
  const kind = el(
    "select",
    { "aria-label": msg("Player {n}", { n: seat + 1 }) },
    kinds.map(({ id, title }) => el("option", { value: id }, title)),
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
  const row = el("div", { class: "player" }, kind, name);
  const called = () =>
    name.value.trim() ||
    msg("Player {n}: {who}", { n: seat + 1, who: kinds[kind.selectedIndex]?.title });
  return { kind, name, row, called, handicap: new HandicapFields(seat) };
}

postAndGo(byId("new-game"), deal, "/tables", () => {
  const chosen = seats.slice(0, seated).map(({ kind, name, handicap }) => ({
    kind: kind.value,
    name: name.value,
    handicap: handicap.value,
  }));
  for (const [seat, { kind, name }] of chosen.entries()) {
    remember(`kind of seat ${seat}`, kind);
    remember(`name of seat ${seat}`, name);
  }
  return { rules: picker.choice, players: seated ? chosen : null };
});
