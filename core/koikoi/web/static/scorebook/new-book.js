// The form for a new scorebook.

import { byId, pageData } from "../common/dom.js";
import { keepOnSwitch } from "../common/language-switch.js";
import { postAndGo } from "../common/requests.js";
import { RulesPicker } from "../common/rules-picker.js";
import { Seats } from "./seats.js";
import { TermsForm } from "./terms.js";

const begin = byId("begin", HTMLButtonElement);
const name = byId("book-name", HTMLInputElement);
keepOnSwitch("book", name);
const seats = new Seats([], keepOnSwitch);
const terms = new TermsForm({}, () => seats.value.players, keepOnSwitch);
seats.onChange = (removed) => (removed === undefined ? terms.draw() : terms.forget(removed));
const picker = new RulesPicker(pageData().variant, (rules) => {
  begin.disabled = !rules;
  if (rules) seats.show(rules);
});
byId("picker").append(picker.element);
byId("seats").append(seats.element);
byId("terms").append(terms.element);

const asked = () => ({
  name: name.value,
  rules: picker.choice,
  ...seats.value,
  terms: terms.value,
});
postAndGo(byId("new-book"), begin, "/scorebooks", asked, (error) => terms.tell(error));
