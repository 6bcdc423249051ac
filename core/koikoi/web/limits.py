"""The server's limits. docs/serving.md states each of them."""

# Sizes, in bytes
MESSAGE = 16 * 1024
REQUEST = 32 * 1024
UPLOAD = 2 * 1024 * 1024  # a request that carries a file or a draft
# A browser also sends the cookies of every other program that it has visited on this computer.
HEADERS = 256 * 1024
NAME_LENGTH = 40

# Each is a rate per second, and the size of a burst.
MESSAGE_RATE = (20, 60)  # for one socket
REQUEST_RATE = (50, 300)  # for the owner, or for one invitation

OPEN_TABLES = 200
SCOREBOOK_MATCHES = 400
SCOREBOOK_DEALS = 4000
SOCKETS = 1000
SOCKETS_OF_AN_INVITATION = 20
WAITING_JOBS = 400
REVIEWS_AT_ONCE = 4  # for the owner, or for one invitation
REVIEWS_KEPT = 100
TRY_DAYS = 30

# Workers that are kept waiting, so that nobody waits for one to start
READY_FOR_MOVES = 2
READY_FOR_BOTS = 1

# How long one job may take
MOVE_SECONDS = 15.0
BOT_SECONDS = 30.0
RULES_SECONDS = 30.0
STUDY_SECONDS = 300.0
DRAFT_SECONDS = 15.0
# After this, the editor's study stops and reports the matches that it has finished.
DRAFT_STUDY_SECONDS = 60.0
# Cached matches, open scorebooks and spare workers are dropped after this long unused.
IDLE_SECONDS = 120.0
