// The draft. Its text is the only state: the server interprets it, and applies each edit to it.

import { notify } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { Refusal, request } from "../common/requests.js";
import { addressOf, completed, forget, keep, keptDraft, newId } from "./storage.js";
import { asProblem, unpacked } from "./types.js";

/** @import { Edit, Problem, View } from "./types.js" */
/** @import { Kept } from "./storage.js" */
/** @typedef {Pick<Kept, "file" | "text" | "version">} Opened */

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
  /** The text before a run of changes to one value, and after the latest of them */
  #run = { what: "", before: "", after: "" };
  /** Whether this page made the draft's id. Another tab may be writing under any other. */
  #ownsId = false;
  #kept;
  #saved;

  /**
   * @param {Opened & Partial<Kept>} kept
   * @param {string} [saved] The text of its file
   */
  constructor(kept, saved) {
    this.#kept = completed(kept);
    this.#saved = saved;
  }

  /** The draft that this page's address stands for. */
  static async open() {
    const asked = new URLSearchParams(location.search);
    const [id, file, parent] = ["draft", "file", "from"].map((key) => asked.get(key));
    if (id) {
      try {
        return await Draft.#resume(await keptDraft(id));
      } catch (error) {
        if (!(file && error instanceof Refusal && error.status === 404)) throw error;
      }
    }
    if (file) {
      const read = await request("/editor/open", { file });
      return new Draft(read, read.text);
    }
    if (!parent) throw new Refusal(msg("This address names no rules."), 404);
    return new Draft(await request("/editor/start", { parent }));
  }

  /** @param {Kept} kept */
  static async #resume(kept) {
    if (kept.version === null) return new Draft(kept);
    // The draft opens even if its file is gone. Saving then writes it again.
    const read = await request("/editor/open", { file: kept.file }).catch(() => null);
    return new Draft(kept, read?.version === kept.version ? read.text : undefined);
  }

  /** What every request about the draft carries */
  get sent() {
    return { file: this.#kept.file, text: this.#kept.text };
  }

  get version() {
    return this.#kept.version;
  }

  get isSaved() {
    return this.#kept.text === this.#saved;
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
    if (this.#found?.text !== this.#kept.text)
      return asProblem(msg("They are still being checked."));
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

  /**
   * @param {Opened} read What a file holds, now that it was written or read again
   * @param {string} [text] What the draft is to say from here on
   */
  attachToFile(read, text = this.#kept.text) {
    if (text !== this.#kept.text) this.#remember("");
    Object.assign(this.#kept, { file: read.file, version: read.version });
    this.#saved = read.text;
    this.#setText(text);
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
    const kept = this.#kept;
    const before = kept.id ? { id: kept.id, edited: kept.edited } : null;
    kept.text = text;
    kept.edited = Math.max(Date.now(), kept.edited + 1);
    if (this.isSaved) {
      for (const stamp of [before, kept.replaces]) if (stamp) forget(stamp);
      Object.assign(kept, { id: "", replaces: null });
    } else {
      if (!this.#ownsId) Object.assign(kept, { id: newId(), replaces: before });
      keep(kept);
    }
    this.#ownsId = !this.isSaved;
    const address = addressOf(kept);
    if (!location.href.endsWith(address)) history.replaceState(null, "", address);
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
      // Successive edits of one value all apply to the text from before the first. Its line then
      // keeps its position, even if one of the edits removed it for matching the inherited value.
      const what = edit ? subjectOf(edit) : "";
      const isRun = what && what === this.#run.what && sent.text === this.#run.after;
      const before = isRun ? this.#run.before : sent.text;
      const view = unpacked(await request(address, { ...sent, text: before, edit }));
      if (this.#kept.text !== sent.text) return; // what was typed meanwhile comes first
      if (edit) this.#run = { what, before, after: view.text };
      if (view.text !== sent.text) {
        this.#remember(what);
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
   * Store a title and a summary with the draft, for the front page, which builds no rules.
   * @param {View} view
   */
  #describe({ summary }) {
    Object.assign(this.#kept, summary);
    if (this.#ownsId) keep(this.#kept);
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
 * A key for the single value that an edit sets, or "". A later edit with that key supersedes it.
 * @param {Edit} edit
 */
function subjectOf(edit) {
  const isSingle = edit.do === "build" || (edit.do === "set" && typeof edit.value !== "object");
  return isSingle ? JSON.stringify(edit.route) : "";
}
