// An invitation: its link, and a QR code where other devices can reach the server.

import { button, el, fill } from "./dom.js";

/** @typedef {{links: {url: string, code: string | null}[]}} Invitation */

/**
 * @param {Invitation} invitation
 * @param {string} purpose Completes "Link for ..."
 */
export function invitationCard({ links }, purpose) {
  const card = el("div", { class: "invitation row" });
  const choose = (/** @type {number} */ chosen) => {
    const { url, code } = links[chosen] ?? { url: "", code: null };
    const field = el("input", { value: url, readonly: true, "aria-label": `Link for ${purpose}` });
    const copy = button("Copy", () => {
      field.select();
      // navigator.clipboard is only for HTTPS and this computer, and not for the home network.
      if (document.execCommand("copy")) copy.textContent = "Copied";
    });
    const advice = code
      ? "Scan the code with a phone, or send the link."
      : "This link opens only on this computer. For phones, stop koikoi with Ctrl-C and run " +
        "koikoi serve --share. Nothing is lost.";
    const another = () => choose((chosen + 1) % links.length);
    fill(
      card,
      code && el("img", { src: code, alt: `QR code for ${purpose}` }),
      el(
        "div",
        {},
        el("p", { class: "soft" }, advice),
        el("div", { class: "row" }, field, copy),
        links.length > 1 &&
          button("Does it not open? Try another address", another, { "data-key": "address" }),
      ),
    );
  };
  choose(0);
  return card;
}
