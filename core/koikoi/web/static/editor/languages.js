// Texts that are written in several languages.

import { el } from "../common/dom.js";
import { LANG, msg } from "../common/messages.js";
import { labelled, openForm, submit } from "./form.js";

/** @import { Draft } from "./draft.js" */
/** @import { Choice, Control, Texts } from "./types.js" */

/** @param {Texts} texts */
export function forReader(texts) {
  return typeof texts === "string" ? texts : (texts[LANG] ?? texts.en ?? "");
}

/**
 * Ask for a text in one more language. A plain text does not say what it is in, so ask that too.
 * @param {Control} control
 * @param {Draft} draft
 */
export function addLanguage({ kind, languages, route, value }, draft) {
  const isPlain = kind === "text";
  const [present, added] = [selectOf(languages), selectOf(languages)];
  const keepApart = () => {
    for (const option of added.options) option.disabled = option.value === present.value;
    if (added.value === present.value) added.selectedIndex = present.selectedIndex ? 0 : 1;
  };
  if (isPlain) {
    present.value = /^[ -~]*$/.test(value) ? "en" : LANG;
    if (present.value !== LANG) added.value = LANG;
    present.addEventListener("change", keepApart);
    keepApart();
  }
  const text = el("input", { type: "text", required: true });
  const parts = [
    el("p", {}, msg("Each reader sees their own language, or else English, or else the first.")),
    isPlain && el("label", { class: "row" }, msg("“{text}” is in", { text: value }), present),
  ];
  const wording = labelled(msg("In that language"), text);
  wording.classList.add("wide");
  const bar = [
    labelled(msg("Language to add"), added),
    wording,
    submit(msg("Add", { context: "editor" })),
  ];
  openForm(msg("Add a language"), parts, bar, () => {
    const [lang, written_in] = [added.value, present.value];
    draft.edit({ do: "translate", route, lang, text: text.value, written_in });
  });
  text.focus();
}

/** @param {Choice[]} choices */
function selectOf(choices) {
  const options = choices.map(({ value, label }) => el("option", { value }, label));
  return el("select", {}, options);
}
