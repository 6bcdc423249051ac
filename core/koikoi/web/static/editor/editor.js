// The editor's page: joins the draft to the controls, the text, the sheet and the buttons.

import { button, byId, el, fill } from "../common/dom.js";
import { beforeSwitch } from "../common/language-switch.js";
import { msg } from "../common/messages.js";
import { Refusal, request, tellRefusal } from "../common/requests.js";
import { offerYaku } from "./add-dialogs.js";
import { offerVocabulary } from "./builder.js";
import { Controls, differs, Fold } from "./controls.js";
import { offerDeck } from "./deck.js";
import { Draft } from "./draft.js";
import { onTyped } from "./form.js";
import { inWords, markControls, placeOf, showProblems } from "./problems.js";
import { askForName, fileOf, save } from "./save.js";
import { showSheet } from "./sheet.js";
import { addressOf, dateOf, keptDrafts } from "./storage.js";
import { study } from "./study.js";
import { showText, textBox } from "./text.js";
import { asProblem } from "./types.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Control, View } from "./types.js" */

const pane = byId("controls");
/** @type {Map<string, Controls | Fold>} */
const sections = new Map();
let title = "";

/**
 * @param {Draft} draft
 * @param {string} heading
 * @param {Control[]} controls
 */
function showSection(draft, heading, controls) {
  let section = sections.get(heading);
  if (!section) {
    section = heading ? new Fold(draft) : new Controls(draft);
    section.element.classList.add(heading ? "section" : "first");
    sections.set(heading, section);
    pane.append(section.element);
  }
  section.show(controls);
  if (section instanceof Fold) {
    const mark =
      controls.some(differs) &&
      el("span", { class: "changed" }, msg("changed", { context: "editor" }));
    fill(section.summary, heading, mark);
  }
}

/** @param {Child[] | null} why Why the controls are disabled. Null enables them. */
function holdControls(why) {
  byId("loading").hidden = true;
  pane.inert = why !== null;
  fill(byId("waiting"), why);
}

/**
 * @param {Draft} draft
 * @param {View} view
 */
function showView(draft, view) {
  offerDeck(view);
  offerVocabulary(view.vocabulary);
  for (const one of view.sections ?? []) showSection(draft, one.title, one.controls);
  const [fault] = view.problems;
  const waiting = el(
    "p",
    {},
    el("b", {}, msg("The controls are waiting: the text cannot be read.")),
  );
  holdControls(view.sections || !fault ? null : [waiting, placeOf(fault), ...inWords(fault)]);
  offerYaku(view.known_yaku ?? []);
  showProblems(view.problems, view.is_checked);
  showSheet(view);
  title = view.sheet?.title ?? title;
}

/** @param {Draft} draft */
function showState(draft) {
  const { file, text } = draft.sent;
  showText(text);
  const name = draft.version === null ? msg("New rules") : file;
  byId("file-name").textContent = name;
  document.title = `${name} - koikoi`;
  byId("saved").textContent = draft.isSaved
    ? msg("Saved", { context: "editor" })
    : msg("Not saved", { context: "editor" });
  byId("undo", HTMLButtonElement).disabled = !draft.canUndo;
}

/** @param {Draft} draft */
async function print(draft) {
  const { link } = await request("/editor/sheet", draft.sent);
  const frame = el("iframe", { src: link, class: "unseen", title: msg("To print"), tabindex: -1 });
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.querySelector("iframe.unseen")?.remove();
  document.body.append(frame);
}

/** @param {Draft} draft */
function wireButtons(draft) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => draft.undo(),
    play: async () => location.assign((await request("/editor/play", draft.sent)).go),
    study: () => study(draft),
    save: () => save(draft, title),
    "save-as": () => askForName(draft, title),
    download: async () => {
      const sent = { ...draft.sent, file: fileOf(draft, title) };
      location.assign((await request("/editor/download", sent)).link);
    },
    print: () => print(draft),
    health() {
      const fault = pane.querySelector(".fault");
      if (fault instanceof HTMLElement && fault.offsetParent)
        return fault.scrollIntoView({ block: "center" });
      byId("show-text").click();
      byId("problems").focus();
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    const pressed = byId(id);
    pressed.addEventListener("click", async () => {
      if (pressed.ariaBusy) return;
      pressed.ariaBusy = "true";
      await draft.settled().then(action).catch(tellRefusal);
      pressed.ariaBusy = null;
    });
  }
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    if (document.querySelector("dialog")) return;
    // A number that is being typed counts once its box is left.
    const focused = document.activeElement;
    byId("save").focus();
    if (focused instanceof HTMLElement) focused.focus();
    byId("save").click();
  });
}

/** @param {Draft} draft */
function start(draft) {
  byId("editor").hidden = false;
  pane.append(el("div", { class: "faults" }));
  wireButtons(draft);
  beforeSwitch(() => draft.settled());
  onTyped(textBox, () => draft.write(textBox.value, "typing"));
  // Unfolding may reveal the very control that a problem belongs to.
  pane.addEventListener("toggle", () => requestAnimationFrame(markControls), true);
  pane.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches(".more")) markControls();
  });
  draft.watch({
    text: () => showState(draft),
    view: (view) => showView(draft, view),
    problems: (problems) => showProblems(problems, true),
    failure(message) {
      const waiting = el("p", {}, el("b", {}, msg("The controls are waiting.")), " ", message);
      holdControls([waiting, button(msg("Try again"), () => draft.refresh())]);
      showProblems([asProblem(message)], true);
      byId("stale").hidden = false;
    },
  });
}

/**
 * A file opens as it is saved, so say if there is unsaved work on it.
 * @param {Draft} draft
 */
async function offerDrafts(draft) {
  const { file } = draft.sent;
  const drafts = (await keptDrafts()).filter((one) => one.version !== null && one.file === file);
  const offers = drafts.map((one) => {
    const link = el("a", { href: addressOf(one) }, msg("Keep editing"));
    const words = msg("There are unsaved changes from {date}.", { date: dateOf(one) });
    return el("p", { class: "problem" }, words, " ", link);
  });
  fill(byId("other-drafts"), offers);
}

try {
  const draft = await Draft.open();
  if (draft.isSaved) await offerDrafts(draft);
  start(draft);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  const back = el("a", { href: "/editor", class: "button" }, msg("Choose other rules"));
  const words = el("p", { class: "problem" }, error.message);
  byId("editor").after(el("div", {}, el("h1", {}, msg("That cannot be opened")), words, back));
}
