// Saves the draft, and asks before a file would be lost or spoilt.

import { button, el, fill, openDialog, pageData } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { inWords } from "./problems.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem } from "./types.js" */

/**
 * What speaks against saving.
 * @typedef {object} Doubts
 * @property {Problem | undefined} [fault] In the draft itself
 * @property {string[]} warnings What the save would break or leave out
 */

/**
 * @param {Draft} draft
 * @param {string} title The rules' name, for a file that has none yet
 */
export async function save(draft, title) {
  if (draft.version === null) askForName(draft, title);
  else await saveAs(draft, draft.sent.file);
}

/**
 * A draft's file, or a name for one.
 * @param {Draft} draft
 * @param {string} title
 */
export function fileOf(draft, title) {
  return draft.version === null ? nameFor(draft, title) : draft.sent.file;
}

/**
 * @param {Draft} draft
 * @param {string} title
 */
function nameFor(draft, title) {
  const { file, text } = draft.sent;
  const words = (title || stemOf(file)).toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${words?.join("-") ?? "rules"}.${/^\s*\{\s*"/.test(text) ? "json" : "yaml"}`;
}

/**
 * The file stays in its folder, where the paths that it names still lead right.
 * @param {Draft} draft
 * @param {string} title
 */
export function askForName(draft, title) {
  const { file } = draft.sent;
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const value = nameFor(draft, title);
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
  const [fault, warnings] = await Promise.all([
    version !== null && draft.isSaved ? undefined : draft.fault(),
    request("/editor/before-saving", { file, text: draft.sent.text }),
  ]);
  const doubts = { fault, warnings: [...warnings.breaks, ...warnings.losses] };
  // With no version, a file that is there is asked about once the server has refused it.
  const isAsked = version === null ? warnings.losses.length > 0 : fault || doubts.warnings.length;
  if (!isAsked) return write(draft, file, version, doubts);
  const words = version && `Under another name, ${file} stays as it is.`;
  askFirst(draft, file, words, doubts, {
    [version ? "Replace it anyway" : "Save it anyway"]: () => write(draft, file, version, doubts),
  });
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} version The one that may be written over
 * @param {Doubts} doubts
 */
async function write(draft, file, version, doubts) {
  const { sent } = draft;
  const text = doubts.fault || file === sent.file ? sent.text : await namedAfter(sent, file);
  const answer = await request("/editor/save", { file, text, version });
  if (!answer.conflict) {
    const saved = { file, text: answer.text, version: answer.version };
    // What was typed meanwhile stays, as a change that is not saved yet.
    return draft.standsFor(saved, draft.sent.text === sent.text ? saved.text : undefined);
  }
  const isOwn = file === sent.file && draft.version !== null;
  /** @type {Record<string, () => unknown>} */
  const choices = {};
  if (answer.base && !isOwn)
    choices[`Put my changes into ${file}`] = () => putInto(draft, answer.base);
  if (answer.version) {
    choices["Replace it with mine"] = () => write(draft, file, answer.version, doubts);
    if (isOwn) choices["Open theirs instead"] = () => takeTheirs(draft, file);
  }
  askFirst(draft, file, answer.conflict, answer.version ? doubts : { warnings: [] }, choices);
}

/**
 * Go on as a draft of a file that these rules are built on, with their changes, and save that.
 * @param {Draft} draft
 * @param {string} base
 */
async function putInto(draft, base) {
  const { file, text } = await request("/editor/put-into", { ...draft.sent, base });
  draft.standsFor(file, text);
  await saveAs(draft, file.file);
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
  draft.standsFor(theirs, theirs.text);
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} words What stands in the way
 * @param {Doubts} doubts
 * @param {Record<string, () => unknown>} others The choices besides a new name
 */
function askFirst(draft, file, words, { fault, warnings }, others) {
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
  const listed = warnings.map((one) => el("p", { class: "fault warning" }, one));
  fill(body, warning, listed, words && el("p", {}, words), el("div", { class: "row" }, choices));
}

/** @param {string} file */
function stemOf(file) {
  return file.replace(/^.*\/|\.\w+$/g, "");
}
