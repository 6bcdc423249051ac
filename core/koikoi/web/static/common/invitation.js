// An invitation: its link, and a QR code where other devices can reach the server.

import { button, el, fill } from "./dom.js";
import { msg } from "./messages.js";

/** @typedef {{links: {url: string, code: string | null}[]}} Invitation */

/**
 * @param {Invitation} invitation
 * @param {string} purpose A noun phrase, or a name, that completes "Link for ..."
 */
export function invitationCard({ links }, purpose) {
  const card = el("div", { class: "invitation row" });
  const choose = (/** @type {number} */ chosen) => {
    const { url, code } = links[chosen] ?? { url: "", code: null };
    // Translators: The purpose is a player's name, "spectators" or "this scorebook".
    const label = msg("Link for {purpose}", { purpose });
    const field = el("input", { value: url, readonly: true, "aria-label": label });
    const copy = button(msg("Copy", { context: "button" }), () => {
      field.select();
      // navigator.clipboard is only for HTTPS and this computer, and not for the home network.
      if (document.execCommand("copy")) copy.textContent = msg("Copied");
    });
    const advice = code
      ? msg("Scan the code with a phone, or send the link.")
      : msg(
          "This link opens only on this computer. For phones, stop koikoi with Ctrl-C and run " +
            "koikoi serve --share. Nothing is lost.",
        );
    const another = () => choose((chosen + 1) % links.length);
    fill(
      card,
      code && el("img", { src: code, alt: msg("QR code for {purpose}", { purpose }) }),
      el(
        "div",
        {},
        el("p", { class: "soft" }, advice),
        el("div", { class: "row" }, field, copy),
        links.length > 1 &&
          button(msg("Does it not open? Try another address"), another, { "data-key": "address" }),
      ),
    );
  };
  choose(0);
  return card;
}
