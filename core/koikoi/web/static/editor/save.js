// Saves the draft, and asks before a file would be lost or spoilt.

import { el, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { openChoices } from "../common/widgets.js";
import { labelled, openForm, submit } from "./form.js";
import { inWords } from "./problems.js";

/** @import { Draft } from "./draft.js" */
/** @import { Problem } from "./types.js" */

/**
 * The reasons to ask before saving.
 * @typedef {object} Concerns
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
 * Ask for a name and save. The file stays in its folder, so that its relative paths still work.
 * @param {Draft} draft
 * @param {string} title
 */
export function askForName(draft, title) {
  const { file } = draft.sent;
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const value = nameFor(draft, title);
  const name = el("input", { type: "text", value, required: true, pattern: "[^\\/\\\\]+" });
  name.title = msg("A name with no slashes");
  const about = msg(
    "It goes in the folder “{folder}”, on the computer that runs koikoi. You can then choose it for any game.",
    { folder: `${pageData().folder_name}/${folder}`.replace(/\/+$/, "") },
  );
  const bar = [labelled(msg("File name"), name), submit(msg("Save the file"))];
  openForm(msg("Save your rules"), [el("p", {}, about)], bar, () => {
    // An input method may give the dot and the ending in full-width letters.
    const typed = name.value
      .trim()
      .replace(/[.．。][a-zａ-ｚ]{3,4}$/i, (end) => `.${end.slice(1).normalize("NFKC")}`);
    const chosen = folder + (/\.(ya?ml|json)$/i.test(typed) ? typed : `${typed}.yaml`);
    saveAs(draft, chosen).catch(tellRefusal);
  });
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
  const concerns = { fault, warnings: [...warnings.breaks, ...warnings.losses] };
  // With no version, a file that is there is asked about once the server has refused it.
  const isAsked = version === null ? warnings.losses.length > 0 : fault || concerns.warnings.length;
  if (!isAsked) return write(draft, file, version, concerns);
  const words = version && msg("Under another name, {file} stays as it is.", { file });
  askFirst(draft, file, words, concerns, {
    [version ? msg("Replace it anyway") : msg("Save it anyway")]: () =>
      write(draft, file, version, concerns),
  });
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} version The one that may be written over
 * @param {Concerns} concerns
 */
async function write(draft, file, version, concerns) {
  const { sent } = draft;
  const text = concerns.fault || file === sent.file ? sent.text : await namedAfter(sent, file);
  const answer = await request("/editor/save", { file, text, version });
  if (!answer.conflict) {
    const saved = { file, text: answer.text, version: answer.version };
    // What was typed meanwhile stays, as a change that is not saved yet.
    return draft.attachToFile(saved, draft.sent.text === sent.text ? saved.text : undefined);
  }
  const isOwn = file === sent.file && draft.version !== null;
  /** @type {Record<string, () => unknown>} */
  const choices = {};
  if (answer.base && !isOwn)
    choices[msg("Put my changes into {file}", { file })] = () => putInto(draft, answer.base);
  if (answer.version) {
    choices[msg("Replace it with mine")] = () => write(draft, file, answer.version, concerns);
    if (isOwn) choices[msg("Open theirs instead")] = () => takeTheirs(draft, file);
  }
  askFirst(draft, file, answer.conflict, answer.version ? concerns : { warnings: [] }, choices);
}

/**
 * Apply the draft's changes to a file that it is built on, switch to that file, and save it.
 * @param {Draft} draft
 * @param {string} base
 */
async function putInto(draft, base) {
  const { file, text } = await request("/editor/put-into", { ...draft.sent, base });
  draft.attachToFile(file, text);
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
  draft.attachToFile(theirs, theirs.text);
}

/**
 * @param {Draft} draft
 * @param {string} file
 * @param {string | null} words What stands in the way
 * @param {Concerns} concerns
 * @param {Record<string, () => unknown>} others The choices besides a new name
 */
function askFirst(draft, file, words, { fault, warnings }, others) {
  const parts = [
    fault && el("p", {}, msg("Your rules may not be playable as they are:")),
    fault && el("div", { class: "fault error" }, inWords(fault.at_control ?? fault)),
    ...warnings.map((one) => el("p", { class: "fault warning" }, one)),
    words && el("p", {}, words),
  ];
  const rename = () => askForName(draft, `${stemOf(file)} 2`);
  openChoices(msg("Nothing was saved yet"), parts, {
    [msg("Save under another name")]: rename,
    ...others,
  });
}

/** @param {string} file */
function stemOf(file) {
  return file.replace(/^.*\/|\.\w+$/g, "");
}
