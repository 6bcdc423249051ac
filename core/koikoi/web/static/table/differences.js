// Tells where today's rules differ from a saved game, and lets the owner score it again.

import { button, el, fill, openDialog, pageData } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";

/** @import {Frame} from "./types.js" */

/**
 * @param {Frame} frame
 * @param {number} [only] The deal to tell of, if not all
 */
export function differencesOf(frame, only) {
  const told = frame.differences.filter(({ deal }) => deal === (only ?? deal));
  const mayRescore = frame.may_rescore && pageData().links.rescore !== undefined;
  return (
    told.length > 0 &&
    el(
      "div",
      { class: "problem" },
      told.map(({ words }) => el("p", {}, words)),
      mayRescore && button("Score it again", () => askToRescore(frame)),
    )
  );
}

/** @param {Frame} frame */
function askToRescore({ differences }) {
  const { dialog, body } = openDialog("Score the game again?");
  const rescore = () =>
    request(pageData().links.rescore, {}).then(() => location.reload(), tellRefusal);
  const keep = button("Keep the saved points", () => dialog.close(), { class: "button primary" });
  fill(
    body,
    differences.map(({ words }) => el("p", { class: "soft" }, words)),
    el("p", {}, "Today's points will replace the saved ones. This cannot be undone."),
    el("div", { class: "row" }, keep, button("Replace the points", rescore)),
  );
}
