// The parts of the editor's dialogs that ask for input.

import { el, fill, openDialog } from "../common/dom.js";

/**
 * A dialog whose form ends in a bar that stays in sight.
 * @param {string} title
 * @param {(HTMLElement | false)[]} parts
 * @param {HTMLElement[]} bar
 * @param {() => void} onSubmit
 */
export function openForm(title, parts, bar, onSubmit) {
  const { dialog, body } = openDialog(title);
  const form = el("form", {}, parts, el("div", { class: "bar" }, bar));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (dialog.open) onSubmit();
    dialog.close();
  });
  dialog.classList.toggle("roomy", form.querySelector(".deck") !== null);
  fill(body, form);
  return dialog;
}

/**
 * @param {string} words
 * @param {HTMLElement} input
 */
export function labelled(words, input) {
  return el("label", {}, el("span", {}, words), input);
}

/**
 * Listen for changes to a box's text. What an input method is still composing is not text yet.
 * @param {HTMLElement} box
 * @param {() => void} listener
 */
export function onTyped(box, listener) {
  box.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) listener();
  });
  box.addEventListener("compositionend", listener);
}

/** @param {string} words */
export function submit(words) {
  return el("button", { class: "button primary" }, words);
}
