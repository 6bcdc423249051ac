// What the server sends. A scene is the library's: see koikoi/presentation/scene/parts.py. Cards are their ids.

/** @typedef {import("../common/scores.js").Score} Score */
/** @typedef {import("../common/cards.js").Spans} Spans */

/** @typedef {{title: string, japanese: string, points: number, cards: string[]}} Declared */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {boolean} is_dealer
 * @property {boolean} is_to_move
 * @property {number} cards_left
 * @property {string[]} shown
 * @property {number} passes
 * @property {boolean} is_called_you Whether its name is the word "You"
 * @property {Declared[]} declared
 */

/**
 * @typedef {object} Progress
 * @property {string} title
 * @property {string} japanese
 * @property {number} have
 * @property {number} needed
 * @property {number} value
 * @property {number[]} missing Places in the deck
 * @property {Spans} held_back
 * @property {string} standing
 * @property {string} worth Its points, in words
 * @property {boolean} is_near
 */

/** @typedef {{kind: string, cards: string[], count: number, note: string}} Pile */
/** @typedef {{title: string, value: number}} Count */

/**
 * @typedef {object} SideView
 * @property {string} name
 * @property {number[]} seats
 * @property {number} total
 * @property {number} calls
 * @property {Pile[]} piles
 * @property {Progress[]} yaku
 * @property {string} handicap In words, if it has one
 * @property {Count[]} counters
 */

/** @typedef {{card: string, takes: string[][], is_forbidden: boolean, forbidden_by: string, note: string}} Held */
/** @typedef {{move: string, label: string, detail: string, japanese: string}} Choice */

/**
 * @typedef {object} Decision
 * @property {"play" | "take" | "choose" | "call" | "ask"} kind
 * @property {string} question
 * @property {Spans} note
 * @property {Choice[]} choices
 * @property {Score | null} score
 * @property {string[]} risks
 * @property {Choice[]} forbidden
 * @property {number[]} payments
 */

/** @typedef {{kind: string, seat: number | null, text: Spans}} Sentence */

/**
 * @typedef {object} Outcome
 * @property {string} headline
 * @property {string[]} notes
 * @property {Score[]} scores
 * @property {string} verdict
 * @property {boolean} shows_cards Whether it ended because of the cards that were dealt
 */

/**
 * @typedef {object} Scene
 * @property {number | null} seat
 * @property {string} title
 * @property {number} stock
 * @property {Player[]} players
 * @property {SideView[]} sides
 * @property {Count[]} counters
 * @property {string[]} field
 * @property {string | null} pending
 * @property {Held[]} hand
 * @property {string} call The game's word for playing on
 * @property {string} eleventh_month
 * @property {Decision | null} decision
 * @property {Sentence[]} log
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} Step
 * @property {"play" | "field" | "pile" | "hand"} to
 * @property {number} seat
 * @property {number | null} source The seat that loses the cards, if it is another
 * @property {string[]} cards Those that everyone sees
 * @property {number} stock How many come off the stock
 */

/**
 * A card that has been played or turned, and has not yet come to rest.
 * @typedef {object} InPlay
 * @property {string} card
 * @property {number} seat
 * @property {boolean} is_turned
 * @property {string} [on] The field card that it lies on, to take it
 */

/**
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {string[][]} scoreboard
 * @property {number} deal
 * @property {Step[]} steps The latest few
 * @property {number} step_count All of this deal's
 * @property {(string | null)[]} slots The field's cards, each in its place
 * @property {number} hand_size As dealt
 * @property {InPlay[]} in_play
 * @property {{deal: number, words: string}[]} differences Between the save and today's rules
 * @property {boolean} may_rescore
 * @property {string[]} guide How to play, in paragraphs
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} is_named_bot A bot under a name of somebody's choosing, or in their place
 * @property {boolean} is_away
 * @property {boolean} is_vacant Its link was withdrawn, and nobody has been given it since
 */
/** @typedef {import("../common/invitation.js").Invitation & {seat: number | null}} Invitation */

/**
 * @typedef {object} Standing
 * @property {string} version
 * @property {string} rules
 * @property {Seat[]} seats
 * @property {number[]} own_seats
 * @property {number | null} handover The seat whose turn it is, of several at this screen
 * @property {Record<string, string>} lessons For a first game
 * @property {boolean} may_undo
 * @property {string} undo_warning To be confirmed first, if it is not empty
 * @property {boolean} has_rematch
 * @property {string | null} trouble Why the bots have stopped
 * @property {string[]} [warnings] For the owner
 * @property {Invitation[]} [invitations] For the owner
 */

/** @typedef {Frame & Standing} Table */
/** @typedef {{version: string, move: string, words: Spans}} Hint */

export {};
