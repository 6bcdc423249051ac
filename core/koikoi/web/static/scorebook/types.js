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
 * @property {Record<string, unknown>} [holds]
 * @property {number} [owes]
 */

/** @typedef {{seller: number, cards?: string[], points?: number}} Sale */
/** @typedef {{payer: number, receiver: number, points: number, note?: string}} SidePayment */
/** @typedef {{player: number, points: number}} BuyIn */
/** @typedef {BuyIn & {label: string}} BuyInOffer */
/** @typedef {{player: number, start?: number, add?: number, times?: number}} Handicap */
/** @typedef {{price: string, settle: "fewest" | "pairs", balance: string | number | null, handicaps: Handicap[]}} Terms */

/**
 * Every index is of a person in the match's `players`, whether or not they played.
 * @typedef {object} Entry
 * @property {"stop" | "counted" | "exhausted" | "deal-check" | "plugin"} ending
 * @property {number[]} [playing] Missing where everyone plays
 * @property {number[]} [away]
 * @property {number} [blank]
 * @property {Sale[]} [sales]
 * @property {SidePayment[]} [side_payments]
 * @property {BuyIn[]} [buy_ins]
 * @property {boolean} [brief] Whether the losers are asked about their piles, and do not tap them
 * @property {string[][]} [dealt_hands]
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
/** @typedef {{entry: Entry, title: string, outcome: Outcome | null, summary: string, remarks: string[], problem: string, fault: string, difference: Difference | null, money: string[], playing: number[], extras: string[]}} Line */
/** @typedef {{name: string, seats: number[], total: number, counters: Count[], money: string, notes: string[]}} Side */
/** @typedef {{title: string, month: number, dealer: number, counters: Count[], start: Partial<Entry>, notes: string[], buy_ins: BuyInOffer[]}} Upcoming */

/**
 * @typedef {object} Match
 * @property {string[]} players
 * @property {number} dealer
 * @property {string} date
 * @property {Side[]} sides
 * @property {Upcoming | null} upcoming
 * @property {Terms} terms
 * @property {string} price In words, or empty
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
 * @property {boolean} offers_brief
 */

/** @typedef {{deals: {points: number[], totals: number[]}[], problem?: string}} Lock */
/** @typedef {{player: string, matches: number, won: number, drawn: number, rounds_won: number, points: number, money: string}} Standing */
/** @typedef {{title: string, results: {name: string, amount: string}[], payments: {text: string}[], note: string}} SettleUp */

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
 * @property {SettleUp[]} [settle_ups]
 * @property {import("../common/invitation.js").Invitation | null} [invitation]
 * @property {string[]} [warnings]
 */

/**
 * @typedef {object} Question
 * @property {"captured" | "shown" | "calls" | "improved" | "passed_up" | "counted_as" | "cards_left" | "hand_sizes" | "hands" | "stock" | "field" | "dealt_to_field" | "counters" | "rulings" | "paid" | "score" | "owes" | "holds" | "dealt_hands" | "blank" | "sitter" | "side_payments" | "buy_ins"} key
 *   The page makes the last four itself: see `questionsOf`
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
 * @property {boolean} [is_whole] Whether every card of a pile matters, and not only those that score
 * @property {{value: unknown, label: string}[]} choices
 * @property {number | null} chosen
 * @property {boolean} [is_optional] Whether a round can be saved without its having been seen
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
 * @property {string} at The field that the problem is about
 * @property {string} fault
 * @property {{player: number, label: string}[]} people
 * @property {string} asks_blank
 * @property {{seller: number, label: string, help: string, cards: string[], lines: string[], summary: string}[]} sales
 * @property {BuyInOffer[]} buy_ins
 * @property {{name: string, points: number, money: string}[]} changes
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
 * @property {Draft | null} draft The server's latest answer
 * @property {() => void} changed Call this after changing `entry`
 * @property {() => void} reshaped Or this, if the user has asked for controls to come or go
 * @property {(entry: Entry) => void} restart Switch to an entry that has different questions
 * @property {() => void} redraw
 * @property {Looks} looks
 */

/**
 * What the dialog shows, apart from the entry
 * @typedef {object} Looks
 * @property {string} pile Its question's id
 * @property {boolean} namesChaff
 * @property {boolean} showsRare
 * @property {boolean} showsExtras
 * @property {Map<number, Sale | undefined>} otherSales Each seller's, as it was before a switch between typing and tapping
 * @property {SideEntry & {whose: number | null}} [replaced] The pile that "the rest" took the place of
 * @property {number[]} [ticked] Who played, while they are too many or too few
 * @property {number} [hand] Whose dealt hand is in the tray
 */

export {};
