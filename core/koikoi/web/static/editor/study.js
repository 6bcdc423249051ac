// Studies the draft against its parent, and shows the report.

import { Connection } from "../common/connection.js";
import { button, el, fill, openDialog } from "../common/dom.js";
import { request } from "../common/requests.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft */
export async function study(draft) {
  const { link } = await request("/editor/studies", draft.sent);
  const { dialog, body } = openDialog("What do these rules do?");
  const bar = el("progress", { "aria-label": "Matches played" });
  const count = el("p", { class: "soft" }, "Getting ready…");
  const about = "Bots are playing your rules, and those that you started from, on the same deals.";
  const cancel = button("Cancel", () => dialog.close());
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
        const apart = el("a", { href: report, target: "_blank" }, "Open it on a page of its own");
        fill(body, el("iframe", { src: report, title: "The study's report" }), el("p", {}, apart));
      } else if (closed && !hasReport) {
        fill(body, el("p", { class: "problem", role: "alert" }, closed));
      } else if (of) {
        Object.assign(bar, { max: of, value: done });
        count.textContent = `${done.toLocaleString("en")} of ${of.toLocaleString("en")} matches`;
      }
    },
  });
  dialog.addEventListener("close", stopIfUnwanted);
}
