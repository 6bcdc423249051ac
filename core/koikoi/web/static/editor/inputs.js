// The inputs for single values. Each is made once, and then shown every new state of its control.

import { button, el, fillIfChanged } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { stepperAround } from "../common/stepper.js";
import { describedOption, filterOptions } from "../common/widgets.js";
import { onTyped } from "./form.js";
import { numberMenu } from "./menus.js";

/** @import { Control, Parts, Route, Widget } from "./types.js" */
/** @typedef {(value: unknown, route?: Route) => void} Setter With no route, it sets its own control */
/** @typedef {(id: string, set: Setter, build: (parts: Parts) => void) => Widget} Input */

/**
 * @param {string} id
 * @param {Setter} set
 * @returns {Widget}
 */
export function switchInput(id, set) {
  const box = el("input", { id, type: "checkbox", role: "switch", class: "switch" });
  box.addEventListener("change", () => set(box.checked));
  const show = (/** @type {Control} */ control) => {
    box.checked = control.value === true;
  };
  return { element: box, show };
}

/**
 * A text box that a new view leaves alone while it holds what the person is still typing.
 * @param {Record<string, string>} attributes
 * @param {"input" | "change"} when
 * @param {(text: string) => void} onText
 */
export function textBox(attributes, when, onText) {
  const box = el("input", {
    type: "text",
    autocomplete: "off",
    ...attributes,
  });
  let isTyping = false;
  for (const type of ["input", "change", "blur"]) {
    box.addEventListener(type, () => {
      isTyping = type === "input";
    });
  }
  if (when === "input") onTyped(box, () => onText(box.value));
  else box.addEventListener(when, () => onText(box.value));
  const put = (/** @type {unknown} */ value) => {
    const text = value === null || typeof value === "boolean" ? "" : String(value);
    if (!isTyping && box.value !== text) box.value = text;
  };
  return { box, put };
}

/** @type {Input} */
function textInput(id, set) {
  const { box, put } = textBox({ id }, "input", set);
  return { element: box, show: (control) => put(control.value) };
}

/**
 * One language of a text. It is removed if it is left empty, but not while it is being retyped.
 * @type {Input}
 */
function translationInput(id, set) {
  const { box, put } = textBox({ id }, "input", (text) => text.trim() && set(text));
  box.addEventListener("change", () => box.value.trim() || set(null));
  const show = (/** @type {Control} */ control) => {
    box.lang = String(control.route.at(-1));
    put(control.value);
  };
  return { element: box, show };
}

/** @type {Input} */
function yamlInput(id, set) {
  const { box, put } = textBox({ id, class: "code" }, "change", (text) => set(text || null));
  return { element: box, show: (control) => put(control.value) };
}

/** @param {string} text A number, a formula, or nothing */
export function typed(text) {
  const plain = text.normalize("NFKC").trim();
  // An ambiguous number such as 1.000 is sent as text, for the loader to interpret or refuse.
  return /^-?\d{1,15}(\.\d{1,2})?$/.test(plain) ? Number(plain) : text.trim() || null;
}

/** @type {Input} */
export function numberInput(id, set) {
  /** @type {Control} */
  let shown;
  /** @type {number | null} */
  let last = null;
  const { box, put } = textBox({ id }, "change", (text) => set(typed(text)));
  const move = (/** @type {number} */ by) => {
    const now = typed(box.value);
    const from = typeof now === "number" ? now + by * shown.step : (last ?? shown.blank ?? 1);
    const next = Math.min(Math.max(from, shown.minimum ?? -Infinity), shown.maximum ?? Infinity);
    box.value = String(next);
    set(next);
  };
  box.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by || typeof typed(box.value) === "string") return;
    event.preventDefault();
    move(by);
  });
  const off = button("", () => (shown.value === false ? move(0) : set(false)), { class: "link" });
  const stepper = stepperAround(box, move);
  // A formula would not fit the box, so this covers it until the box is being typed in.
  const varies = el("span", { class: "varies" }, msg("varies", { context: "a yaku's points" }));
  stepper.element.append(varies);

  const show = (/** @type {Control} */ control) => {
    shown = control;
    const { value, inherited, label } = control;
    last = [value, last, inherited].find((one) => typeof one === "number") ?? null;
    put(value);
    box.placeholder =
      value === false ? msg("off", { context: "a number that is switched off" }) : "–";
    box.inputMode = control.takes_formula || (control.minimum ?? -1) < 0 ? "text" : "numeric";
    stepper.element.classList.toggle("wide", box.value.length > 4);
    stepper.show(label, typeof value !== "string");
    varies.hidden = !(control.takes_formula && typeof value === "string" && /\p{L}/u.test(value));
    off.textContent = value === false ? msg("Turn on") : msg("Turn off");
    off.ariaLabel =
      value === false ? msg("Turn on: {label}", { label }) : msg("Turn off: {label}", { label });
    off.hidden = !control.may_be_off;
  };
  return { element: el("span", { class: "number" }, stepper.element), aside: off, show };
}

/**
 * A number for which some words may stand, all in one menu.
 * @type {Input}
 */
export function numberOrWordInput(id, set) {
  const element = el("span", { class: "number" });
  const show = (/** @type {Control} */ control) => {
    const { value, label, choices, may_be_off } = control;
    /** @type {[unknown, string][]} */
    const words = choices.map((one) => [one.value, one.label]);
    if (may_be_off)
      words.unshift([false, msg("off", { context: "a number that is switched off" })]);
    if (typeof value !== "number" && !words.some(([word]) => word === value))
      words.unshift([value, String(value ?? "–")]);
    const choose = (/** @type {unknown} */ chosen) => {
      show({ ...control, value: chosen });
      set(chosen);
    };
    fillIfChanged(element, [value, label, words], () => [
      numberMenu(id, label, value, choose, control, words),
    ]);
    element.querySelector("select")?.setAttribute("id", id);
  };
  return { element, show };
}

/** @type {Input} */
function choiceInput(id, set) {
  const select = el("select", { id });
  const about = el("p", { class: "help" });
  select.addEventListener("change", () => set(JSON.parse(select.value)));
  const show = (/** @type {Control} */ control) => {
    const isOptional = control.value === null || (control.is_own && isInList(control));
    const unset = isOptional
      ? [{ value: null, label: msg("Not set", { context: "editor" }), help: "" }]
      : [];
    const choices = [...unset, ...control.choices];
    fillIfChanged(select, choices, () =>
      choices.map(({ value, label }) => el("option", { value: JSON.stringify(value) }, label)),
    );
    select.value = JSON.stringify(control.value);
    const chosen = choices[select.selectedIndex];
    // A closed list cuts a long choice short.
    about.textContent = chosen?.help || (chosen && widthOf(chosen.label) > 44 ? chosen.label : "");
  };
  return { element: el("div", { class: "choice" }, select, about), show };
}

/** @param {string} text About how many Latin letters would take as much room */
function widthOf(text) {
  return text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0) * 1.5;
}

/** @param {Control} control */
function isInList(control) {
  return control.route.some((step) => typeof step === "number");
}

/** @type {Input} */
function checksInput(id, set) {
  /** In the order that they were ticked, which is the order that they apply in */
  let ticked = /** @type {unknown[]} */ ([]);
  /** The choice that was just pressed, until its outcome is shown */
  let pressed = /** @type {unknown} */ (null);
  const list = el("div", { id, class: "ticks", role: "group" });
  const find = el("input", { type: "search", placeholder: msg("Find", { context: "editor" }) });
  const chosen = el("p", { class: "help" });
  const filter = () => filterOptions(list, find.value);
  find.addEventListener("input", filter);
  const lineOf = (/** @type {Control["choices"][0]} */ { value, label, help }) => {
    const onchange = () => {
      ticked = ticked.includes(value) ? ticked.filter((one) => one !== value) : [...ticked, value];
      pressed = value;
      set(ticked);
    };
    return describedOption({ type: "checkbox", onchange }, label, help);
  };
  const noteOf = (/** @type {Control["overrides"][0]} */ { words, route, value }) => {
    const giveWay = button(msg("Drop mine"), () => set(value, route), { class: "link" });
    return el("p", { class: "fault warning" }, words, " ", giveWay);
  };
  const show = (/** @type {Control} */ control) => {
    ticked = control.value;
    list.ariaLabel = control.label;
    find.ariaLabel = msg("Find in {label}", { label: control.label });
    find.hidden = control.choices.length < 20;
    const names = ticked.map(
      (value) => control.choices.find((one) => one.value === value)?.label ?? "",
    );
    chosen.textContent = names.length
      ? msg("Chosen: {names}.", { names: listed(names) })
      : msg("Chosen: none.");
    fillIfChanged(list, control.choices, (choices) => choices.map(lineOf));
    filter();
    for (const note of list.querySelectorAll(".overrides")) note.remove();
    list.querySelectorAll("input").forEach((box, place) => {
      const value = control.choices[place]?.value;
      box.checked = ticked.includes(value);
      const notes = control.overrides.filter((one) => one.choice === value).map(noteOf);
      if (notes.length === 0) return;
      const shown = el("div", { class: "overrides" }, notes);
      box.parentElement?.after(shown);
      if (value === pressed) shown.scrollIntoView({ block: "nearest" });
    });
    pressed = null;
  };
  return { element: el("div", { class: "checks" }, find, list, chosen), show };
}

/** @type {Record<string, Input>} */
export const INPUTS = {
  switch: switchInput,
  text: textInput,
  translation: translationInput,
  yaml: yamlInput,
  number: numberInput,
  choice: choiceInput,
  checks: checksInput,
};
