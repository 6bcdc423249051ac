// The form for a new scorebook.

import { byId, pageData } from "../common/dom.js";
import { postAndGo } from "../common/requests.js";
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

postAndGo(byId("new-book"), begin, "/scorebooks", () => {
  const name = byId("book-name", HTMLInputElement).value;
  return { name, rules: picker.choice, ...seats.value };
});
