// Chooses rules: a variant, how many play, and mods.

import { el, fill } from "./dom.js";
import { recall, remember } from "./local-storage.js";
import { listed, msg, msgNodes } from "./messages.js";
import { Refusal, request } from "./requests.js";
import { describedOption, filterOptions } from "./widgets.js";

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} name
 * @property {string} description
 * @property {string} [game] Of a bundled variant
 */
/** @typedef {{variant: string, mods: string[]}} Choice */
/** @typedef {{players: number, teams: boolean, deal: string, partners: string}} Seating */
/**
 * A seating, the mod that gives it if it takes one, and a warning for each rule that does nothing
 * @typedef {Seating & {mod: string, idle_rules: string[]}} Way
 */

export class RulesPicker {
  element = el("div", { class: "picker" });
  #variants = el("select", { id: "picked-rules" });
  #about = el("p", { class: "soft" });
  #seatings = el("div", { class: "segments" });
  #mods = el("div", { class: "ticks" });
  #modsTitle = el("summary", {}, modsTitle(0));
  #problem = el("p", { class: "problem", role: "alert" });
  #loss = el("p", { class: "problem", role: "status" });
  #idle = el("div", { class: "problem", role: "status" });
  #reseating = el("p", { class: "problem", role: "status" });
  /** @type {Offer[]} */
  #offers = [];
  /** In the order that they were ticked, which is the order that they apply in */
  #ticked = new Set(/** @type {string[]} */ ([]));
  #seating = "";
  /** @type {Way | null} */
  #seated = null;
  #asked = 0;
  #onChange;

  /**
   * @param {string} first The variant to start on, if this browser has chosen none before
   * @param {(seating: Seating | null) => void} onChange Null for rules that do not build
   */
  constructor(first, onChange) {
    this.#onChange = onChange;
    this.#variants.append(el("option", { value: first, translate: "no" }, first));
    this.#variants.addEventListener("change", () => this.#changed());
    const filter = el("input", {
      type: "search",
      placeholder: msg("Find", { context: "in a search field" }),
      "aria-label": msg("Find a rule"),
    });
    filter.addEventListener("input", () => filterOptions(this.#mods, filter.value));
    fill(
      this.element,
      el(
        "label",
        { class: "caption", for: "picked-rules" },
        msg("Rules", { context: "caption of a list" }),
      ),
      this.#variants,
      this.#loss,
      this.#about,
      el("details", {}, this.#modsTitle, filter, this.#mods),
      this.#problem,
      this.#idle,
      el(
        "fieldset",
        {},
        el("legend", { class: "caption" }, msg("Players", { context: "caption of a number" })),
        this.#seatings,
      ),
      this.#reseating,
    );
    this.#load(first).catch((error) => this.#refuse(error));
  }

  /** @returns {Choice} */
  get choice() {
    const mods = [this.#seating, ...this.#ticked].filter(Boolean);
    return { variant: this.#variants.value, mods };
  }

  /** @param {string} first */
  async #load(first) {
    /** @type {Record<"variants" | "mods" | "files", Offer[]>} */
    const { variants, mods, files } = await request("/rules");
    this.#offers = [...variants, ...files];
    const bundled = byGame(variants).map(([title, offers]) => groupOf(title, offers));
    fill(this.#variants, groupOf(msg("Your own", { context: "rules" }), files), bundled);
    const [variant, seating, ...added] = (recall("rules") ?? "").split("\n");
    this.#variants.value = this.#offers.find((offer) => offer.id === variant)?.id ?? first;
    this.#seating = seating ?? "";
    const addable = [...mods, ...files];
    this.#ticked = new Set(added.filter((id) => addable.some((mod) => mod.id === id)));
    fill(this.#mods, addable.map(this.#modBox, this));
    const kept = [this.#variants.value, ...this.#ticked];
    const lost = [variant ?? "", ...added].filter((id) => id && !kept.includes(id));
    await this.#changed();
    const names = el("span", { translate: "no" }, listed(lost));
    if (lost.length)
      fill(this.#loss, msgNodes("Chosen last time, but no longer here: {names}", { names }));
  }

  /** @param {Way} way */
  #seatingRadio(way) {
    const checked = this.#seating === way.mod;
    const onchange = () => this.#seat(way);
    const radio = el("input", { type: "radio", name: "seating", checked, onchange });
    return el("label", {}, radio, el("span", {}, way.teams ? msg("Teams") : way.players));
  }

  /** @param {Offer} mod */
  #modBox(mod) {
    const onchange = () => {
      if (!this.#ticked.delete(mod.id)) this.#ticked.add(mod.id);
      this.#changed();
    };
    const box = { type: "checkbox", value: mod.id, checked: this.#ticked.has(mod.id), onchange };
    return describedOption(box, mod.name, mod.description);
  }

  async #changed() {
    const asked = ++this.#asked;
    fill(this.#loss);
    const mods = [...this.#ticked];
    this.#modsTitle.textContent = modsTitle(mods.length);
    try {
      /** @type {[Way, ...Way[]]} */
      const ways = await request("/rules/seatings", { variant: this.#variants.value, mods });
      if (asked !== this.#asked) return;
      this.#reseat(ways);
      fill(this.#seatings, ways.map(this.#seatingRadio, this));
      fill(this.#problem);
    } catch (error) {
      if (asked === this.#asked) this.#refuse(error);
    }
  }

  /**
   * Keep the seating if the rules allow it, and otherwise say that it has changed.
   * @param {[Way, ...Way[]]} ways
   */
  #reseat(ways) {
    const [mod, before] = [this.#seating, this.#seated];
    const way = ways.find((one) => one.mod === mod) ?? ways.find((one) => !one.mod) ?? ways[0];
    this.#seat(way);
    const fits = before
      ? ways.some(({ players, teams }) => players === before.players && teams === before.teams)
      : !mod || way.mod === mod;
    const old = before ? inWords(before) : msg("the players that you had last time");
    // Translators: Each is "teams" or "3 players". The old may be "the players that you had last time".
    const words = msg("These rules do not seat {old}, so the table is now for {now}.", {
      old,
      now: inWords(way),
    });
    fill(this.#reseating, !fits && words);
  }

  /** @param {Way} way */
  #seat(way) {
    this.#seating = way.mod;
    this.#seated = way;
    fill(this.#reseating);
    const { choice } = this;
    const about = this.#offers.find((offer) => offer.id === choice.variant)?.description;
    const sheet = el("a", { href: sheetAddress(choice), target: "_blank" }, msg("Rule sheet"));
    fill(this.#about, about, " ", sheet);
    fill(
      this.#idle,
      way.idle_rules.map((text) => el("p", {}, text)),
    );
    remember("rules", [choice.variant, way.mod, ...this.#ticked].join("\n"));
    this.#onChange(way);
  }

  /** @param {unknown} error */
  #refuse(error) {
    if (!(error instanceof Refusal)) throw error;
    for (const part of [this.#about, this.#idle, this.#seatings, this.#reseating]) fill(part);
    fill(this.#problem, error.message);
    this.#onChange(null);
  }
}

/** @param {Seating} seating */
function inWords({ players, teams }) {
  return teams
    ? msg("teams", { context: "who plays" })
    : msg("{n} player", "{n} players", { n: players });
}

/** @param {number} n */
function modsTitle(n) {
  return n ? msg("House rules added: {n}", { n }) : msg("House rules to add");
}

/**
 * The first game's variants under its name, and then the rest.
 * @param {Offer[]} variants
 * @returns {[string, Offer[]][]}
 */
export function byGame(variants) {
  const first = variants[0]?.game ?? "";
  return [
    [first, variants.filter(({ game }) => game === first)],
    [msg("Related games"), variants.filter(({ game }) => game !== first)],
  ];
}

/**
 * @param {string} label
 * @param {Offer[]} offers
 */
function groupOf(label, offers) {
  const options = offers.map(({ id, name }) =>
    el("option", { value: id }, id.startsWith("./") ? `${name} (${id.slice(2)})` : name),
  );
  return options.length > 0 && el("optgroup", { label }, options);
}

/** @param {Choice} choice */
function sheetAddress({ variant, mods }) {
  const query = new URLSearchParams([["variant", variant], ...mods.map((mod) => ["mod", mod])]);
  return `/rules/sheet?${query}`;
}
