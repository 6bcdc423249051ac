// The dialog in which a round is entered or corrected. The server scores it at every tap.

import { button, el, fill, notify, openDialog, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { Refusal, request, tellRefusal } from "../common/requests.js";
import { endingControls, firstEntry, setEnding, stillToChoose } from "./endings.js";
import { changesInWords, idOf, matchTitle } from "./format.js";
import { Layout } from "./layout.js";
import { scorePreview, summaryLine, warningsOf } from "./preview.js";
import { isUnanswered, questionsOf } from "./questions.js";
import { holdHeight, redraw } from "./redraw.js";
import { sizeOf } from "./trays.js";
import { storeUnsaved } from "./unsaved.js";

/** @import { Kind, Unsaved } from "./unsaved.js" */
/** @import { Book, Entry, Form, Match, Question, Sheet } from "./types.js" */

/** @type {Record<"draft" | "rounds", string>} */
const links = pageData().links;
const OVERTAKEN = 409;

export class EntryDialog {
  #more = el("div", { class: "removal" });
  #ending = el("div", { class: "ending" });
  #layout = new Layout();
  #score = el("div", { class: "preview" });
  #summary = el("p", { role: "status" });
  #actions = el("div", { class: "row" });
  #toScore = button(msg("How it adds up ↓"), () => this.#score.scrollIntoView({ block: "start" }), {
    class: "button quiet soft to-score",
  });
  #footer = el("footer", {}, this.#summary, this.#toScore, this.#actions);
  /** @type {Refusal | null} */
  #refusal = null;
  /** @type {Promise<void> | null} */
  #request = null;
  #isStale = false;
  #isSaving = false;
  /** Whether the entry has unsaved changes, and so is stored in the browser */
  #isKept;
  /** The questions that have been on the screen. A round cannot be saved until all have. */
  #questionsSeen = new Set(/** @type {string[]} */ ([]));
  /** The piles that have been shown. One that is empty and unseen may have been forgotten. */
  #traysSeen = new Set(/** @type {string[]} */ ([]));
  /** @type {Sheet} */
  #sheet;
  /** @type {Kind} */
  #kind;
  #seen;
  #sent;
  #book;
  #dialog;
  #moveTo;

  /**
   * @param {Book} book
   * @param {Unsaved} unsaved It has `isOpen` if it comes from the browser's storage
   * @param {{closed: () => void, moveTo: (match: number, entry: Entry) => void}} follow
   */
  constructor(book, { seen, entry, aside = {}, sent, isOpen }, follow) {
    const match = /** @type {Match} */ (book.matches[book.match]);
    this.#book = book;
    this.#seen = seen;
    this.#sent = sent;
    this.#moveTo = follow.moveTo;
    this.#kind = seen.old || seen.place < seen.count ? "correction" : "round";
    this.#isKept = isOpen !== undefined;
    this.#sheet = {
      entry,
      aside,
      match,
      form: /** @type {Form} */ (book.form),
      draft: null,
      looks: {
        pile: "",
        namesChaff: false,
        showsRare: false,
        showsExtras: false,
        otherSales: new Map(),
      },
      redraw: () => this.#draw(),
      changed: () => {
        this.#isKept = true;
        this.#update();
      },
      reshaped: () => {
        this.#layout.release();
        this.#sheet.changed();
      },
      restart: (fresh) => {
        [this.#sheet.entry, this.#sheet.looks.pile, this.#sheet.draft] = [fresh, "", null];
        this.#isKept ||= fresh.playing !== undefined;
        this.#layout.clear();
        this.#questionsSeen.clear();
        this.#update();
      },
    };
    const title = book.lines[seen.place]?.title || match.upcoming?.title || msg("A round");
    const { dialog, body } = openDialog(title);
    this.#dialog = dialog;
    dialog.classList.add("entry");
    const cards = el("div", {}, this.#asSaved(), this.#more, this.#ending, this.#layout.top);
    fill(body, cards, el("div", {}, this.#layout.facts, this.#score));
    dialog.append(this.#footer);
    dialog.addEventListener("scroll", () => this.#drawActions());
    // A stray click beside the dialog must not close it.
    dialog.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
    dialog.addEventListener("close", () => {
      this.#storeUnsaved();
      follow.closed();
    });
    notify(null);
    this.#offerMore();
    this.#update();
  }

  /** @param {string} choice A person who won, or another ending */
  setEnding(choice) {
    setEnding(this.#sheet, choice, this.#sheet.entry.ending === "counted");
  }

  /**
   * Someone may have changed the match under this round.
   * @param {Book} book
   */
  setBook(book) {
    this.#book = book;
    if (this.#dialog.open && !this.#isSaving) this.#update();
  }

  #storeUnsaved() {
    const { entry, aside } = this.#sheet;
    const unsaved = { seen: this.#seen, entry, aside, sent: this.#sent, isOpen: this.#dialog.open };
    if (this.#isKept) storeUnsaved(this.#kind, unsaved);
  }

  /** @param {string | null} notice */
  #finish(notice) {
    if (this.#isKept) storeUnsaved(this.#kind, null);
    this.#isKept = false;
    this.#dialog.close();
    notify(notice);
  }

  #update() {
    this.#storeUnsaved();
    this.#isStale = true;
    this.#request ??= this.#ask().finally(() => {
      this.#request = null;
      this.#draw();
    });
    this.#draw();
  }

  /** One request at a time. Taps that are made meanwhile go together in the next. */
  async #ask() {
    while (this.#isStale) {
      this.#isStale = false;
      const { entry } = this.#sheet;
      try {
        await this.#findSent();
        const asked = { ...this.#seen, new: entry };
        const answer = stillToChoose(this.#sheet) ? null : await request(links.draft, asked);
        // The ending was changed meanwhile, so this answer has the wrong questions.
        if (entry !== this.#sheet.entry) continue;
        if (answer?.was_saved) return this.#finish(msg("That round has been saved."));
        [this.#sheet.draft, this.#refusal] = [answer, null];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#refusal = error;
      }
    }
  }

  /** If a save that got no answer was made after all, any taps since then are a correction. */
  async #findSent() {
    const sent = this.#sent;
    if (!sent || JSON.stringify(sent) === JSON.stringify(this.#sheet.entry)) return;
    if (!(await request(links.draft, { ...this.#seen, new: sent })).was_saved) return;
    const count = this.#seen.count + (this.#seen.old ? 0 : 1);
    [this.#seen, this.#sent] = [{ ...this.#seen, count, old: sent }, undefined];
    this.#storeUnsaved();
  }

  #draw() {
    if (!this.#dialog.open) return;
    const [sheet, draft, refusal] = [this.#sheet, this.#draft, this.#refusal];
    const heading = this.#dialog.querySelector("h2");
    if (heading && draft) heading.textContent = draft.title;
    this.#dialog.classList.toggle("counted", sheet.entry.ending === "counted");
    redraw(this.#ending, endingControls(sheet));
    this.#layout.draw(sheet, this.#questions);
    this.#traysSeen.add(`${sheet.looks.pile} ${sheet.looks.namesChaff}`);
    if (refusal) fill(this.#score, el("p", { class: "problem" }, refusal.message));
    else fill(this.#score, draft && scorePreview(sheet, draft));
    // Otherwise a dialog that is scrolled to its end would slide down as the score got shorter.
    holdHeight(this.#score);
    const isUnfinished = this.#nextTray && !this.#nextTray.namesChaff && draft?.outcome;
    const soFar = isUnfinished ? msg("More piles to enter.") : summaryLine(sheet, draft);
    const isDoubted = !isUnfinished && draft?.outcome && warningsOf(draft).length > 0;
    this.#summary.textContent = refusal?.message ?? soFar;
    this.#summary.className = refusal || isDoubted ? "doubt" : "";
    this.#drawActions();
    this.#dialog.ariaBusy = String(this.#request !== null);
  }

  #drawActions() {
    const edge = this.#screen[1] + 8;
    const scoreEnd = this.#score.lastElementChild?.getBoundingClientRect().bottom ?? 0;
    const isScoreBelow = Boolean(this.#draft?.scores.length) && scoreEnd > edge;
    this.#toScore.classList.toggle("idle", !isScoreBelow || Boolean(this.#nextTray));
    for (const asked of this.#questions) {
      const box = this.#layout.boxOf(asked);
      if (box && box.bottom <= edge) this.#questionsSeen.add(idOf(asked));
    }
    const isOvertaken = this.#refusal?.status === OVERTAKEN;
    this.#footer.classList.toggle("overtaken", isOvertaken);
    redraw(this.#actions, isOvertaken ? this.#conflictButtons() : [this.#saveButton()]);
  }

  get #draft() {
    return this.#sheet.draft;
  }

  get #questions() {
    return this.#draft || this.#refusal ? questionsOf(this.#sheet) : [];
  }

  /** The questions to be shown before saving: those not yet seen, and those that must be answered */
  get #unseen() {
    const isTrayOnTop = this.#layout.top.childElementCount > 0;
    const [top, bottom] = this.#screen;
    const isMissed = (/** @type {Question} */ asked) => {
      const box = isUnanswered(this.#sheet, asked) && this.#layout.boxOf(asked);
      return box
        ? box.top < top - 8 || box.bottom > bottom + 8
        : !this.#questionsSeen.has(idOf(asked));
    };
    return this.#questions
      .filter(
        ({ is_pile, is_rare, is_optional }) =>
          !(is_pile && isTrayOnTop) && !is_rare && !is_optional,
      )
      .filter(isMissed);
  }

  /** @returns {[number, number]} Where the header ends, and where the footer begins */
  get #screen() {
    const top = this.#dialog.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
    return [top, this.#footer.getBoundingClientRect().top];
  }

  /** The next pile to be shown, or else the chaff of one. Those of the pile in the tray come first. */
  get #nextTray() {
    const piles = this.#questions.filter((asked) => asked.is_pile);
    const isUnseen = (/** @type {Question} */ pile, /** @type {boolean} */ namesChaff) =>
      !this.#traysSeen.has(`${idOf(pile)} ${namesChaff}`);
    const unnamed = piles.filter((pile) => pile.needs_names && isUnseen(pile, true));
    const empty = piles.filter((pile) => isUnseen(pile, false) && !sizeOf(this.#sheet, pile));
    const pile =
      unnamed.find((one) => idOf(one) === this.#sheet.looks.pile) ??
      (this.#seen.old ? undefined : empty[0]) ??
      unnamed[0];
    return pile && { pile, namesChaff: unnamed.includes(pile) };
  }

  #saveButton() {
    const attributes = { class: "button primary", "data-key": "save" };
    const next = this.#nextTray;
    if (next && !this.#refusal) {
      const pile = next.pile.who || next.pile.label;
      const words = next.namesChaff ? msg("Next: which chaff") : msg("Next: {pile}", { pile });
      return button(el("span", {}, words), () => this.#turnTray(), attributes);
    }
    const waits = this.#questions.some((asked) => isUnanswered(this.#sheet, asked));
    if (this.#unseen.length > 0 && (this.#draft?.outcome || waits)) {
      return button(msg("More to answer ↓"), () => this.#showUnseen(), { "data-key": "save" });
    }
    let words = this.#seen.old ? msg("Save the correction") : msg("Save the round");
    if (this.#difference) words = msg("Score it again");
    if (this.#draft?.outcome && warningsOf(this.#draft).length > 0) words = msg("Save it anyway");
    // With no answer from the server, saving is the way to try again.
    const disabled = this.#refusal ? this.#refusal.status !== 0 : !this.#draft?.outcome;
    return button(words, () => this.#save(), { ...attributes, disabled });
  }

  #turnTray() {
    const next = this.#nextTray;
    if (!next) return;
    Object.assign(this.#sheet.looks, { pile: idOf(next.pile), namesChaff: next.namesChaff });
    this.#draw();
    this.#layout.piles?.scrollIntoView({ block: "nearest" });
  }

  /** Bring the highest question that has not been seen to the top, or else go on by a screen. */
  #showUnseen() {
    const [top, bottom] = this.#screen;
    const tops = this.#unseen.map((asked) => this.#layout.boxOf(asked)?.top ?? top);
    const start = Math.min(...tops) - top;
    const isAbove = start < -8 && this.#unseen.every((asked) => isUnanswered(this.#sheet, asked));
    this.#dialog.scrollBy({ top: start > 8 || isAbove ? start : 0.8 * (bottom - top) });
    this.#drawActions();
  }

  /** The buttons for when someone else has saved first. This entry can still be used. */
  #conflictButtons() {
    const { match, matches, lines } = this.#book;
    const { seated, old } = this.#seen;
    const takes = (/** @type {Match | undefined} */ one) =>
      !old && one?.upcoming && JSON.stringify(one.players) === JSON.stringify(seated);
    const goOn = (/** @type {Partial<import("./types.js").Seen>} */ seen) => {
      [this.#seen, this.#sent] = [{ ...this.#seen, ...seen }, undefined];
      this.#update();
    };
    // The key tells `redraw` when a listener would be stale.
    const key = { "data-seen": `${match} ${matches.length} ${lines.length}` };
    const close = button(msg("See the scores"), () => this.#dialog.close(), {
      class: "button primary",
    });
    if (this.#seen.matches === matches.length) {
      const asNext = () => goOn({ place: lines.length, count: lines.length });
      return [takes(matches[match]) && button(msg("Mine is the next round"), asNext, key), close];
    }
    const last = matches.length - 1;
    const move = () => {
      this.#finish(null);
      this.#moveTo(last, this.#sheet.entry);
    };
    return [
      button(matchTitle(match), () => goOn({ match, matches: matches.length }), key),
      last > match && takes(matches[last]) ? button(matchTitle(last), move, key) : close,
    ];
  }

  async #save() {
    const state = () => JSON.stringify([this.#questionsSeen.size, warningsOf(this.#draft)]);
    const before = state();
    await this.#request;
    // The last tap may have raised a question or a doubt since the button was drawn.
    const isAnswered = state() === before && this.#unseen.length === 0 && !this.#nextTray;
    if (isAnswered && this.#dialog.open) await this.#send(this.#sheet.entry);
  }

  /** @param {Entry | null} entry Null removes the round */
  async #send(entry) {
    if (this.#isSaving) return;
    this.#isSaving = true;
    if (entry) [this.#sent, this.#isKept] = [structuredClone(entry), true];
    this.#storeUnsaved();
    try {
      const answer = await request(links.rounds, { ...this.#seen, new: entry });
      this.#finish(answer.was_saved ? msg("That had been saved already.") : null);
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 0;
      if (status !== OVERTAKEN) tellRefusal(error);
      if (status >= 400 && status < 500) this.#sent = undefined;
      this.#update();
    } finally {
      this.#isSaving = false;
    }
  }

  get #difference() {
    return this.#seen.old && this.#book.lines[this.#seen.place]?.difference;
  }

  #asSaved() {
    const points = this.#book.lines[this.#seen.place]?.outcome?.result.payments;
    if (!this.#difference || !points) return null;
    const saved = changesInWords(this.#sheet.match, points);
    return el(
      "p",
      { class: "soft" },
      msg("Saved as: {saved}. Below, it is scored by today's rules.", { saved }),
    );
  }

  /** "Keep it" takes the very place of "Remove this round", so a double tap removes nothing. */
  #offerMore() {
    if (!this.#seen.old) return;
    const quiet = { class: "button quiet soft" };
    const confirm = () =>
      fill(
        this.#more,
        button(msg("Keep it", { context: "a round" }), () => this.#offerMore(), {
          "data-key": "remove",
        }),
        button(msg("Yes, remove it"), () => this.#send(null)),
      );
    const insert = () => {
      this.#seen.old = null;
      fill(this.#more, el("p", { class: "soft" }, msg("The later rounds will move up by one.")));
      const { form, match } = this.#sheet;
      this.#sheet.aside = {};
      const { playing, away } = this.#sheet.entry;
      const ending = form.has_stops ? String(playing?.[0] ?? 0) : "exhausted";
      this.#sheet.restart(firstEntry(form, match, ending, { playing, away }));
    };
    fill(
      this.#more,
      button(msg("Remove this round"), confirm, { ...quiet, "data-key": "remove" }),
      button(msg("Add a missed round before it"), insert, quiet),
    );
  }
}
