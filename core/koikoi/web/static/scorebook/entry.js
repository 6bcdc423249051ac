// The dialog in which a round is entered or corrected. The server scores it at every tap.

import { button, el, fill, notify, openDialog, pageData } from "../common/dom.js";
import { Refusal, request, tellRefusal } from "../common/requests.js";
import { endingControls, firstEntry, lacksHolder } from "./endings.js";
import { questionControls } from "./questions.js";
import { gist, reckoning } from "./reckoning.js";
import { isFilled, pileShown } from "./trays.js";
import { fullLabel } from "./words.js";

/** @import { Book, Draft, Entry, Form, Match, Sheet } from "./types.js" */

/** @type {Record<"draft" | "rounds", string>} */
const links = pageData().links;
const OVERTAKEN = 409;

export class EntryDialog {
  #ending = el("div", { class: "ending" });
  #piles = el("div");
  #facts = el("div", { class: "facts" });
  #score = el("div", { class: "reckoning" });
  #more = el("div", { class: "row more" });
  #gist = el("p", { role: "status" });
  #actions = el("div", { class: "row" });
  #toScore = button("How it adds up ↓", () => this.#score.scrollIntoView({ block: "start" }), {
    class: "button quiet soft to-score",
  });
  #footer = el(
    "footer",
    {},
    el("div", { class: "gist" }, this.#gist, this.#toScore),
    this.#actions,
  );
  /** @type {Draft | null} */
  #draft = null;
  /** @type {Refusal | null} */
  #refusal = null;
  /** @type {Promise<void> | null} */
  #asking = null;
  #isStale = false;
  #isSaving = false;
  /** While a number is being typed, its field must stay as it is. */
  #isTyping = false;
  /** Those that have been in sight. No round is saved before all of its questions have. */
  #questionsSeen = new Set(/** @type {string[]} */ ([]));
  /** An empty pile may be one that was forgotten, until it has been in the tray. */
  #pilesSeen = new Set(/** @type {string[]} */ ([]));
  /** @type {Sheet} */
  #sheet;
  /** The place of the round, and the match as it was seen: see `Change` in changing.py */
  #seen;
  #book;
  #dialog;

  /**
   * @param {Book} book
   * @param {number} place
   * @param {Entry | null} old What is being corrected
   * @param {Entry} entry
   */
  constructor(book, place, old, entry) {
    const match = /** @type {Match} */ (book.matches[book.match]);
    this.#book = book;
    this.#seen = { match: book.match, seated: match.players, place, count: book.lines.length, old };
    if (old) entry.winner ??= null;
    this.#sheet = {
      entry,
      match,
      form: /** @type {Form} */ (book.form),
      looks: { pile: "", namesChaff: false, showsRare: false },
      redraw: () => this.#draw(),
      changed: () => this.#changed(),
      restart: (fresh) => {
        [this.#sheet.entry, this.#sheet.looks.pile, this.#draft] = [fresh, "", null];
        this.#changed();
      },
    };
    const title = (old ? book.lines[place]?.title : match.upcoming?.title) || "A round";
    const { dialog, body } = openDialog(title);
    this.#dialog = dialog;
    dialog.classList.add("entry");
    const cards = el("div", {}, this.#ending, this.#piles);
    fill(body, cards, el("div", {}, this.#facts, this.#score, this.#more));
    dialog.append(this.#footer);
    dialog.addEventListener("scroll", () => this.#drawActions());
    // A stray click beside the dialog must not throw the taps away.
    dialog.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
    const noteTyping = (/** @type {Event} */ { type, target }) => {
      this.#isTyping =
        type === "input" && target instanceof Element && target.matches("[type=number]");
    };
    for (const type of ["input", "click"]) dialog.addEventListener(type, noteTyping, true);
    this.#offerMore();
    this.#changed();
  }

  /**
   * Someone may have changed the match under this round.
   * @param {Book} book
   */
  hear(book) {
    this.#book = book;
    if (this.#dialog.open && !this.#isSaving) this.#changed();
  }

  #changed() {
    this.#isStale = true;
    this.#asking ??= this.#ask().finally(() => {
      this.#asking = null;
      this.#draw();
    });
    this.#draw();
  }

  /** One request at a time. Taps that are made meanwhile go together in the next. */
  async #ask() {
    while (this.#isStale) {
      this.#isStale = false;
      try {
        const asked = { ...this.#seen, new: this.#sheet.entry };
        this.#draft = lacksHolder(this.#sheet) ? null : await request(links.draft, asked);
        this.#refusal = null;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#refusal = error;
      }
    }
  }

  #draw() {
    const [sheet, draft, refusal] = [this.#sheet, this.#draft, this.#refusal];
    const { piles, facts } = questionControls(sheet, draft?.questions ?? []);
    const shown = pileShown(sheet, this.#pilesAsked);
    if (shown) this.#pilesSeen.add(fullLabel(shown));
    const heading = this.#dialog.querySelector("h2");
    if (heading && draft) heading.textContent = draft.title;
    redraw(this.#ending, endingControls(sheet));
    if (!this.#isTyping) {
      redraw(this.#piles, piles);
      redraw(this.#facts, facts);
    }
    redraw(this.#score, draft && !refusal ? reckoning(sheet, draft) : []);
    const soFar = this.#nextPile && draft?.outcome ? "More piles to enter." : gist(sheet, draft);
    this.#gist.textContent = refusal?.message ?? soFar;
    this.#gist.className = refusal ? "problem" : "";
    this.#drawActions();
    this.#dialog.ariaBusy = String(this.#asking !== null);
  }

  #drawActions() {
    const { bottom, height } = this.#facts.getBoundingClientRect();
    const edge = this.#footer.getBoundingClientRect().top + 8;
    const isInSight = height === 0 || bottom <= edge;
    const score = this.#score.getBoundingClientRect();
    const isScoreBelow = Boolean(this.#draft?.scores.length) && score.bottom > edge;
    this.#toScore.classList.toggle("idle", !isScoreBelow || Boolean(this.#nextPile));
    if (isInSight && !this.#isTyping && !this.#nextPile) this.#noteSeen();
    const isOvertaken = this.#refusal?.status === OVERTAKEN;
    redraw(this.#actions, isOvertaken ? this.#waysOn() : [this.#saveButton()]);
  }

  #noteSeen() {
    for (const asked of this.#draft?.questions ?? []) this.#questionsSeen.add(fullLabel(asked));
  }

  get #hasUnseen() {
    return (this.#draft?.questions ?? [])
      .filter(({ is_pile, is_rare }) => !is_pile && !is_rare)
      .some((asked) => !this.#questionsSeen.has(fullLabel(asked)));
  }

  get #pilesAsked() {
    return (this.#draft?.questions ?? []).filter((asked) => asked.is_pile);
  }

  get #nextPile() {
    if (this.#seen.old) return undefined;
    return this.#pilesAsked.find(
      (pile) => !this.#pilesSeen.has(fullLabel(pile)) && !isFilled(this.#sheet, pile),
    );
  }

  #saveButton() {
    const next = this.#nextPile;
    if (next && !this.#refusal) {
      const turn = () => {
        this.#sheet.looks.pile = fullLabel(next);
        this.#draw();
        this.#dialog.scrollTo({ top: 0 });
      };
      const attributes = { class: "button primary", "data-key": "save" };
      return button(`Next: ${next.who || next.label}`, turn, attributes);
    }
    if (this.#hasUnseen && this.#draft?.outcome) {
      const showRest = () => {
        this.#draw();
        this.#facts.scrollIntoView({ block: "start" });
        this.#noteSeen();
        this.#drawActions();
      };
      return button("More to answer ↓", showRest, { "data-key": "save" });
    }
    const words = this.#seen.old ? "Save the correction" : "Save the round";
    const attributes = { class: "button primary", "data-key": "save" };
    // With no answer from the server, saving is the way to try again.
    const disabled = this.#refusal ? this.#refusal.status !== 0 : !this.#draft?.outcome;
    return button(words, () => this.#save(), { ...attributes, disabled });
  }

  /** The taps are kept, in case the round that came first was another. */
  #waysOn() {
    const asNext = () => {
      const count = this.#book.lines.length;
      this.#seen = { ...this.#seen, place: count, count, old: null };
      this.#changed();
    };
    const { match, seated, old } = this.#seen;
    const now = match === this.#book.match ? this.#book.matches[match] : undefined;
    const canFollow = !old && now?.upcoming && now.players.every((name, n) => name === seated[n]);
    return [
      canFollow && button("Mine is the next round", asNext),
      button("See the scores", () => this.#dialog.close(), { class: "button primary" }),
    ];
  }

  async #save() {
    const seen = this.#questionsSeen.size;
    await this.#asking;
    // The last tap may have raised a question since the button was drawn.
    const isAnswered = this.#questionsSeen.size === seen && !this.#hasUnseen && !this.#nextPile;
    if (isAnswered) await this.#send(this.#sheet.entry);
  }

  /** @param {Entry | null} entry Null removes the round */
  async #send(entry) {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      await request(links.rounds, { ...this.#seen, new: entry });
      notify(null);
      this.#dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal && error.status === OVERTAKEN)) tellRefusal(error);
      this.#changed();
    } finally {
      this.#isSaving = false;
    }
  }

  #offerMore() {
    if (!this.#seen.old) return;
    const quiet = { class: "button quiet soft", "data-key": "remove" };
    const confirm = () =>
      fill(
        this.#more,
        button("Yes, remove it", () => this.#send(null), { "data-key": "remove" }),
        button("Keep it", () => this.#offerMore()),
      );
    const insert = () => {
      this.#seen.old = null;
      fill(this.#more, el("p", { class: "soft" }, "The later rounds will move up by one."));
      const { form, match } = this.#sheet;
      this.#sheet.restart(firstEntry(form, match, form.has_stops ? "stop" : "exhausted"));
    };
    fill(
      this.#more,
      button("Remove this round", confirm, quiet),
      button("Add a missed round before it", insert, { class: quiet.class }),
    );
  }
}

/**
 * Fill an element, unless nothing in it would change: a tap under way must not lose its button.
 * @param {HTMLElement} parent
 * @param {import("../common/dom.js").Child[]} children
 */
function redraw(parent, children) {
  const fresh = el("div", {}, children);
  if (fresh.innerHTML !== parent.innerHTML) fill(parent, [...fresh.childNodes]);
}
