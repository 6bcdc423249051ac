// Tells where today's rules differ from a saved game, and lets the owner score it again.

import { button, el, pageData } from "../common/dom.js";
import { msg } from "../common/messages.js";
import { request } from "../common/requests.js";
import { openChoices } from "../common/widgets.js";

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
      mayRescore && button(msg("Score it again"), () => askToRescore(frame)),
    )
  );
}

/** @param {Frame} frame */
function askToRescore({ differences }) {
  const parts = [
    ...differences.map(({ words }) => el("p", { class: "soft" }, words)),
    el("p", {}, msg("Today's points will replace the saved ones. This cannot be undone.")),
  ];
  openChoices(msg("Score the game again?"), parts, {
    [msg("Keep the saved points")]: () => {},
    [msg("Replace the points")]: () =>
      request(pageData().links.rescore, {}).then(() => location.reload()),
  });
}
