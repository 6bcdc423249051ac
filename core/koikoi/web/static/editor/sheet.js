// What differs from the parent, and the rule sheet, both in the library's words.

import { picture } from "../common/cards.js";
import { byId, el, fillIfChanged } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { secondName } from "../common/scores.js";

/** @import { Difference, Sheet, SheetTable, SheetYaku, View } from "./types.js" */

const [above, pictured, below] = [el("div"), el("div", { class: "yaku" }), el("div")];
byId("sheet").append(above, pictured, below);

/** @param {View} view */
export function showSheet({ sheet, parent, differences }) {
  byId("stale").hidden = sheet !== null;
  if (!sheet) return;
  fillIfChanged(pictured, sheet.yaku, (yaku) => yaku.map(entry));
  fillIfChanged(above, [sheet.title, sheet.description, sheet.source], () => heading(sheet));
  fillIfChanged(below, [sheet.sections, sheet.tables], () => topics(sheet));
  fillIfChanged(byId("differences"), { parent, differences }, () => {
    if (!differences) return [];
    const list = el("ul", {}, differences.map(difference));
    const none = el("p", { class: "soft" }, msg("Nothing yet."));
    const title = msg("What differs from {parent}", { parent: parent ?? "" });
    return [el("h2", {}, title), differences.length ? list : none];
  });
}

/** @param {Difference} spans */
function difference(spans) {
  const parts = spans.map(({ text, subject }) => (subject ? el("b", {}, text) : text));
  return el("li", {}, parts);
}

/** @param {Sheet} sheet */
function heading({ title, description, source }) {
  const about = [description, source && msg("Source: {source}", { source })].filter(Boolean);
  const lines = about.map((words) => el("p", { class: "soft" }, words));
  return [el("p", { class: "sheet-title" }, title), ...lines];
}

/** @param {Sheet} sheet */
function topics({ sections, tables }) {
  return Object.entries(sections).flatMap(([title, sentences]) => {
    const items = sentences.map((sentence) => el("li", {}, sentence));
    const list = items.length > 0 ? el("ul", {}, items) : null;
    return [el("h3", { class: "topic" }, title), list, ...(tables[title] ?? []).map(table)];
  });
}

/** @param {SheetTable} table */
function table({ title, headings, rows }) {
  const heads = headings.map((words) => el("th", { scope: "col" }, words));
  const cell = (/** @type {string} */ words) => el("td", {}, words);
  const lines = rows.map((row) => el("tr", {}, row.map(cell)));
  return el(
    "table",
    { class: "rule-table" },
    el("caption", {}, title),
    el("thead", {}, el("tr", {}, heads)),
    el("tbody", {}, lines),
  );
}

/** @param {SheetYaku} yaku */
function entry({ title, japanese, points, rule, example }) {
  const name = el("span", {}, title, " ", secondName(japanese, title));
  const cards = example.map((card) => el("span", {}, picture(card)));
  return el(
    "article",
    {},
    el("h3", {}, name, el("span", { class: "points" }, points)),
    el("div", { class: "hand fanned" }, cards),
    el("p", {}, rule),
  );
}
