// Saves the draft, and asks before anything of somebody else's would be lost.

import { button, el, fill, openDialog } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";

/** @import { Draft } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {string} title The rules' name, for a file that has none yet
 */
export async function save(draft, title) {
  if (draft.version === null) askForName(draft, title);
  else await write(draft, draft.sent.file, draft.version);
}

/**
 * The file stays in its folder, where the paths that it names still lead right.
 * @param {Draft} draft
 * @param {string} title
 */
export function askForName(draft, title) {
  const { file } = draft.sent;
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const stem = title
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-");
  const value = stem ? `${stem}.yaml` : file.slice(folder.length);
  const name = el("input", { type: "text", value, required: true, pattern: "[^\\/\\\\]+" });
  name.title = "A name with no slashes";
  const { dialog, body } = openDialog("Save your rules");
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!dialog.open) return;
    dialog.close();
    const typed = name.value.trim();
    const chosen = folder + (/\.(ya?ml|json)$/i.test(typed) ? typed : `${typed}.yaml`);
    write(draft, chosen, chosen === file ? draft.version : null).catch(tellRefusal);
  };
  const bar = el(
    "div",
    { class: "bar" },
    el("label", {}, el("span", {}, "File name"), name),
    el("button", { class: "button primary" }, "Save the file"),
  );
  const about =
    "It goes in the folder that koikoi serves, and you can then choose it for any game.";
  fill(body, el("form", { onsubmit }, el("p", {}, about), bar));
  name.focus();
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} version The one that may be written over
 */
async function write(draft, file, version) {
  const { text } = draft.sent;
  const answer = await request("/editor/save", { file, text, version });
  if (answer.conflict) askAboutConflict(draft, file, answer);
  else draft.standsFor({ file, text, version: answer.version });
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {{conflict: string, version: string}} answer
 */
function askAboutConflict(draft, file, { conflict, version }) {
  const { dialog, body } = openDialog("Nothing was saved yet");
  const choice = (/** @type {string} */ words, /** @type {() => unknown} */ action) =>
    button(words, () => {
      dialog.close();
      Promise.resolve(action()).catch(tellRefusal);
    });
  const takeTheirs = async () => {
    const theirs = await request("/editor/open", { file });
    draft.write(theirs.text, "");
    draft.standsFor(theirs);
  };
  const stem = file.replace(/^.*\/|\.\w+$/g, "");
  const rename = choice("Save under another name", () => askForName(draft, `${stem} 2`));
  rename.classList.add("primary");
  const choices = [
    rename,
    choice("Replace it with mine", () => write(draft, file, version)),
    file === draft.sent.file && draft.version !== null && choice("Open theirs instead", takeTheirs),
  ];
  fill(body, el("p", {}, conflict), el("div", { class: "row" }, choices));
}
