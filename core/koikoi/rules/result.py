"""How a deal ended, and a score line by line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar, get_args

from koikoi.kernel import codes, either_or, formulas, payouts, rounds
from koikoi.kernel.config import Config
from koikoi.kernel.ledger import Entry
from koikoi.kernel.state import State
from koikoi.rules.cards import CardSet, card_at, card_set
from koikoi.rules.ledger import LedgerEntry, public_entry
from koikoi.rules.people import Handicap
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import KIND_OF_READING

T = TypeVar("T")
_MOST_CACHED = 4096
_WORK_OF_A_RESULT = 4  # with its ledger, it takes as long as so many calls of a hook
Ending = Literal["stop", "lucky", "exhausted", "redeal", "plugin"]
Cause = Literal[
    "stopped", "last-turn", "no-call", "hands-empty", "stock-empty", "deal-check", "plugin", "saved"
]
WonBy = Literal[
    "stop",
    "deal-check",
    "dealer",
    "last-call",
    "best-call",
    "top-score",
    "failed-call",
    "plugin",
    "saved",
    "first-call",
]
# Each is in the order of the kernel's END_, CAUSE_ or WON_ codes.
ENDINGS, _CAUSES, _WON_BY = get_args(Ending), get_args(Cause), get_args(WonBy)


@dataclass(frozen=True)
class Scoresheet:
    """What a set of captured cards pays. Each mapping of amounts goes by the rows' ids.

    `unpaid` has the yaku left out where only the best is paid. `counted_as` has the kind that an
    either-or card counts as, by its id. Where a modifier makes some opponent owe another amount,
    `payers` has that one's sheet, by its lowest seat. A winner's `handicap` comes before the cap.
    `score` includes `card_points`, times `card_factor`.
    """

    yaku: Mapping[str, int]
    points: int
    added: Mapping[str, int]
    doubled: bool
    multiplied: Mapping[str, int]
    capped: bool
    score: int
    unpaid: Mapping[str, int] = field(default_factory=dict)
    counted_as: Mapping[str, str] = field(default_factory=dict)
    payers: Mapping[int, Scoresheet] = field(default_factory=dict)
    card_points: int = 0
    card_factor: int = 1
    handicap: Handicap | None = None


@dataclass(frozen=True)
class Result:
    """The end of one deal. Tuples have an entry for each seat, and partners' are equal.

    A void deal uses up no round. `totals` and `wins` include this deal. `deal_check` is the
    id of the check that ended it, if one did. `winner` is the seat that stopped or won, `score`
    is its score, and `winners` lists every seat that won. The entries of `ledger` add up to
    `payments`. `cause` says why play ended, and `won_by` why the winner won. `loser` is the seat
    whose call lost the round. If a plugin decided it, `rule` is its name and `why` its reason.
    `cancelled_by` names a plugin that struck out payments which the rules would have made.
    """

    round: int
    dealer: int
    ending: Ending
    void: bool
    winner: int | None
    score: int
    payments: tuple[int, ...]
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    deal_check: str | None
    winners: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    captured: tuple[CardSet, ...] = ()
    counters: Mapping[str, tuple[int, ...]] = field(default_factory=dict, hash=False)
    ledger: tuple[LedgerEntry, ...] = ()
    cause: Cause = "stopped"
    won_by: WonBy | None = None
    loser: int | None = None
    rule: str = ""
    why: str = ""
    cancelled_by: str = ""


def by_seat(config: Config, by_side: Sequence[T]) -> tuple[T, ...]:
    """An array by side as the library gives it: with an entry for each seat."""
    return tuple([by_side[config.side_of[seat]] for seat in range(config.seats)])


def seats_of(config: Config, side: int) -> tuple[int, ...]:
    """A side's seats. NOBODY has none."""
    return tuple([seat for seat in range(config.seats) if config.side_of[seat] == side])


def scoresheet(rules: Rulebook, state: State, seat: int) -> Scoresheet:
    """What stopping now would pay a seat. `state` is left as it is."""
    state, config = state.copy(), rules.config
    either_or.settle(state, codes.END_STOP, seat)
    sheet = _sheet(rules, state, seat, codes.NOBODY)
    if not (config.prices_payers and sheet.points):
        return sheet
    others = [side for side in range(config.sides) if side != config.side_of[seat]]
    shares = {side: _sheet(rules, state, seat, side) for side in others}
    return replace(sheet, payers={n: own for n, own in shares.items() if own.score != sheet.score})


def as_priced(ended: State) -> State:
    """A deal that is over, with the facts as they stood when it was scored, before it was paid."""
    priced = ended.copy()
    if ended.scored:
        priced.assume(ended.scored)
    return priced


def scoresheets_of(rules: Rulebook, ended: State) -> tuple[Scoresheet | None, ...]:
    """For each seat, the sheet of its side's yaku if the deal paid for those."""
    priced, scorers = as_priced(ended), [ended.scorers[n] for n in range(ended.config.sides)]
    sheets = [None if n == codes.NOBODY else scoresheet(rules, priced, n) for n in scorers]
    return by_seat(ended.config, sheets)


def _sheet(rules: Rulebook, state: State, seat: int, payer: int) -> Scoresheet:
    config = rules.config
    side = config.side_of[seat]
    has_yaku = payouts.count_paid_yaku(state, seat) > 0
    holding = state.holdings[side]
    paid = _named(rules, payouts.paid_yaku(state, holding)) if has_yaku else {}
    every = _named(rules, holding.counted()) if has_yaku and config.pays_best_yaku else {}
    unpaid = {name: value for name, value in every.items() if name not in paid}
    applied: list[tuple[int, int]] = []
    score = payouts.share_of(state, seat, payer, applied) if has_yaku else 0
    added: dict[str, int] = {}
    multiplied: dict[str, int] = {}
    for name, row, amount in sorted([(rules.modifier_ids[row], row, n) for row, n in applied]):
        lines = multiplied if config.modifiers[row].multiplies else added
        lines[name] = amount
    doubled, capped = has_yaku and state.doubled, has_yaku and state.capped
    # Until the round has a winner, a sheet is for the win that stopping would bring.
    is_win = state.winning_sides >> side & 1 if state.winning_sides else has_yaku
    handicap = None
    if is_win and payouts.has_handicap(state, side):
        handicap = Handicap(add=state.handicap_add[side], times=state.handicap_times[side])
        score = payouts.with_handicap(state, side, score, state.cut_off if has_yaku else 0)
        capped = state.capped
    cards, factor = 0, 1
    if payouts.pays_cards(state):
        cards = formulas.card_points(config, state.captured[side])
        factor = payouts.common_factor(state, seat)
    steps = added, doubled, multiplied, capped, score + cards * factor
    kinds = counted_as(state, side)
    return Scoresheet(paid, sum(paid.values()), *steps, unpaid, kinds, {}, cards, factor, handicap)


def counted_as(state: State, side: int) -> dict[str, str]:
    """The either-or card and its kind, if the side has it and that is settled."""
    card = state.captured[side] & state.config.either_or_card
    kind = KIND_OF_READING.get(state.reading)
    return {card_at(card).id: kind} if card and kind else {}


def _named(rules: Rulebook, counted: list[tuple[int, int]]) -> dict[str, int]:
    # The dearest first, and otherwise by id: the order of a record's keys must change nothing.
    lines = sorted([(-value, rules.yaku_ids[row]) for row, value in counted])
    return {name: -value for value, name in lines}


def result_of(rules: Rulebook, state: State) -> Result:
    """The result of the deal that `state` has just ended."""
    config = state.config
    state.plugin_work += _WORK_OF_A_RESULT
    by_check = state.ending in (codes.END_LUCKY, codes.END_REDEAL) and state.check != codes.NOBODY
    sides = [config.side_of[seat] for seat in range(config.seats)]
    scores = tuple([state.scores[side] for side in sides])
    # Plugins are given one in every round of a playout, and a frozen `__init__` is slow.
    fields = {
        "round": state.round,
        "dealer": state.dealer,
        "ending": ENDINGS[state.ending],
        "void": rounds.is_void(state),
        "winner": None if state.winner == codes.NOBODY else state.winner,
        "score": 0 if state.winner == codes.NOBODY else scores[state.winner],
        "payments": tuple([state.payments[side] + state.paid[side] for side in sides]),
        "totals": tuple([state.totals[side] for side in sides]),
        "wins": tuple([state.wins[side] for side in sides]),
        "deal_check": rules.check_ids[state.check] if by_check else None,
        "winners": tuple(
            [seat for seat, side in enumerate(sides) if state.winning_sides >> side & 1]
        ),
        "scores": scores,
        "captured": tuple([card_set(state.captured[side]) for side in sides]),
        "counters": _counters_by_seat(rules, state, sides),
        "ledger": ledger_of(rules, state.ledger),
        "cause": _CAUSES[state.cause],
        "won_by": None if state.winner == codes.NOBODY else _WON_BY[state.won_by],
        "loser": None if state.loser == codes.NOBODY else state.loser,
        "rule": state.decree[0],
        "why": state.decree[1],
        "cancelled_by": state.cancelled_by,
    }
    result = object.__new__(Result)
    object.__setattr__(result, "__dict__", fields)
    return result


def ledger_of(rules: Rulebook, entries: tuple[Entry, ...]) -> tuple[LedgerEntry, ...]:
    """The kernel's entries as public ones. The same few come up again and again, so are cached."""
    cache = rules.ledger_cache
    if len(cache) > _MOST_CACHED:
        cache.clear()
    return tuple([cache.get(e) or cache.setdefault(e, public_entry(rules, e)) for e in entries])


def _counters_by_seat(
    rules: Rulebook, state: State, sides: list[int]
) -> dict[str, tuple[int, ...]]:
    found, first = {}, 0
    for row in rules.counters.rows:
        is_own = row.per != "table"
        found[row.id] = tuple([state.counters[first + side * is_own] for side in sides])
        first += codes.MAX_SEATS
    return found
