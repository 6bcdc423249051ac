// The shapes that the server sends: see scorebooks/views.py, and schemas/scorebook.schema.json.

/**
 * @typedef {object} SideEntry
 * @property {string[]} [captured]
 * @property {number} [chaff]
 * @property {boolean} [rest]
 * @property {Record<string, number>} [counters]
 * @property {number} [paid]
 * @property {boolean} [improved]
 * @property {number} [passed_up]
 * @property {Record<string, number>} [rulings]
 */

/**
 * @typedef {object} Entry
 * @property {"stop" | "exhausted" | "deal-check" | "plugin"} ending
 * @property {number | null} [winner] Missing, beside a check, until someone is chosen
 * @property {string} [deal_check]
 * @property {string[]} [shown]
 * @property {number | null} [score]
 * @property {Record<string, number[]>} [priced_with]
 * @property {boolean} [void]
 * @property {SideEntry[]} [sides]
 * @property {number[]} [calls]
 * @property {number} [cards_left]
 * @property {(number | null)[]} [hand_sizes]
 * @property {string[][]} [hands]
 * @property {number} [stock]
 * @property {string[]} [field]
 * @property {string[]} [dealt_to_field]
 * @property {string} [counted_as]
 * @property {Record<string, number>} [counters]
 * @property {string[]} [answers]
 */

/** @typedef {{id: string, title: string, value: number}} Count */
/** @typedef {{round: number, dealer: number, void: boolean, winners: number[], payments: number[], totals: number[]}} Result */
/** @typedef {{result: Result, headline: string, notes: string[], verdict: string}} Outcome */
/** @typedef {{points: number[] | null, problem: string, is_unreached: boolean}} Difference */
/** @typedef {{entry: Entry, title: string, outcome: Outcome | null, summary: string, remarks: string[], problem: string, fault: string, difference: Difference | null}} Line */
/** @typedef {{name: string, seats: number[], total: number, counters: Count[]}} Side */

/**
 * @typedef {object} Match
 * @property {string[]} players
 * @property {number} dealer
 * @property {string} date
 * @property {Side[]} sides
 * @property {{title: string, month: number, dealer: number, counters: Count[]} | null} upcoming
 * @property {boolean} is_over
 * @property {number[]} winners
 * @property {boolean} ended
 * @property {string} verdict
 * @property {string} other_verdict
 * @property {boolean} is_locked
 * @property {boolean} is_pending Only its saved points are known as yet
 * @property {boolean} differs Whether today's rules would change what was saved
 */

/** @typedef {{id: string, title: string, rule: string, winners: (number | null)[]}} Check */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {import("../common/rules-picker.js").Seating} seating
 * @property {string} eleventh_month
 * @property {boolean} has_stops
 * @property {boolean} last_pile_follows
 * @property {Check[]} checks
 * @property {boolean} plugins_may_end
 * @property {{title: string, rule: string}[]} plugin_endings
 * @property {string[]} lasting_counters
 * @property {string[]} plain_chaff
 * @property {number | null} chaff_value
 * @property {boolean} reads_whole_pile
 */

/** @typedef {{deals: {points: number[], totals: number[]}[], problem?: string}} Lock */
/** @typedef {{player: string, matches: number, won: number, drawn: number, rounds_won: number, points: number}} Standing */

/**
 * @typedef {object} Book
 * @property {string} name
 * @property {Form | null} form Of the match's rules, unless they cannot be built
 * @property {Standing[]} standings
 * @property {Match[]} matches
 * @property {number} match The one that `lines` are of
 * @property {Line[]} lines
 * @property {Lock | null} lock
 * @property {number} [deals]
 * @property {import("../common/invitation.js").Invitation | null} [invitation]
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Question
 * @property {"captured" | "shown" | "calls" | "improved" | "passed_up" | "counted_as" | "cards_left" | "hand_sizes" | "hands" | "stock" | "field" | "dealt_to_field" | "counters" | "rulings" | "paid" | "score"} key
 * @property {number | null} whose
 * @property {string} id
 * @property {string} label
 * @property {string} who
 * @property {string} help
 * @property {number} base
 * @property {number} least
 * @property {number} most
 * @property {string[]} cards
 * @property {[string, string][]} kinds Each one's id and name
 * @property {boolean} needs_names
 * @property {boolean} is_pile
 * @property {boolean} is_rare
 */

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {Question[]} questions
 * @property {import("../common/scores.js").Score[]} scores
 * @property {string[]} remarks
 * @property {string[]} slips
 * @property {string} unasked
 * @property {Outcome | null} outcome
 * @property {string} problem
 * @property {string} fault
 * @property {{question: string, choices: {move: string, label: string}[], answered: number} | null} asking
 */

/**
 * The place of a round, and the scorebook as it was seen: see `Change` in scorebook/changes.py
 * @typedef {{match: number, matches: number, seated: string[], place: number, count: number, old: Entry | null}} Seen
 */

/**
 * What the controls of a round that is being entered work on
 * @typedef {object} Sheet
 * @property {Entry} entry
 * @property {Partial<Entry>} aside What was entered under other endings
 * @property {Form} form
 * @property {Match} match
 * @property {() => void} changed Call this after changing `entry`
 * @property {(entry: Entry) => void} restart Switch to an entry that has different questions
 * @property {() => void} redraw
 * @property {{pile: string, namesChaff: boolean, showsRare: boolean, replaced?: SideEntry & {whose: number | null}}} looks
 *   `pile` is its question's id, and `replaced` is the pile that "the rest" took the place of
 */

export {};
