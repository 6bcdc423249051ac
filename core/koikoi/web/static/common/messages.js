// The pages' own sentences, in the reader's language. Those about rules come from the server.

/** @typedef {Record<string, string | number>} Values */

/** The reader's language, as koikoi's code for it. */
export const LANG = document.documentElement.dataset.lang ?? "en";
/** The same as a tag for `Intl`, so that dates and numbers follow the page and not the system. */
export const LOCALE = document.documentElement.lang;

/**
 * `plurals` has the form that each number takes, and `messages` has the forms by their English.
 * An earlier script sets it. Awaiting it here would make Safari hide the errors of every script.
 * @type {{plurals: number[], messages: Record<string, string[]>}}
 */
const CATALOGUE = Reflect.get(window, "koikoiCatalogue") ?? { plurals: [], messages: {} };

/**
 * A whole sentence or label, with `{name}` for each value. For a plural, give both forms and then
 * the values, with `n`. A `context`, which must be the first value, tells apart two uses of the
 * same English. The texts must be literals, or the catalogues will miss them.
 * @param {string} english
 * @param {[Values?] | [string, Values]} rest
 */
export function msg(english, ...rest) {
  return pieces(english, rest).join("");
}

/**
 * Like `msg`, where a value may be an element, such as a link.
 * @param {string} english
 * @param {[Record<string, Node | string | number>] | [string, Record<string, Node | string | number>]} rest
 * @returns {(Node | string | number)[]}
 */
export function msgNodes(english, ...rest) {
  return pieces(english, rest);
}

/**
 * @param {string} english
 * @param {any[]} rest
 */
function pieces(english, rest) {
  const [plural, values = {}] = typeof rest[0] === "string" ? rest : ["", ...rest];
  const key = values.context ? `${values.context}\u0004${english}` : english;
  const count = plural ? Math.abs(Number(values.n)) : 1;
  const row = Number.isInteger(count) ? Math.min(count, 100 + (count % 100)) : 2;
  const forms = Object.hasOwn(CATALOGUE.messages, key) ? CATALOGUE.messages[key] : [];
  const template = forms?.[plural ? (CATALOGUE.plurals[row] ?? 0) : 0];
  return (template ?? (count === 1 ? english : plural))
    .split(/\{(\w+)\}/)
    .map((/** @type {string} */ part, /** @type {number} */ n) => (n % 2 ? values[part] : part));
}

/**
 * Items with "and" or "or" before the last, or with commas alone.
 * @param {string[]} items
 * @param {"and" | "or"} [word]
 */
export function listed(items, word) {
  const comma = msg(", ", { context: "between the items of a list" });
  if (!word || items.length < 2) return items.join(comma);
  // Scripts choose no Korean particle, so two items are joined in the same way as many.
  const link =
    word === "and"
      ? msg(" and ", { context: "before the last of many" })
      : msg(" or ", { context: "before the last of many" });
  return items.slice(0, -1).join(comma) + link + items.at(-1);
}

/** What goes between two sentences, which in some languages is nothing. */
export const SPACE = msg("{first} {second}", {
  context: "between two sentences",
  first: "",
  second: "",
});

/**
 * Whole sentences one after another. Empty ones are left out.
 * @param {(string | false | null | undefined)[]} sentences
 */
export function paragraph(...sentences) {
  return sentences.filter(Boolean).join(SPACE);
}
