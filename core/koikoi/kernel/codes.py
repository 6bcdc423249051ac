"""Named constants. `codes.pxd` repeats them for the compiler; a test keeps the two equal."""

# Sizes
SEATS = 2
NOBODY = -1
DECK_SIZE = 48
MONTHS = 12
MONTH_SIZE = 4
WEIGHT_BITS = 4
MAX_YAKU = 256
YAKU_WORDS = 4
GATE_WORDS = 32
STACK_SIZE = 512
SMALL_SCORES = 128
MAX_VALUE = 1000000000
MAX_VOID_DEALS = 1000
MAX_EXTRA_ROUNDS = 100

# What the state is waiting for
PHASE_PLAY = 0
PHASE_TAKE = 1
PHASE_CALL = 2
PHASE_DEAL = 3
PHASE_OVER = 4

# The two moves of PHASE_CALL. Every other move is a mask of cards.
MOVE_STOP = 0
MOVE_KOIKOI = 1

# How a deal ended
END_STOP = 0
END_LUCKY = 1
END_EXHAUSTED = 2
END_REDEAL = 3
ENDINGS = 4

# Where a dealt card goes
PILE_DEALER = 0
PILE_OTHER = 1
PILE_FIELD = 2

# What the deal checks decide, and the choices of `both_lucky`
DEAL_PLAY = 0
DEAL_REDEAL = 1
DEAL_DRAW = 2
DEAL_WON = 3

# The choices of `exhausted`, `payment` and `dealer_after_win`
EXHAUSTED_REPLAY = 0
EXHAUSTED_DRAW = 1
EXHAUSTED_DEALER_WINS = 2
PAY_BANK = 0
PAY_TRANSFER = 1
PAY_DEDUCT = 2
NEXT_WINNER = 0
NEXT_LOSER = 1
NEXT_ALTERNATE = 2

# Entries in a state's log
LOG_PLAY = 0
LOG_DRAW = 1
LOG_CAPTURE = 2
LOG_MISS = 3
LOG_KOIKOI = 4

# Formula steps that push a value
OP_NUMBER = 0
OP_ROUND = 1
OP_MONTH = 2
OP_IS_DEALER = 3
OP_CARDS_LEFT = 4
OP_CALLS = 5
OP_OPPONENT_CALLS = 6
OP_TOTAL = 7
OP_OPPONENT_TOTAL = 8
OP_CAPTURED = 9
OP_OPPONENT_CAPTURED = 10
OP_ON_FIELD = 11
OP_DEALT_TO_FIELD = 12
OP_POINTS = 13
OP_OPPONENT_POINTS = 14
OP_YAKU = 15

# Formula steps that jump
OP_JUMP = 16
OP_JUMP_UNLESS = 17

# Formula steps that combine the top two values
OP_ADD = 18
OP_SUBTRACT = 19
OP_MULTIPLY = 20
OP_DIVIDE = 21
OP_REMAINDER = 22
OP_MIN = 23
OP_MAX = 24
OP_COMPARE = 25
OP_CHAIN = 26

# A comparison is the sum of the outcomes that make it true.
LESS = 1
EQUAL = 2
GREATER = 4

# Players that the kernel can play by itself
POLICY_RANDOM = 0
POLICY_GREEDY = 1
