// Saves the draft, and asks before a file would be lost or spoilt.

import { button, el, fill, openDialog, pageData } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { inWords } from "./problems.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem } from "./types.js" */

/**
 * @param {Draft} draft
 * @param {string} title The rules' name, for a file that has none yet
 */
export async function save(draft, title) {
  if (draft.version === null) askForName(draft, title);
  else await saveAs(draft, draft.sent.file);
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
    saveAs(draft, chosen).catch(tellRefusal);
  };
  const bar = el(
    "div",
    { class: "bar" },
    el("label", {}, el("span", {}, "File name"), name),
    el("button", { class: "button primary" }, "Save the file"),
  );
  const place = `“${pageData().folder_name}/${folder}`.replace(/\/+$/, "”");
  const about = `It goes in the folder ${place}, on the computer that runs koikoi. You can then choose it for any game.`;
  fill(body, el("form", { onsubmit }, el("p", {}, about), bar));
  name.focus();
}

/**
 * @param {Draft} draft
 * @param {string} file
 */
async function saveAs(draft, file) {
  const version = file === draft.sent.file ? draft.version : null;
  if (version !== null && draft.isSaved) return write(draft, file, version);
  const fault = await draft.fault();
  if (!fault || version === null) return write(draft, file, version, fault);
  const words = `Saving would replace ${file}. Under another name, that file stays as it is.`;
  askFirst(draft, file, words, fault, {
    "Replace it anyway": () => write(draft, file, version, fault),
  });
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} version The one that may be written over
 * @param {Problem} [fault]
 */
async function write(draft, file, version, fault) {
  const { sent } = draft;
  const text = fault || file === sent.file ? sent.text : await namedAfter(sent, file);
  const answer = await request("/editor/save", { file, text, version });
  if (answer.conflict) {
    const isOwn = file === sent.file && draft.version !== null;
    askFirst(draft, file, answer.conflict, fault, {
      "Replace it with mine": () => write(draft, file, answer.version, fault),
      ...(isOwn && { "Open theirs instead": () => takeTheirs(draft, file) }),
    });
    return;
  }
  if (text !== sent.text && draft.sent.text === sent.text) draft.write(text, "");
  draft.standsFor({ file, text, version: answer.version });
}

/**
 * The text with the name that it should have in a new file. No failure here stops a save.
 * @param {Draft["sent"]} sent
 * @param {string} file
 * @returns {Promise<string>}
 */
async function namedAfter(sent, file) {
  const edit = { do: "name-after", stem: stemOf(file) };
  return (await request("/editor/edit", { ...sent, edit }).catch(() => sent)).text;
}

/**
 * @param {Draft} draft
 * @param {string} file
 */
async function takeTheirs(draft, file) {
  const theirs = await request("/editor/open", { file });
  draft.write(theirs.text, "");
  draft.standsFor(theirs);
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string} words What stands in the way
 * @param {Problem | undefined} fault
 * @param {Record<string, () => unknown>} others The choices besides a new name
 */
function askFirst(draft, file, words, fault, others) {
  const { dialog, body } = openDialog("Nothing was saved yet");
  const rename = () => askForName(draft, `${stemOf(file)} 2`);
  const choices = Object.entries({ "Save under another name": rename, ...others }).map(
    ([name, action], place) => {
      const choose = () => {
        dialog.close();
        Promise.resolve(action()).catch(tellRefusal);
      };
      return button(name, choose, { class: place ? "button" : "button primary" });
    },
  );
  const warning = fault && [
    el("p", {}, "Your rules may not be playable as they are:"),
    el("div", { class: "fault error" }, inWords(fault.at_control ?? fault)),
  ];
  fill(body, warning, el("p", {}, words), el("div", { class: "row" }, choices));
}

/** @param {string} file */
function stemOf(file) {
  return file.replace(/^.*\/|\.\w+$/g, "");
}
