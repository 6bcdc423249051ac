// The dialogs that add something: a yaku or an example from tapped cards, or an entry by name.

import { picture } from "../common/cards.js";
import { button, el, fill, openDialog } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { stepperAround } from "../common/stepper.js";
import { cardsDialog, deckPicker } from "./deck.js";
import { labelled, openForm, submit } from "./form.js";

/** @import { Draft } from "./draft.js" */
/** @import { Control, KnownYaku } from "./types.js" */

const USUAL_POINTS = 5;
/** @type {KnownYaku[]} */
let known = [];
/** @type {{table: unknown, had: unknown[]} | null} The table that is about to gain a row */
let awaited = null;

/** @param {KnownYaku[]} yaku Bundled ones that the draft lacks */
export function offerYaku(yaku) {
  known = yaku;
}

/**
 * @param {Control} control
 * @param {Draft} draft
 */
export function addTo(control, draft) {
  const { kind, route, choices, blank } = control;
  if (kind === "table") (choices.length > 0 ? startRow : makeYaku)(draft, control);
  else if (blank === null && kind !== "conditions") makeExample(draft);
  else if (["list", "cards", "conditions"].includes(kind)) {
    draft.edit({ do: "add", route, name: "" });
  } else askForName(control, draft);
}

/**
 * Whether a row is one that was asked for just now, and is still to be shown to its maker.
 * @param {Control} row
 */
export function isJustAdded({ route }) {
  const isNew =
    route.length === 2 && route[0] === awaited?.table && !awaited?.had.includes(route[1]);
  if (isNew) awaited = null;
  return isNew;
}

/**
 * @param {Draft} draft
 * @param {Control} control
 */
function startRow(draft, { route: [table], adding, choices, children }) {
  const name = el("input", { type: "text", maxlength: 100, placeholder: msg("Optional") });
  const starters = choices.map(({ value, label }) => {
    const start = () => {
      awaited = { table, had: children.map((row) => row.route[1]) };
      draft.edit({ do: "row", table, starter: value, name: name.value });
      dialog.close();
    };
    return button(label, start);
  });
  const { dialog, body } = openDialog(adding);
  fill(
    body,
    el("p", {}, msg("Choose what to start from. You can then change all of it.")),
    el("div", { class: "starters" }, starters, labelled(msg("Name", { context: "editor" }), name)),
  );
}

/**
 * @param {string} words
 * @param {Record<string, string | number | boolean>} attributes
 */
function numberBox(words, attributes) {
  const box = el("input", { type: "number", max: 1e9, "aria-label": words, ...attributes });
  const stepper = stepperAround(box, (by) => box.stepUp(by));
  stepper.show(words);
  const caption = el("span", { "aria-hidden": "true" }, words);
  return { box, element: el("div", {}, caption, stepper.element) };
}

/** @param {Draft} draft */
function makeYaku(draft) {
  let cards = /** @type {string[]} */ ([]);
  const name = el("input", { type: "text", maxlength: 100, placeholder: msg("Optional") });
  const needs = el("select");
  const points = numberBox(msg("Points", { context: "editor" }), {
    min: 1,
    value: USUAL_POINTS,
    required: true,
  });
  const done = submit(msg("Add the yaku"));
  const onChange = (/** @type {string[]} */ chosen) => {
    cards = chosen;
    const anyOf = Number(needs.value);
    const fewer = cards.slice(1).map((_, n) => cards.length - 1 - n);
    const all = cards.length ? msg("All {n}", { n: cards.length }) : msg("None tapped");
    const some = (/** @type {number} */ n) =>
      el("option", { value: n, selected: n === anyOf }, msg("Any {n} of these", { n }));
    fill(needs, el("option", { value: "" }, all), fewer.map(some));
    done.disabled = cards.length === 0;
    name.placeholder = twinOf(cards)?.name ?? msg("Optional");
  };
  onChange([]);
  const borrow = (/** @type {KnownYaku} */ yaku) => {
    const add = () => {
      draft.edit({ do: "borrow", yaku: yaku.id });
      dialog.close();
    };
    const words = [yaku.name, el("b", { class: "points" }, yaku.points)];
    return button([...yaku.needs.map((card) => picture(card, "")), ...words], add);
  };
  const dialog = openForm(
    msg("Add a yaku"),
    [
      known.length > 0 && el("p", {}, msg("Take one that other tables play:")),
      el("div", { class: "known" }, known.map(borrow)),
      el("p", {}, known.length ? msg("Or tap the cards of your own:") : msg("Tap its cards:")),
      deckPicker([], onChange),
    ],
    [
      labelled(msg("Name", { context: "editor" }), name),
      labelled(msg("Needs", { context: "editor" }), needs),
      points.element,
      done,
    ],
    () => {
      const any_of = Number(needs.value) || null;
      draft.edit({ do: "yaku", name: name.value, cards, any_of, points: points.box.valueAsNumber });
    },
  );
}

/**
 * The bundled yaku that needs exactly these cards. Its name is the default for a new one.
 * @param {string[]} cards
 */
function twinOf(cards) {
  const sorted = (/** @type {unknown[]} */ names) => String([...names].sort());
  return known.find((yaku) => sorted(yaku.needs) === sorted(cards));
}

/** @param {Draft} draft */
function makeExample(draft) {
  let cards = /** @type {string[]} */ ([]);
  const score = numberBox(msg("It should score"), { min: 0, placeholder: msg("as now") });
  const done = submit(msg("Add the example"));
  done.disabled = true;
  const deck = deckPicker([], (chosen) => {
    cards = chosen;
    done.disabled = cards.length === 0;
  });
  const about = msg(
    "Tap the cards of a pile. You will be told if your rules ever score it otherwise.",
  );
  openForm(msg("Add an example"), [el("p", {}, about), deck], [score.element, done], () => {
    const expected = score.box.value === "" ? null : score.box.valueAsNumber;
    draft.edit({ do: "example", cards, score: expected });
  });
}

/**
 * Change the names in a list. What stays keeps its place and its spelling.
 * @param {Control} control
 * @param {(value: unknown[]) => void} set
 */
export function pickCards({ children, choices, label, value }, set) {
  const names = children.map((item) =>
    item.kind === "text" ? (item.cards[0] ?? item.value) : null,
  );
  const given = names.filter((name) => name !== null);
  // A set that the file names has a chip too, so that it can be kept or taken out.
  const isUnlisted = (/** @type {Control} */ one) =>
    one.kind === "text" && !one.cards[0] && !choices.some((choice) => choice.value === one.value);
  cardsDialog(label, given, [...choices, ...children.filter(isUnlisted)], (chosen) => {
    const stays = (/** @type {unknown} */ _, n = 0) =>
      names[n] === null || chosen.includes(names[n]);
    set([...value.filter(stays), ...chosen.filter((name) => !names.includes(name))]);
  });
}

/**
 * @param {Control} control
 * @param {Draft} draft
 */
function askForName({ route, adding, choices }, draft) {
  const name = el("input", { type: "text", required: true, maxlength: 100 });
  const add = () => draft.edit({ do: "add", route, name: name.value });
  const chips = choices.map(({ value, label }) => {
    const choose = () => {
      name.value = value;
      name.form?.requestSubmit();
    };
    return button(label, choose, { class: "chip" });
  });
  const parts = [el("div", { class: "row" }, chips)];
  openForm(
    adding,
    parts,
    [labelled(msg("Name", { context: "editor" }), name), submit(msg("Add", { context: "editor" }))],
    add,
  );
  name.focus();
}
