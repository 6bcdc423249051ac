// The editor's front page: drafts to go on with, the user's files, and rules to start from.

import { button, byId, el, fill } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { byGame } from "../common/rules-picker.js";
import { onFileChosen, openChoices } from "../common/widgets.js";
import { addressOf, completed, dateOf, forget, keep, keptDrafts, newId } from "./storage.js";

/** @import { Offer } from "../common/rules-picker.js" */
/** @import { Listed } from "./storage.js" */

/**
 * @param {string} href
 * @param {string} title
 * @param {string} about
 * @param {HTMLElement} [other] A second thing to do with it
 */
function tile(href, title, about, other) {
  const link = el("a", { href, class: "stretched" }, title);
  return el("li", {}, el("h3", {}, link), el("p", { class: "soft" }, about), other);
}

/** @param {Offer} offer */
function startingFrom(offer) {
  return `/editor/draft?${new URLSearchParams({ from: offer.id })}`;
}

async function showDrafts() {
  const tiles = (await keptDrafts()).map((draft) => {
    const [href, isNew] = [addressOf(draft), draft.version === null];
    const name = draft.title || (isNew ? "New rules" : draft.file);
    const resume = el("a", { href, class: "button primary" }, "Keep editing");
    const discard = button("Discard", () => askToDiscard(draft, name), { class: "button quiet" });
    const date = el("time", { datetime: new Date(draft.edited).toISOString() }, dateOf(draft));
    const when = el("p", { class: "soft" }, isNew ? "" : `${draft.file}, `, date);
    const buttons = el("div", { class: "row" }, resume, discard);
    return tile(href, name, draft.about, el("div", {}, when, buttons));
  });
  fill(byId("drafts"), tiles);
  byId("unsaved").hidden = tiles.length === 0;
}

/**
 * @param {Listed} draft
 * @param {string} name
 */
function askToDiscard(draft, name) {
  const words = el("p", {}, `What you have not saved of ${name} will be gone.`);
  const discard = () => forget(draft).then(showDrafts);
  openChoices("Discard this draft?", [words], { "Discard it": discard });
}

async function showRules() {
  /** @type {Record<"variants" | "files", Offer[]>} */
  const { variants, files } = await request("/rules");
  const own = files.map((file) => {
    const href = startingFrom(file);
    const build = el("a", { href, class: "button quiet" }, "Start new rules from it");
    const path = file.id.slice(2);
    return tile(addressOf({ id: "", file: path, version: "" }), file.name, path, build);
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
async function importFile(file) {
  const read = await request(`/editor/bring-in?${new URLSearchParams({ name: file.name })}`, file);
  const draft = completed({ ...read, id: newId() });
  await keep(draft);
  location.assign(addressOf(draft));
}

onFileChosen(importFile);
window.addEventListener("pageshow", () => showDrafts().catch(tellRefusal));
showRules().catch(tellRefusal);
// If this fails, the editor only opens more slowly.
request("/editor/warm-up", {}).catch(() => {});
