// Studies the draft against its parent, and shows the report.

import { Connection } from "../common/connection.js";
import { button, el, fill, openDialog } from "../common/dom.js";
import { LOCALE, msg } from "../common/messages.js";
import { request } from "../common/requests.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export async function study(draft) {
  const { link } = await request("/editor/studies", draft.sent);
  const { dialog, body } = openDialog(msg("What do these rules do?"));
  const bar = el("progress", { "aria-label": msg("Matches played") });
  const count = el("p", { class: "soft" }, msg("Getting ready…"));
  const about = msg(
    "Bots are playing your rules on the same deals: with all your changes, with none, and with each taken back in turn.",
  );
  const cancel = button(msg("Cancel"), () => dialog.close());
  fill(body, el("p", {}, about), bar, count, cancel);

  let isRunning = false;
  let hasReport = false;
  const stopIfUnwanted = () => isRunning && !dialog.open && connection.send("cancel");
  const connection = new Connection(() => link, {
    state(state) {
      isRunning = state === "open";
      stopIfUnwanted();
    },
    message({ done, of, report, closed }) {
      if (report) {
        hasReport = true;
        dialog.classList.add("roomy", "report");
        const apart = el(
          "a",
          { href: report, target: "_blank" },
          msg("Open it on a page of its own"),
        );
        fill(
          body,
          el("iframe", { src: report, title: msg("The study's report") }),
          el("p", {}, apart),
        );
      } else if (closed && !hasReport) {
        fill(body, el("p", { class: "problem", role: "alert" }, closed));
      } else if (of) {
        Object.assign(bar, { max: of, value: done });
        count.textContent = msg("{done} of {all} matches", {
          done: done.toLocaleString(LOCALE),
          all: of.toLocaleString(LOCALE),
        });
      }
    },
  });
  dialog.addEventListener("close", stopIfUnwanted);
}
