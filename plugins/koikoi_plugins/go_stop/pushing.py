"""Pushing: a winner gives up the settlement, and the next round is worth double."""

from koikoi import LedgerEntry, Modifier, Options, Result, msg
from koikoi.effects import Add, Ask, Counter, Effect, NewMove, Reset, Table

PUSH, PUSHES, PUSHED = "push", "pushes", "pushed"
COUNTERS = [
    Counter(
        PUSHES,
        name=msg("Pushes"),
        per="table",
        lasts="match",
        least=0,
        description=msg("A drawn round keeps them, and a win that is paid ends them."),
    ),
    # The push counts only from the next round, so that no bot takes it for a gain in this one.
    Counter(PUSHED, name=msg("Pushed"), per="table", shown=False),
]
DOUBLING = Modifier(
    PUSHES,
    name=msg("Pushes"),
    times=f'2 ** counter("{PUSHES}")',
    applies_to="everything",
    description=msg("Double any win, a fixed one too, for each push that came before it."),
)
NOTE_PUSH = Add(PUSHED)
# A bot that sees nothing to choose between them gives the first answer.
_QUESTION = Ask(
    msg("Take your win, or give it up to double the next round?"),
    [NewMove("collect", label=msg("Take the win")), NewMove(PUSH, label=msg("Push"))],
)


def offer_push(options: Options, table: Table) -> Ask | None:
    """The question for the winner, whose table this is. The last round has none to double."""
    if options["pushes"] and table.counter(PUSHES) < options["pushes"] and not table.is_last_round:
        return _QUESTION
    return None


def still_owed(table: Table, result: Result) -> list[LedgerEntry] | None:
    """A push strikes out the winner's score, with what a handicap added to it."""
    if not table.counter(PUSHED):
        return None
    of_a_win = ("yaku", "plugin", "handicap")
    return [
        entry
        for entry in result.ledger
        if not (entry.scorer in result.winners and entry.reason in of_a_win)
    ]


def carry_pushes(table: Table, result: Result) -> Effect | None:
    if result.winner is None:
        return None
    return Add(PUSHES) if table.counter(PUSHED) else Reset(PUSHES)
