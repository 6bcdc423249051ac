// The form for a new scorebook.

import { byId, pageData } from "../common/dom.js";
import { request, tellRefusal } from "../common/requests.js";
import { RulesPicker } from "../common/rules-picker.js";
import { Seats } from "./seats.js";

const begin = byId("begin", HTMLButtonElement);
const seats = new Seats();
const picker = new RulesPicker(pageData().variant, (rules) => {
  begin.disabled = !rules;
  if (rules) seats.show(rules);
});
byId("picker").append(picker.element);
byId("seats").append(seats.element);

byId("new-book").addEventListener("submit", async (event) => {
  event.preventDefault();
  begin.disabled = true;
  const name = byId("book-name", HTMLInputElement).value;
  try {
    const { go } = await request("/scorebooks", { name, rules: picker.choice, ...seats.value });
    location.assign(go);
  } catch (error) {
    begin.disabled = false;
    tellRefusal(error);
  }
});

// The Back button may bring the page back as it was left.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
