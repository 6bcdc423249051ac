// The draft. Its text is all that there is: the server says what it means, and edits it.

import { notify } from "../common/dom.js";
import { Refusal, request } from "../common/requests.js";
import { addressOf, keep, keptDrafts, newQuery, queryOf } from "./storage.js";
import { asProblem, unpacked } from "./types.js";

/** @import { Edit, Problem, View } from "./types.js" */
/** @import { Kept } from "./storage.js" */

/**
 * @typedef {object} Watcher
 * @property {() => void} text The text, or whether it is saved, has changed
 * @property {(view: View) => void} view
 * @property {(problems: Problem[]) => void} problems All of them, after the slow checks
 * @property {(words: string) => void} failure No view could be had
 */

const MOST_UNDONE = 200;
// Changes of one thing that follow each other as closely as this are undone together.
const ONE_GO_MS = 1500;
// A plugin that loops must not keep a draft from being saved.
const PATIENCE_MS = 5000;
const CHANGES_LISTED = 3;

export class Draft {
  /** @type {Watcher | null} */
  #watcher = null;
  /** @type {Edit[]} */
  #edits = [];
  /** @type {string[]} */
  #past = [];
  #last = { what: "", at: 0 };
  #needsView = false;
  /** @type {Promise<void> | null} */
  #work = null;
  #isEditing = false;
  #isChecking = false;
  /** @type {string | null} */
  #unchecked = null;
  /** @type {{text: string, problems: Problem[]} | null} */
  #found = null;
  #isStored = false;
  #kept;
  #query;
  /** False while the browser fails to keep it */
  isSafe = true;

  /**
   * @param {Kept} kept
   * @param {string} query
   */
  constructor(kept, query) {
    this.#kept = kept;
    this.#query = query;
    this.#isStored = keptDrafts().has(query);
  }

  /** The draft that this page's address stands for. */
  static async open() {
    const asked = new URLSearchParams(location.search);
    const file = asked.get("file");
    const query = file === null ? String(asked) : queryOf(file);
    const kept = keptDrafts().get(query);
    if (kept) return new Draft(kept, query);
    if (file !== null) {
      const read = await request("/editor/open", { file });
      return new Draft({ ...read, saved: read.text }, query);
    }
    const parent = asked.get("from");
    if (parent === null) throw new Refusal("This browser does not have that draft.", 404);
    return new Draft(await request("/editor/start", { parent }), newQuery());
  }

  /** What every request about the draft carries */
  get sent() {
    return { file: this.#kept.file, text: this.#kept.text };
  }

  get version() {
    return this.#kept.version;
  }

  get isSaved() {
    return this.#kept.text === this.#kept.saved;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** @param {Watcher} watcher */
  watch(watcher) {
    this.#watcher = watcher;
    watcher.text();
    this.refresh();
  }

  refresh() {
    this.#needsView = true;
    this.#start();
  }

  /** Wait until every change that was asked for is in the text. */
  async settled() {
    while (this.#edits.length > 0 || this.#isEditing) await this.#work;
  }

  /** The first error in the text as it is now, if it has one. */
  async fault() {
    await Promise.race([this.#work, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    if (this.#found?.text !== this.#kept.text) return asProblem("They are still being checked.");
    return this.#found.problems.find((one) => one.severity === "error");
  }

  /**
   * @param {string} text
   * @param {string} what Changes with the same word may be undone together
   */
  write(text, what) {
    this.#remember(what);
    this.#setText(text);
    this.refresh();
  }

  /** @param {Edit} edit */
  edit(edit) {
    const waiting = this.#edits.at(-1);
    if (waiting && subjectOf(edit) && subjectOf(waiting) === subjectOf(edit)) this.#edits.pop();
    this.#edits.push(edit);
    this.#start();
  }

  undo() {
    const text = this.#past.pop();
    if (text === undefined) return;
    this.#edits = [];
    this.#last.what = "";
    this.#setText(text);
    this.refresh();
  }

  /** @param {Kept} file What a file holds, now that it was written or read again */
  standsFor({ file, text, version }) {
    keep(this.#query, null);
    this.#query = queryOf(file);
    this.#kept = { file, version, saved: text, text: this.#kept.text };
    this.#setText(this.#kept.text);
    this.refresh();
  }

  /** @param {string} what */
  #remember(what) {
    const isOneGo = what && what === this.#last.what && Date.now() - this.#last.at < ONE_GO_MS;
    if (!isOneGo) this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.#kept.text];
    this.#last = { what, at: Date.now() };
  }

  /** @param {string} text */
  #setText(text) {
    this.#kept.text = text;
    this.isSafe = keep(this.#query, this.isSaved ? null : this.#kept) || this.isSaved;
    this.#isStored = !this.isSaved;
    const address = addressOf(this.#query);
    if (this.isSafe && !location.href.endsWith(address)) history.replaceState(null, "", address);
    this.#watcher?.text();
  }

  /** One request at a time, so that each change is made to the text that the last one left. */
  #start() {
    this.#work ??= (async () => {
      try {
        while (this.#edits.length > 0 || this.#needsView) await this.#ask(this.#edits.shift());
      } finally {
        this.#work = null;
      }
    })();
  }

  /** @param {Edit | undefined} edit */
  async #ask(edit) {
    const { sent } = this;
    this.#needsView = false;
    this.#isEditing = Boolean(edit);
    try {
      const address = edit ? "/editor/edit" : "/editor/view";
      const view = unpacked(await request(address, { ...sent, edit }));
      if (this.#kept.text !== sent.text) return; // what was typed meanwhile comes first
      if (view.text !== sent.text) {
        this.#remember(edit ? subjectOf(edit) : "");
        this.#setText(view.text);
      }
      if (this.#edits.length > 0) return;
      this.#found = view;
      this.#describe(view);
      this.#watcher?.view(view);
      this.#unchecked = view.is_checked ? null : view.text;
      this.#check();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (edit) notify(error.message);
      else if (this.#kept.text === sent.text) {
        this.#found = { text: sent.text, problems: [asProblem(error.message)] };
        this.#watcher?.failure(error.message);
      }
      this.#needsView ||= Boolean(edit); // the control goes back to what the text says
    } finally {
      this.#isEditing = false;
    }
  }

  /**
   * Note what the front page says of this draft, since that page loads no rules.
   * @param {View} view
   */
  #describe({ sheet, parent, differences }) {
    const topics = [...new Set(differences?.map((line) => line.split(": ")[0]))];
    const more = topics.length - CHANGES_LISTED;
    const listed =
      topics.slice(0, CHANGES_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
    const about = listed && `Changed from ${parent}: ${listed}.`;
    this.#kept.title = sheet?.title ?? this.#kept.title ?? "";
    this.#kept.about = sheet ? about : "It has a problem to mend.";
    if (this.#isStored) keep(this.#query, this.#kept);
  }

  async #check() {
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.#unchecked === this.#kept.text) {
      const { sent } = this;
      this.#unchecked = null;
      const problems = await request("/editor/problems", sent).catch((error) => [
        asProblem(error.message),
      ]);
      if (this.#kept.text !== sent.text) continue;
      this.#found = { text: sent.text, problems };
      this.#watcher?.problems(problems);
    }
    this.#isChecking = false;
  }
}

/**
 * What an edit sets, if a later one of the same thing would make it needless.
 * @param {Edit} edit
 */
function subjectOf(edit) {
  return edit.do === "set" && edit.value !== null ? JSON.stringify(edit.route) : "";
}
