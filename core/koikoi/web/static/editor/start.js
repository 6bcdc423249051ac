// The editor's front page: drafts to go on with, the user's files, and rules to start from.

import { button, byId, el, fill, notify, openDialog } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { byGame } from "../common/rules-picker.js";
import { addressOf, keep, keptDrafts, newQuery, queryOf } from "./storage.js";

/** @import { Offer } from "../common/rules-picker.js" */

/**
 * @param {string} query
 * @param {string} title
 * @param {string} about
 * @param {HTMLElement} [other] A second thing to do with it
 */
function tile(query, title, about, other) {
  const link = el("a", { href: addressOf(query) }, title);
  return el("li", {}, el("h3", {}, link), el("p", { class: "soft" }, about), other);
}

/** @param {Offer} offer */
function startingFrom(offer) {
  return String(new URLSearchParams({ from: offer.id }));
}

function showDrafts() {
  const tiles = [...keptDrafts()].map(([query, { file, title, about }]) => {
    const name = title || file;
    const resume = el("a", { href: addressOf(query), class: "button primary" }, "Keep editing");
    const discard = button("Discard", () => askToDiscard(query, name), { class: "button quiet" });
    return tile(query, name, about ?? "", el("div", { class: "row" }, resume, discard));
  });
  fill(byId("drafts"), tiles);
  byId("unsaved").hidden = tiles.length === 0;
}

/**
 * @param {string} query
 * @param {string} name
 */
function askToDiscard(query, name) {
  const { dialog, body } = openDialog("Discard this draft?");
  const discard = () => {
    keep(query, null);
    dialog.close();
    showDrafts();
  };
  const words = el("p", {}, `What you have not saved of ${name} will be gone.`);
  fill(body, words, button("Discard it", discard, { class: "button primary" }));
}

async function showRules() {
  /** @type {Record<"variants" | "files", Offer[]>} */
  const { variants, files } = await request("/rules");
  const own = files.map((file) => {
    const href = addressOf(startingFrom(file));
    const build = el("a", { href, class: "button quiet" }, "Start new rules from it");
    return tile(queryOf(file.id), file.name, file.id.slice(2), build);
  });
  fill(byId("files"), own);
  byId("own").hidden = own.length === 0;
  fill(
    byId("bundled"),
    byGame(variants).flatMap(([title, offers], place) => [
      el("h2", {}, place ? title : `Start from ${title} rules`),
      el(
        "ul",
        { class: "tiles" },
        offers.map((one) => tile(startingFrom(one), one.name, one.description)),
      ),
    ]),
  );
}

/** @param {File} file */
async function bringIn(file) {
  const draft = await request(`/editor/bring-in?${new URLSearchParams({ name: file.name })}`, file);
  const query = newQuery();
  if (keep(query, draft)) location.assign(addressOf(query));
  else notify("This browser will not keep a draft. Copy the file into the served folder instead.");
}

const chooser = byId("file", HTMLInputElement);
byId("open").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const [file] = chooser.files ?? [];
  if (file) bringIn(file).catch(tellRefusal);
  chooser.value = "";
});
window.addEventListener("pageshow", showDrafts);
showRules().catch(tellRefusal);
// If this fails, the editor only opens more slowly.
request("/editor/warm-up", {}).catch(() => {});
