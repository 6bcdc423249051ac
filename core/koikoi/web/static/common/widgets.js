// Small controls that several pages use.

import { button, byId, el, fill, openDialog } from "./dom.js";
import { tellRefusal } from "./requests.js";

/** @import {Attribute, Child} from "./dom.js" */

/**
 * Open a dialog with a button for each choice. Any of them closes it, and the first is emphasised.
 * @param {string} title
 * @param {Child[]} parts
 * @param {Record<string, () => unknown>} choices The action for each label
 */
export function openChoices(title, parts, choices) {
  const { dialog, body } = openDialog(title);
  const buttons = Object.entries(choices).map(([label, action], place) => {
    const choose = () => {
      dialog.close();
      Promise.resolve(action()).catch(tellRefusal);
    };
    return button(label, choose, { class: place ? "button" : "button primary" });
  });
  fill(body, parts, el("div", { class: "row" }, buttons));
}

/**
 * A checkbox or a radio button, with a title and a description.
 * @param {Record<string, Attribute>} attributes The input's
 * @param {string} title
 * @param {string} about
 */
export function describedOption(attributes, title, about) {
  const words = el("span", {}, el("b", {}, title), " ", el("span", { class: "soft" }, about));
  return el("label", { class: "option" }, el("input", attributes), words);
}

/**
 * Show only the options that contain some text. A hyphen matches a space, and a full-width
 * letter its plain form.
 * @param {HTMLElement} list
 * @param {string} text
 */
export function filterOptions(list, text) {
  const plain = (/** @type {string} */ words) =>
    words.normalize("NFKC").toLowerCase().replaceAll("-", " ");
  for (const label of list.querySelectorAll("label")) {
    label.hidden = !plain(label.textContent ?? "").includes(plain(text.trim()));
  }
}

/** @param {(file: File) => Promise<void>} open Gets the file chosen with the page's #open button */
export function onFileChosen(open) {
  const chooser = byId("file", HTMLInputElement);
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) open(file).catch(tellRefusal);
    chooser.value = ""; // so that the same file can be chosen again
  });
}
