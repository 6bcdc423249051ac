// What the server says of a draft. editor/controls/parts.py explains a control.

/** @typedef {(string | number)[]} Route */
/** @typedef {string | Record<string, string>} Texts One for all readers, or one for each language */
/** @typedef {{value: any, label: string, help: string}} Choice */
/** @typedef {{choice: any, words: string, route: Route, value: any}} Override */

// The choices that make a formula. editor/formula_parts.py explains them.
/** @typedef {{of: string, names: string[]}} Count */
/** @typedef {{count: Count, relation: string, number: number, upper: number}} Clause */
/** @typedef {{clauses: Clause[], joint: string, is_negated: boolean}} Condition */
/**
 * @typedef {object} Amount
 * @property {string} shape
 * @property {number} base
 * @property {number} step
 * @property {Count | null} count
 * @property {number} beyond
 * @property {Condition | null} condition
 * @property {number | null} most
 */
/** @typedef {Condition | Amount} Parts */

/**
 * @typedef {object} Builder
 * @property {string} place
 * @property {Clause} first_clause
 * @property {number} base
 * @property {Parts | null} parts
 * @property {string} sentence
 * @property {string} note
 */

/**
 * @typedef {object} Term editor/controls/vocabulary.py explains it
 * @property {string} of
 * @property {string} label
 * @property {Choice[]} choices
 * @property {string} who
 * @property {string} layout
 * @property {string[]} relations
 * @property {number} number
 * @property {number} minimum
 * @property {number} maximum
 * @property {boolean} takes_cards
 * @property {string[]} names
 * @property {string[]} places
 */
/** @typedef {{sentences: Term[], things: Term[], sets: Choice[]}} Vocabulary */

/**
 * @typedef {object} Control
 * @property {Route} route
 * @property {string[]} slot
 * @property {string} kind
 * @property {string} label
 * @property {string} help
 * @property {any} value
 * @property {any} inherited
 * @property {boolean} is_own
 * @property {boolean} is_removable
 * @property {boolean} is_first
 * @property {boolean} is_rare
 * @property {number} step
 * @property {number | null} minimum
 * @property {number | null} maximum
 * @property {boolean} may_be_off
 * @property {boolean} takes_formula
 * @property {Choice[]} choices
 * @property {Override[]} overrides
 * @property {Choice[]} languages
 * @property {string[]} cards
 * @property {Control[]} children
 * @property {string} adding
 * @property {any} blank
 * @property {Builder | null} builder
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} hint
 * @property {{message: string, hint: string}} [at_control] The same, with labels for keys
 * @property {number} line In the draft, or 0
 * @property {string} place In another file, or empty
 * @property {string[]} route
 */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} description
 * @property {string} source
 * @property {Record<string, string[]>} sections
 * @property {Record<string, SheetTable[]>} tables By the title of their section
 * @property {SheetYaku[]} yaku
 */
/** @typedef {{title: string, headings: string[], rows: string[][]}} SheetTable */
/** @typedef {Record<"title" | "japanese" | "points" | "rule", string> & {example: string[]}} SheetYaku */
/** @typedef {{text: string, subject?: string}[]} Difference One line, as spans */
/** @typedef {{id: string, name: string, needs: string[], points: number}} KnownYaku */

/**
 * @typedef {object} View
 * @property {string} text
 * @property {{title: string, controls: Control[]}[] | null} sections
 * @property {Vocabulary} [vocabulary]
 * @property {KnownYaku[]} [known_yaku]
 * @property {string[] | null} [deck]
 * @property {string | null} [eleventh_month]
 * @property {Problem[]} problems
 * @property {boolean} is_checked
 * @property {Sheet | null} sheet
 * @property {string | null} parent
 * @property {Difference[] | null} differences
 * @property {{title?: Texts, about: Texts}} summary For the list of drafts
 */

/** @typedef {{do: string, route?: Route} & Record<string, unknown>} Edit */

/**
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {(control: Control) => void} show
 * @property {HTMLElement} [aside] Buttons of an input's that stand with its label
 * @property {HTMLElement} [below] More of an input, on lines of its own
 */

/**
 * A failure to check a draft, as its one problem.
 * @param {string} message
 * @returns {Problem}
 */
export function asProblem(message) {
  return { severity: "error", message, hint: "", line: 0, place: "", route: [] };
}

/**
 * Give each control its choices, and the fields that were left out as empty.
 * @param {any} answer
 * @returns {View}
 */
export function unpacked(answer) {
  /** @type {(packed: any) => Control} */
  const whole = (packed) => ({
    ...answer.unset,
    ...packed,
    choices: answer.choices[packed.choices] ?? [],
    children: packed.children.map(whole),
  });
  for (const section of answer.sections ?? []) section.controls = section.controls.map(whole);
  return answer;
}
