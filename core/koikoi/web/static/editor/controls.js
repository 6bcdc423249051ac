// Lays out the controls that the server describes. It knows the kinds of control, but no rule.

import { picture } from "../common/cards.js";
import { button, el, fillIfChanged } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { addTo, isJustAdded, pickCards } from "./add-dialogs.js";
import { amountInput, conditionInput } from "./builder.js";
import { INPUTS, numberOrWordInput, switchInput } from "./inputs.js";
import { addLanguage } from "./languages.js";

/** @import { Draft } from "./draft.js" */
/** @import { Control, Parts, Widget } from "./types.js" */

let made = 0;

/** A list of controls. Their elements are reused, to keep the focus, typing and open folds. */
export class Controls {
  element = el("div", { class: "controls" });
  /** @type {Map<string, Widget>} */
  #widgets = new Map();
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /** @param {Control[]} controls */
  show(controls) {
    const old = this.#widgets;
    this.#widgets = new Map();
    for (const control of controls) {
      const key = JSON.stringify([control.kind, control.route]);
      const widget = old.get(key) ?? widgetFor(control, this.#draft);
      old.delete(key);
      this.#widgets.set(key, widget);
      widget.element.dataset.slot = JSON.stringify(control.slot);
      widget.element.classList.toggle("own", differs(control));
      widget.show(control);
    }
    for (const gone of old.values()) gone.element.remove();
    [...this.#widgets.values()].forEach(({ element }, place) => {
      const there = this.element.children[place] ?? null;
      if (there !== element) this.element.insertBefore(element, there);
    });
  }
}

/** Controls that are folded away, and made only once they are looked at. */
export class Fold {
  summary = el("summary", {}, msg("More", { context: "editor" }));
  element = el("details", {}, this.summary);
  /** @type {Control[]} */
  #controls = [];
  #inside;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#inside = new Controls(draft);
    this.element.append(this.#inside.element);
    this.element.addEventListener("toggle", () => this.show(this.#controls));
  }

  /** @param {Control[]} controls */
  show(controls) {
    this.#controls = controls;
    this.element.hidden = controls.length === 0;
    this.#inside.show(this.element.open ? controls : []);
  }
}

/**
 * Whether the draft changes a control from its inherited value.
 * @param {Control} control
 */
export function differs(control) {
  const { is_own, inherited, children } = control;
  const isHolder = children.length > 0 && !inputFor(control);
  return is_own && (isHolder || (inherited !== null && inherited !== ""));
}

/** @param {Control} control */
function inputFor({ kind, builder, choices }) {
  if (!builder) return kind === "number" && choices.length > 0 ? numberOrWordInput : INPUTS[kind];
  return kind === "condition" ? conditionInput : amountInput;
}

/**
 * @param {Control} control
 * @param {Draft} draft
 * @returns {Widget}
 */
function widgetFor(control, draft) {
  const isEntry = control.route.length > 1 && ["group", "mapping"].includes(control.kind);
  return control.kind === "row" || isEntry ? row(control, draft) : field(control, draft);
}

/**
 * A label with its help, and an input or the controls that lie inside.
 * @param {Control} first
 * @param {Draft} draft
 * @returns {Widget}
 */
function field(first, draft) {
  let shown = first;
  const id = `control-${++made}`;
  const set = (/** @type {unknown} */ value, route = first.route) =>
    draft.edit({ do: "set", route, value });
  const build = (/** @type {Parts} */ parts) =>
    draft.edit({ do: "build", route: first.route, parts });
  const input = inputFor(first)?.(id, set, build);
  const label = input && first.kind !== "checks" ? el("label", { for: id }) : el("span");
  const help = el("p", { class: "help", id: `${id}-help` });
  const why = button("?", () => toggle(why, element, "explained"), { class: "why" });
  const back = button("", () => set(null), { class: "link" });
  const remove = button(msg("Remove", { context: "editor" }), () => set(null), { class: "link" });
  const translate = button(msg("Add a language"), () => addLanguage(shown, draft), {
    class: "link",
  });
  const asides = el("span", { class: "asides" }, input?.aside, translate, back, remove);
  const inside = input ? new Fold(draft) : new Controls(draft);
  const picked = el("div", { class: "picked row" });
  const pick = button(msg("Pick cards"), () => pickCards(shown, set));
  const add = button("", () => addTo(shown, draft));
  const element = el(
    "div",
    { class: `field row ${first.kind}-field`, role: input ? null : "group" },
    el("div", { class: "label" }, label, why, asides),
    input?.element,
    input?.below,
    help,
    el("div", { class: "faults" }),
    first.kind === "cards" && picked,
    inside.element,
    !input && el("div", { class: "row adding" }, first.kind === "cards" && pick, add),
  );
  element.querySelector(`#${id}`)?.setAttribute("aria-describedby", help.id);

  const show = (/** @type {Control} */ control) => {
    shown = control;
    label.textContent = control.label;
    if (!input) element.ariaLabel = control.label;
    help.textContent = control.help;
    why.ariaLabel = msg("About {label}", { label: control.label });
    why.hidden = !control.help;
    back.hidden =
      !differs(control) || control.is_removable || [null, ""].includes(control.inherited);
    back.textContent = backWords(control);
    remove.hidden = !control.is_removable;
    translate.hidden = control.languages.length === 0;
    add.hidden = !control.adding;
    add.textContent = `+ ${control.adding}`;
    input?.show(control);
    const isName = (/** @type {Control} */ one) => control.kind === "cards" && one.kind === "text";
    fillIfChanged(picked, control.children.filter(isName), (names) => names.map(nameOrCard));
    inside.show(control.children.filter((one) => !isName(one)));
  };
  return { element, show };
}

/**
 * One line for a yaku or the like, which opens to show the rest of it.
 * @param {Control} first
 * @param {Draft} draft
 * @returns {Widget}
 */
function row(first, draft) {
  let shown = first;
  const id = `control-${++made}`;
  const set = (/** @type {unknown} */ value) =>
    draft.edit({ do: "set", route: first.route, value });
  /** @type {unknown[] | undefined} */
  let tucked;
  const power = switchInput(id, set);
  const label = el("label", { for: id });
  const hand = el("div", { class: "hand fanned" });
  const help = el("p", { class: "help" });
  const [inLine, inside, folded] = [new Controls(draft), new Controls(draft), new Fold(draft)];
  const unfold = () => {
    toggle(more, element, "open");
    show(shown);
  };
  const more = button("", unfold, { class: "more" });
  const remove = button("", () => set(null), { class: "remove" });
  const back = button(msg("Put all of it back"), () => set(null), { class: "link" });
  const add = button("", () => addTo(shown, draft));
  const body = el(
    "div",
    { class: "body" },
    inside.element,
    folded.element,
    el("div", { class: "row adding" }, add, back),
  );
  const name = el("div", { class: "name row" }, label, hand);
  const line = el("div", { class: "line" }, power.element, remove, name, inLine.element, more);
  const faults = el("div", { class: "faults" });
  const element = el(
    "div",
    { class: `entry ${first.kind}-entry`, role: "group" },
    line,
    help,
    faults,
    body,
  );
  more.ariaExpanded = "false";
  const isNew = isJustAdded(first);
  if (isNew || first.is_first) toggle(more, element, "open");
  if (isNew) {
    requestAnimationFrame(() => {
      element.scrollIntoView({ block: "start" });
      more.focus({ preventScroll: true });
    });
  }

  const show = (/** @type {Control} */ control) => {
    shown = control;
    const { children, value } = control;
    label.textContent = element.ariaLabel = control.label;
    more.ariaLabel = msg("Details of {label}", { label: control.label });
    remove.ariaLabel = remove.title = msg("Remove {label}", { label: control.label });
    help.textContent = control.help;
    power.element.hidden = value === null;
    power.show(control);
    remove.hidden = !control.is_removable;
    element.classList.toggle("off", value === false);
    element.classList.toggle("pictured", control.cards.length > 0);
    fillIfChanged(hand, control.cards, (cards) =>
      cards.map((card) => el("span", {}, picture(card, ""))),
    );
    const number = children.find((one) => one.is_first && one.kind === "number");
    // The line has room only for a number, so one that can be built is inside too.
    inLine.show(number ? [{ ...number, builder: null }] : []);
    const rest = value === false ? [] : children.filter((one) => one !== number || one.builder);
    more.disabled = rest.length === 0 && !control.adding;
    body.hidden = more.disabled || more.ariaExpanded !== "true";
    // Keys that few people need are behind a second fold. Once set, they are in sight next time.
    if (body.hidden || !tucked)
      tucked = rest.filter((one) => one.is_rare && !one.is_own).map(keyOf);
    const waits = (/** @type {Control} */ one) => Boolean(tucked?.includes(keyOf(one)));
    inside.show(body.hidden ? [] : rest.filter((one) => !waits(one)));
    folded.show(body.hidden ? [] : rest.filter(waits));
    add.hidden = !control.adding;
    add.textContent = `+ ${control.adding}`;
    back.hidden = !control.is_own || control.is_removable;
  };
  return { element, show };
}

/** @param {Control} control */
function keyOf({ route }) {
  return route.at(-1);
}

/** @param {Control} name */
function nameOrCard({ cards: [card], label }) {
  return card ? picture(card) : el("span", { class: "chip" }, label);
}

/** @param {Control} control */
function backWords({ kind, inherited }) {
  if (typeof inherited === "number") return msg("Back to {number}", { number: inherited });
  if (Array.isArray(inherited) && inherited.length === 0)
    return msg("Clear", { context: "editor" });
  return kind === "number" && inherited === false
    ? msg("Back to off")
    : msg("Put back", { context: "editor" });
}

/**
 * @param {HTMLElement} opener
 * @param {HTMLElement} element
 * @param {string} state A class
 */
function toggle(opener, element, state) {
  opener.ariaExpanded = String(element.classList.toggle(state));
}
