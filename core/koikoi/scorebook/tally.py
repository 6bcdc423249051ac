"""A match of a scorebook, with all that follows from its entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.kernel import codes, declarations, rounds, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import counts_of, round_title
from koikoi.presentation.scene.names import side_name
from koikoi.presentation.scene.outcomes import outcome_of
from koikoi.presentation.scene.parts import Count, Outcome
from koikoi.rules.result import Result, seats_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, once_a_build, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.scorebook.as_saved import (
    Difference,
    SavedDeal,
    Unread,
    ended_as_saved,
    outcome_as_saved,
)
from koikoi.scorebook.calculator import remarks
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settlement import ImpossibleError, lay_out, settle
from koikoi.util.errors import NotationError, PluginError, RuleError

# Why an entry may not count. Plugins need not cope with a pile that play could not have made.
REFUSALS = (ImpossibleError, NotationError, RuleError, PluginError)
_MATCHES_CACHED = 16


@dataclass(frozen=True)
class Line:
    """An entry and its outcome, or else the `problem` for which it is kept and not counted.

    `title` names its round, if the match got that far. `summary` is the outcome in a few words,
    `yaku` has the titles of those that each seat scored, and `remarks` tell of any that do not
    count. `fault` is a failed plugin's own error, which may name the host's files.

    A line with a `difference` counts for the points that it was saved with. If a correction stops
    it from counting, those become its `suspended_points`.
    """

    entry: Entry
    title: str = ""
    outcome: Outcome | None = None
    summary: str = ""
    yaku: tuple[tuple[str, ...], ...] = ()
    remarks: tuple[str, ...] = ()
    problem: str = ""
    fault: str = ""
    difference: Difference | None = None
    suspended_points: tuple[int, ...] | None = None
    unread: Unread | None = None

    @property
    def deal(self) -> SavedDeal:
        """The line as it is saved."""
        points = self.outcome.result.payments if self.outcome else self.suspended_points
        return SavedDeal(self.entry, points, self.suspended_points is not None, self.unread)


@dataclass(frozen=True)
class Standpoint:
    """Where a side stands. `counters` are those that it carries into the next deal."""

    name: str
    seats: tuple[int, ...]
    total: int
    counters: tuple[Count, ...]


@dataclass(frozen=True)
class Upcoming:
    """The deal that is to be entered next."""

    title: str
    month: int
    dealer: int
    counters: tuple[Count, ...]


@dataclass(frozen=True)
class Tally:
    """A match as plain data. Nothing is `upcoming` once it is over, or while an entry is wrong.

    One that the players have `ended` is over as it stands, whatever the rules say. So is one
    with `saved_winners`, and `other_verdict` is then what today's rules say, if that differs.
    """

    players: tuple[str, ...]
    dealer: int
    date: str
    lines: tuple[Line, ...]
    sides: tuple[Standpoint, ...]
    starting_points: int
    upcoming: Upcoming | None
    is_over: bool
    winners: tuple[int, ...]
    ended: bool
    verdict: str
    saved_winners: tuple[int, ...] | None = None
    other_verdict: str = ""

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(line.entry for line in self.lines)

    @property
    def deals(self) -> tuple[SavedDeal, ...]:
        return tuple(line.deal for line in self.lines)

    def result_before(self, place: int) -> Result | None:
        outcome = self.lines[place - 1].outcome if place else None
        return outcome.result if outcome else None


class Step(NamedTuple):
    """A deal that has been settled. `bar` says why no later one can count, if none can."""

    deal: SavedDeal
    line: Line
    state: State
    bar: str


def tally_of(
    variant: Variant,
    players: Sequence[str],
    dealer: int,
    entries: Sequence[Entry | SavedDeal],
    date: str = "",
    ended: bool = False,
    saved_winners: tuple[int, ...] | None = None,
) -> Tally:
    """Settle each entry in turn, for as long as they are possible.

    Raises PluginError or RuleError if a deal cannot be closed even on its saved points.
    """
    state, lines = settled_so_far(variant, players, dealer, entries)
    config, is_over = state.config, state.phase == codes.PHASE_OVER
    champion = state.champion if is_over else codes.NOBODY
    *_, verdict = "", *(line.outcome.verdict for line in lines if line.outcome)
    if is_over:
        verdict = verdict or _verdict(variant, players, champion)
    other_verdict = ""
    if saved_winners is not None and (not is_over or saved_winners != seats_of(config, champion)):
        other_verdict = verdict or "The match is not over."
        is_over, champion = (
            True,
            config.side_of[saved_winners[0]] if saved_winners else codes.NOBODY,
        )
        verdict = _verdict(variant, players, champion)
    if ended and not is_over:
        is_over, champion = True, seats.leader(state)
        verdict = "The match was ended early, in a tie."
        if champion != codes.NOBODY:
            verdict = f"{side_name(variant, players, champion)} won the match, which ended early."
    coming = state if is_over else opened(state)
    sides = [
        Standpoint(
            side_name(variant, players, side),
            seats_of(config, side),
            state.totals[side],
            _lasting(variant, coming, side),
        )
        for side in range(config.sides)
    ]
    upcoming = None
    if not is_over and all(line.outcome for line in lines):
        title, counters = round_title(variant, coming), _lasting(variant, coming, None)
        upcoming = Upcoming(title, coming.month + 1, coming.dealer, counters)
    return Tally(
        players=tuple(players),
        dealer=dealer,
        date=date,
        lines=tuple(lines),
        sides=tuple(sides),
        starting_points=variant.starting_points,
        upcoming=upcoming,
        is_over=is_over,
        winners=seats_of(config, champion),
        ended=ended,
        verdict=verdict,
        saved_winners=saved_winners,
        other_verdict=other_verdict,
    )


def _verdict(variant: Variant, players: Sequence[str], champion: int) -> str:
    if champion == codes.NOBODY:
        return "The match is drawn."
    return f"{side_name(variant, players, champion)} won the match."


def settled_so_far(
    variant: Variant, players: Sequence[str], dealer: int, entries: Sequence[Entry | SavedDeal]
) -> tuple[State, list[Line]]:
    """The state after the last entry that counts, and a line for every entry."""
    steps = list(steps_of(variant, players, dealer, entries))
    return steps[-1].state if steps else _start(variant, dealer), [step.line for step in steps]


def steps_of(
    variant: Variant, players: Sequence[str], dealer: int, entries: Sequence[Entry | SavedDeal]
) -> Iterator[Step]:
    """Settle each entry in turn. Those that were settled last time come from a cache."""
    deals = [one if isinstance(one, SavedDeal) else SavedDeal(one) for one in entries]
    cached = _step_cache(variant)(tuple(players), dealer, deals[0].entry if deals else None)
    state, bar = _start(variant, dealer), ""
    for place, deal in enumerate(deals):
        # A plugin that has just failed may have lacked a file, so it is tried again.
        is_retried = place == len(cached) - 1 and cached[place].line.fault
        if place == len(cached) or cached[place].deal != deal or is_retried:
            cached[place:] = [_step(variant, players, state, bar, deal)]
        yield (step := cached[place])
        state, bar = step.state, step.bar


@once_a_build
def _step_cache(variant: Variant) -> Callable[..., list[Step]]:
    """Gives the list of steps for a match, which is known by its players, dealer and first deal."""
    return lru_cache(_MATCHES_CACHED)(lambda *match: [])


def _start(variant: Variant, dealer: int) -> State:
    state = State(rulebook(variant).config)
    rounds.start_match(state, dealer)
    return state


def _step(
    variant: Variant, players: Sequence[str], state: State, bar: str, deal: SavedDeal
) -> Step:
    if state.phase == codes.PHASE_OVER:
        bar = f"the match was over after round {state.round}"
    if bar and (deal.points is None or deal.is_suspended):
        line = Line(deal.entry, problem=bar, suspended_points=deal.points, unread=deal.unread)
        return Step(deal, line, state, bar)
    line, ended = _by_the_rules(variant, players, opened(state), deal)
    today = line.outcome.result if line.outcome else None
    if deal.points is None and today is None:
        return Step(deal, line, state, f"it waits for round {ended.round} to be corrected")
    if deal.points is not None and (bar or today is None or today.payments != deal.points):
        ended = ended_as_saved(variant, players, opened(state), deal, today)
        outcome = outcome_as_saved(variant, players, ended)
        yaku, winner = line.yaku or ((),) * len(players), outcome.result.winner
        summary = "" if winner is None else ", ".join(yaku[winner])
        due = today.payments if today and not bar else None
        line = replace(
            line,
            outcome=outcome,
            summary=summary or outcome.headline.removesuffix("."),
            yaku=yaku,
            problem="",
            difference=Difference(due, bar or line.problem, is_unreached=bool(bar)),
        )
    return Step(deal, line, ended, "" if state.phase == codes.PHASE_OVER else bar)


def _by_the_rules(
    variant: Variant, players: Sequence[str], state: State, deal: SavedDeal
) -> tuple[Line, State]:
    """Settle a round that has been opened, whatever points it was saved with."""
    entry, title = deal.entry, round_title(variant, state)
    if deal.unread:
        return Line(entry, title, problem=deal.unread.reason, unread=deal.unread), state
    try:
        named, _ = with_cards_named(variant, state, entry)
        lay_out(variant, state, named)
        notes = remarks_on(variant, players, state, named)
        settle(variant, players, state, named)
        return Line(entry, title, *outcome_in(variant, players, state), notes), state
    except REFUSALS as error:
        return Line(entry, title, problem=problem_in(error), fault=fault_in(error)), state


def problem_in(error: Exception) -> str:
    """One of the REFUSALS in words that anyone may read, so with none of a plugin's own."""
    return f"the plugin {error.plugin} failed" if isinstance(error, PluginError) else str(error)


def fault_in(error: Exception) -> str:
    """What `problem_in` leaves out."""
    return str(error) if isinstance(error, PluginError) else ""


def opened(state: State) -> State:
    """The round that follows, with nothing known of it yet."""
    following = state.refereed_copy()
    declarations.open_round(following)
    return following


def outcome_in(
    variant: Variant, players: Sequence[str], ended: State
) -> tuple[Outcome, str, tuple[tuple[str, ...], ...]]:
    """How a round ended, in the words of any other table and in short, and each seat's yaku."""
    referee = Referee(variant, ended.dealer)
    referee.open_deal(ended, Deal(ended.dealer, (), (), ()))
    outcome = outcome_of(variant, players, ended, referee.events)
    [sheets] = [event.scoresheets for event in referee.events if event.kind == "result"]
    yaku = tuple(
        tuple(title_of(variant.yaku[name]) for name in (sheet.yaku if sheet else ()))
        for sheet in sheets
    )
    result, summary = outcome.result, ""
    if result.winner is not None:
        check = result.deal_check
        summary = title_of(variant.deal_checks[check]) if check else ", ".join(yaku[result.winner])
        if not summary and sheets[result.winner] and values_cards(variant):
            summary = "Card points"
    return outcome, summary or outcome.headline.removesuffix("."), yaku


def remarks_on(
    variant: Variant, players: Sequence[str], laid: State, entry: Entry
) -> tuple[str, ...]:
    """Why any yaku whose cards are in a pile does not count."""
    piles = [number for number, side in enumerate(entry.sides) if side.captured]
    notes = []
    for side in piles:
        seat = laid.seat if side == laid.side else seats.first_seat(laid.config, laid, side)
        whose = f"{side_name(variant, players, side)}: " if len(piles) > 1 else ""
        reasons = remarks.held_back(variant, laid, seat)
        notes += [whose + words for words in remarks.held_back_in_words(variant, reasons)]
    return tuple(notes)


def _lasting(variant: Variant, state: State, side: int | None) -> tuple[Count, ...]:
    counts = counts_of(variant, state, side)
    return tuple(count for count in counts if variant.counters[count.id].lasts == "match")
