// The shapes that the server sends: see scorebooks/views.py, and schemas/scorebook.schema.json.

/**
 * @typedef {object} SideEntry
 * @property {string[]} [captured]
 * @property {number} [chaff]
 * @property {Record<string, number>} [counters]
 * @property {number} [paid]
 * @property {boolean} [improved]
 */

/**
 * @typedef {object} Entry
 * @property {"stop" | "exhausted" | "check" | "plugin"} ending
 * @property {number | null} [winner] Missing, beside a check, until someone is chosen
 * @property {string} [check]
 * @property {string[]} [shown]
 * @property {number | null} [score]
 * @property {boolean} [void]
 * @property {SideEntry[]} [sides]
 * @property {number[]} [calls]
 * @property {number} [cards_left]
 * @property {string[]} [field]
 * @property {string[]} [dealt_to_field]
 * @property {string} [counted_as]
 * @property {Record<string, number>} [counters]
 * @property {string[]} [answers]
 */

/** @typedef {{id: string, title: string, value: number}} Count */
/** @typedef {{round: number, void: boolean, winners: number[], payments: number[], totals: number[]}} Result */
/** @typedef {{result: Result, headline: string, notes: string[], verdict: string}} Outcome */
/** @typedef {{entry: Entry, title: string, outcome: Outcome | null, summary: string, remarks: string[], problem: string}} Line */
/** @typedef {{name: string, seats: number[], total: number, counters: Count[]}} Side */

/**
 * @typedef {object} Match
 * @property {string[]} players
 * @property {number} dealer
 * @property {string} date
 * @property {Side[]} sides
 * @property {number} starting_points
 * @property {{title: string, month: number, dealer: number, counters: Count[]} | null} upcoming
 * @property {boolean} is_over
 * @property {number[]} winners
 */

/** @typedef {{id: string, title: string, rule: string, winners: (number | null)[]}} Check */
/** @typedef {{title: string, players: number, teams: boolean, checks: Check[], plugins_may_end: boolean, plain_chaff: string[], reads_whole_pile: boolean}} Form */
/** @typedef {{player: string, matches: number, won: number, drawn: number, rounds_won: number, points: number}} Standing */

/**
 * @typedef {object} Book
 * @property {string} name
 * @property {Form} form
 * @property {Standing[]} standings
 * @property {Match[]} matches
 * @property {number} match The one that `lines` are of
 * @property {Line[]} lines
 * @property {import("../common/sharing.js").Invitation | null} [invitation]
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Question
 * @property {"captured" | "shown" | "calls" | "improved" | "counted_as" | "cards_left" | "field" | "dealt_to_field" | "counters" | "paid" | "score"} key
 * @property {number | null} whose
 * @property {string} id
 * @property {string} label
 * @property {string} who
 * @property {number} base
 * @property {string[]} cards
 * @property {string[]} kinds
 * @property {boolean} needs_names
 * @property {boolean} is_rare
 */

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {Question[]} questions
 * @property {import("../common/scores.js").Score[]} scores
 * @property {string[]} remarks
 * @property {Outcome | null} outcome
 * @property {string} problem
 * @property {{question: string, choices: {move: string, label: string}[], answered: number} | null} asking
 */

/**
 * What the controls of a round that is being entered work on
 * @typedef {object} Sheet
 * @property {Entry} entry
 * @property {Form} form
 * @property {Match} match
 * @property {() => void} changed To call once `entry` has been
 * @property {(entry: Entry) => void} restart For an entry of which other things will be asked
 * @property {() => void} redraw
 * @property {{side: number | null, namesChaff: boolean, showsRare: boolean}} looks
 */

export {};
