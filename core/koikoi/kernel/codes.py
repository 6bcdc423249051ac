"""Named constants. After a change, run docs/tools/make_codes.py to tell the compiler."""

from typing import Final, Literal, TypeAlias

# Sizes
MAX_SEATS: Final = 4
NOBODY: Final = -1
BANK: Final = NOBODY  # as a payer or a receiver, in place of a side
DECK_SIZE: Final = 48  # the cards that have a month
MAX_JOKERS: Final = 3
MAX_CARDS: Final = 51
MONTHS: Final = 12
MONTH_SIZE: Final = 4
WEIGHT_BITS: Final = 4
MAX_YAKU: Final = 256
YAKU_WORDS: Final = 4
GATE_WORDS: Final = 32
STACK_SIZE: Final = 512
SMALL_SCORES: Final = 128
MAX_VALUE: Final = 1000000000
MAX_VOID_DEALS: Final = 1000
MAX_ROUNDS: Final = 1000000
# What plugins may bring about: counters, turns in a deal, and new moves and answers in a turn
MAX_COUNTERS: Final = 64
MAX_TURNS: Final = 500
MAX_NEW_MOVES: Final = 200

# A mask has the months from bit 0, and then the jokers. In a captured pile, an either-or card is
# counted through a bit of its own for each reading: undecided, and then each kind.
MASK_BITS: Final = 64
UNDECIDED_BIT: Final = 52
# Each four bits of a mask have 16 patterns.
GATE_STEPS: Final = 256

# What the state is waiting for
Phase: TypeAlias = Literal[0, 1, 2, 3, 4, 5, 6, 7, 8]
PHASE_BUSY: Final = 0  # for nothing: the kernel is between two steps
PHASE_PLAY: Final = 1
PHASE_OFFER: Final = 2  # for a card, or else a pass or a plugin's move
PHASE_TAKE: Final = 3
PHASE_CHOOSE: Final = 4
PHASE_CALL: Final = 5
PHASE_ASK: Final = 6
PHASE_DEAL: Final = 7
PHASE_OVER: Final = 8

# The step of the turn that comes next. Every game has the first four.
HouseStep: TypeAlias = Literal[4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
TurnStep: TypeAlias = Literal[0, 1, 2, 3] | HouseStep
STEP_BEGIN: Final = 0
STEP_DRAW: Final = 1
STEP_SCORE: Final = 2
STEP_END: Final = 3
STEP_STOCK_ALONE: Final = 4
STEP_SECOND_CARD: Final = 5
STEP_AFTER_DEAL: Final = 6
STEP_FIRST_CARD: Final = 7
STEP_CARD_AGAIN: Final = 8  # for a card, after a move that did not stand for one
STEP_AFTER_TURN: Final = 9
STEP_AGENDA: Final = 10  # the plugins' questions and follow-ups
STEP_BEFORE_SCORING: Final = 11
STEP_SETTLE: Final = 12
STEP_DECREE: Final = 13  # a plugin has ended the round
STEP_FLIP_FIRST: Final = 14  # the played card waits for the stock's
STEP_FLIPPED_CARD: Final = 15  # and then the stock's card has waited for it

# The points at which plugins act on the state alone, as indexes into `Config.moment_hooks`
AFTER_DEAL: Final = 0
BEFORE_TURN: Final = 1
AFTER_TURN: Final = 2
BEFORE_SCORING: Final = 3
AFTER_ROUND: Final = 4
AFTER_JOKER: Final = 5
# `Config.hook_conditions` has those, and two more.
AFTER_CARD: Final = 6
BEFORE_MOVE: Final = 7

# Where an effect puts cards
PLACE_HAND: Final = 0
PLACE_PILE: Final = 1
PLACE_FIELD: Final = 2

# A move is a mask, shifted left by KIND_BITS, and one of these kinds.
KIND_BITS: Final = 4
KIND_MASK: Final = 15
MOVE_PLAY: Final = 0
MOVE_TAKE: Final = 1
MOVE_CHOOSE: Final = 2
MOVE_STOP: Final = 3
MOVE_KOIKOI: Final = 4
MOVE_PASS: Final = 5
MOVE_OFFER: Final = 6  # in place of a mask, these two have a place in `State.offered`
MOVE_ANSWER: Final = 7

# How a deal ended
END_STOP: Final = 0
END_LUCKY: Final = 1
END_EXHAUSTED: Final = 2
END_REDEAL: Final = 3
END_PLUGIN: Final = 4
ENDINGS: Final = 5

# What brought that about
CAUSE_STOPPED: Final = 0
CAUSE_LAST_TURN: Final = 1
CAUSE_NO_CALL: Final = 2
CAUSE_HANDS_EMPTY: Final = 3
CAUSE_STOCK_EMPTY: Final = 4
CAUSE_DEAL_CHECK: Final = 5
CAUSE_PLUGIN: Final = 6
CAUSE_SAVED: Final = 7

# Why its winner won
WON_BY_STOP: Final = 0
WON_BY_DEAL_CHECK: Final = 1
WON_BY_DEALER_PRIVILEGE: Final = 2
WON_BY_LAST_CALL: Final = 3
WON_BY_BEST_CALL: Final = 4
WON_BY_TOP_SCORE: Final = 5
WON_BY_FAILED_CALL: Final = 6
WON_BY_PLUGIN: Final = 7
WON_AS_SAVED: Final = 8
WON_BY_FIRST_CALL: Final = 9

# What a payment in the ledger is for
FOR_YAKU: Final = 0
FOR_CARD_POINTS: Final = 1
FOR_PAR: Final = 2
FOR_DEAL_CHECK: Final = 3
FOR_DEALER_PRIVILEGE: Final = 4
FOR_PASSED_UP: Final = 5
FOR_PLUGIN: Final = 6
FOR_SAVED: Final = 7
FOR_HANDICAP: Final = 8
FOR_FORGIVEN: Final = 9
FOR_PLUGIN_IN_PLAY: Final = 10

# What keeps a side with yaku from stopping
Bar: TypeAlias = Literal[0, 1, 2, 3, 4]
BAR_NONE: Final = 0
BAR_NO_PROMPTING_YAKU: Final = 1
BAR_STOP_MINIMUM: Final = 2
BAR_MAY_STOP: Final = 3
BAR_PLUGIN: Final = 4

# A dealt card goes to a seat, counted from the dealer's, or to the field.
PILE_FIELD: Final = 4
PILES: Final = 5

# What a deal check brings, and the choices of `both_lucky`
Verdict: TypeAlias = Literal[0, 1, 2, 3, 4]
DEAL_PLAY: Final = 0
DEAL_REDEAL: Final = 1
DEAL_DRAW: Final = 2
DEAL_WON: Final = 3
DEAL_PAY: Final = 4

# The choices of `first_dealer`
FirstDealer: TypeAlias = Literal[0, 1, 2, 3]
FIRST_EARLIER: Final = 0
FIRST_LATER: Final = 1
FIRST_RANDOM: Final = 2
FIRST_FIXED: Final = 3

# The choices of `draw`
Draw: TypeAlias = Literal[0, 1, 2, 3]
DRAW_ALWAYS: Final = 0
DRAW_AFTER_MISS: Final = 1
DRAW_FIRST: Final = 2
DRAW_MISS_TO_HAND: Final = 3

# The choices of `after_call`
AfterCall: TypeAlias = Literal[0, 1, 2]
AGAIN_HIGHER: Final = 0
AGAIN_NEW: Final = 1
AGAIN_BETTER: Final = 2

# The choices of `unfinished_call`
UnfinishedCall: TypeAlias = Literal[0, 1, 2, 3, 4]
CALLER_FORFEITS: Final = 0
CALLER_LAST_COLLECTS: Final = 1
CALLER_HIGHEST_COLLECTS: Final = 2
CALLER_LOSES: Final = 3
CALLERS_ALL_COLLECT: Final = 4

# The choices of `exhausted`
Exhausted: TypeAlias = Literal[0, 1, 2]
EXHAUSTED_REPLAY: Final = 0
EXHAUSTED_DRAW: Final = 1
EXHAUSTED_DEALER_WINS: Final = 2

# The choices of `payment`
Payment: TypeAlias = Literal[0, 1, 2, 3]
PAY_BANK: Final = 0
PAY_TRANSFER: Final = 1
PAY_DEDUCT: Final = 2
PAY_CALLER: Final = 3

# The choices of `liable_caller`
LiableCaller: TypeAlias = Literal[0, 1, 2, 3]
LIABLE_LATEST: Final = 0
LIABLE_FIRST: Final = 1
LIABLE_ONLY: Final = 2
LIABLE_UNIMPROVED: Final = 3

# The choices of `shortfall`
Shortfall: TypeAlias = Literal[0, 1, 2]
SHORTFALL_OWED: Final = 0
SHORTFALL_FORGIVEN: Final = 1
SHORTFALL_AT_ONCE: Final = 2

# The choices of `dealer_after_win`
NextDealer: TypeAlias = Literal[0, 1, 2]
NEXT_WINNER: Final = 0
NEXT_LOSER: Final = 1
NEXT_ALTERNATE: Final = 2

# Entries in a state's log
LOG_PLAY: Final = 0
LOG_DRAW: Final = 1
LOG_CAPTURE: Final = 2
LOG_MISS: Final = 3
LOG_PICK_UP: Final = 4
LOG_CHOOSE: Final = 5
LOG_KOIKOI: Final = 6
LOG_STOP: Final = 7
LOG_CLAIM: Final = 8
LOG_REFILL: Final = 9
LOG_PASS: Final = 10
LOG_MOVE: Final = 11
LOG_EVENT: Final = 12  # one that comes ready made, from a plugin's hook
LOG_KEEP: Final = 13
LOG_STACK: Final = 14
LOG_DECLARE: Final = 15

# Formula steps that push a value
OP_NUMBER: Final = 0
OP_ROUND: Final = 1
OP_MONTH: Final = 2
OP_IS_DEALER: Final = 3
OP_CARDS_LEFT: Final = 4
OP_CALLS: Final = 5
OP_OPPONENT_CALLS: Final = 6
OP_TOTAL: Final = 7
OP_OPPONENT_TOTAL: Final = 8
OP_CAPTURED: Final = 9
OP_OPPONENT_CAPTURED: Final = 10
OP_ON_FIELD: Final = 11
OP_DEALT_TO_FIELD: Final = 12
OP_POINTS: Final = 13
OP_OPPONENT_POINTS: Final = 14
OP_YAKU: Final = 15
OP_COUNTER: Final = 16
OP_OPPONENT_COUNTER: Final = 17
OP_CARD_POINTS: Final = 18
OP_ROUNDS: Final = 19
OP_IS_LAST_ROUND: Final = 20
OP_WINS_IN_A_ROW: Final = 21
OP_STOPPED: Final = 22
# Only a hook's `when` has these. The argument of the last has a bit for the step of each pile.
OP_HAS_WINNER: Final = 23
OP_HAND: Final = 24
OP_TAKEN: Final = 25
OP_PLAYED: Final = 26
OP_TURNED: Final = 27
OP_CARD: Final = 28
OP_SAME_MONTH: Final = 29

# Formula steps that jump
OP_JUMP: Final = 32
OP_JUMP_UNLESS: Final = 33

# Formula steps that combine the top two values
OP_ADD: Final = 34
OP_SUBTRACT: Final = 35
OP_MULTIPLY: Final = 36
OP_DIVIDE: Final = 37
OP_REMAINDER: Final = 38
OP_POWER: Final = 39
OP_MIN: Final = 40
OP_MAX: Final = 41
OP_COMPARE: Final = 42
OP_CHAIN: Final = 43

# A comparison is the sum of the outcomes that make it true.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4
