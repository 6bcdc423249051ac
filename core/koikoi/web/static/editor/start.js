// The editor's front page: drafts to go on with, the user's files, and rules to start from.

import { button, byId, el, fill } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { request, tellRefusal } from "../common/requests.js";
import { byGame } from "../common/rules-picker.js";
import { onFileChosen, openChoices } from "../common/widgets.js";
import { forReader } from "./languages.js";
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
    const name = forReader(draft.title) || (isNew ? msg("New rules") : draft.file);
    const resume = el("a", { href, class: "button primary" }, msg("Keep editing"));
    const discard = button(msg("Discard", { context: "editor" }), () => askToDiscard(draft, name), {
      class: "button quiet",
    });
    const date = el("time", { datetime: new Date(draft.edited).toISOString() }, dateOf(draft));
    const when = el("p", { class: "soft" }, isNew ? "" : listed([draft.file, ""]), date);
    const buttons = el("div", { class: "row" }, resume, discard);
    return tile(href, name, forReader(draft.about), el("div", {}, when, buttons));
  });
  fill(byId("drafts"), tiles);
  byId("unsaved").hidden = tiles.length === 0;
}

/**
 * @param {Listed} draft
 * @param {string} name
 */
function askToDiscard(draft, name) {
  const words = el("p", {}, msg("What you have not saved of {name} will be gone.", { name }));
  const discard = () => forget(draft).then(showDrafts);
  openChoices(msg("Discard this draft?"), [words], { [msg("Discard it")]: discard });
}

async function showRules() {
  /** @type {Record<"variants" | "files", Offer[]>} */
  const { variants, files } = await request("/rules");
  const own = files.map((file) => {
    const href = startingFrom(file);
    const build = el("a", { href, class: "button quiet" }, msg("Start new rules from it"));
    const path = file.id.slice(2);
    return tile(addressOf({ id: "", file: path, version: "" }), file.name, path, build);
  });
  fill(byId("files"), own);
  byId("own").hidden = own.length === 0;
  fill(
    byId("bundled"),
    byGame(variants).flatMap(([title, offers], place) => [
      el("h2", {}, place ? title : msg("Start from {game} rules", { game: title })),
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
// The Back button may bring the page back as it was left.
window.addEventListener("pageshow", (event) => event.persisted && showDrafts().catch(tellRefusal));
showDrafts().catch(tellRefusal);
showRules().catch(tellRefusal);
// If this fails, the editor only opens more slowly.
request("/editor/warm-up", {}).catch(() => {});
