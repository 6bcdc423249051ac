"""Settles a match's entries in order, giving its lines, totals, next dealer and winner."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from koikoi.kernel import codes, declarations, rounds, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import counts_of, round_title
from koikoi.presentation.scene.names import side_name
from koikoi.presentation.scene.outcomes import outcome_of
from koikoi.presentation.scene.parts import Count, Outcome
from koikoi.presentation.words.phrases import labelled
from koikoi.rules.result import Result, scoresheets_of, seats_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.scorebook.as_saved import (
    Difference,
    SavedDeal,
    UnreadableDeal,
    ended_as_saved,
    outcome_as_saved,
)
from koikoi.scorebook.calculator import remarks
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settlement import ImpossibleError, lay_out, settle
from koikoi.util.errors import NotationError, PluginError, RuleError
from koikoi.util.messages import as_text, code, listed, msg

# The errors that keep an entry from counting. A plugin may fail on a pile that play cannot produce.
ENTRY_ERRORS = (ImpossibleError, NotationError, RuleError, PluginError)
_MATCHES_CACHED = 16


@dataclass(frozen=True)
class Line:
    """One row of a match: an entry with its `outcome`, or the `problem` that stops it counting.

    `title` names its round, if the match got that far. `summary` is the outcome in a few words.
    `yaku` has the titles that each seat scored, and `remarks` explain any that did not count.
    `fault` is a failed plugin's own error, which may name the host's files.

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
    unread: UnreadableDeal | None = None

    @property
    def deal(self) -> SavedDeal:
        """The line as it is saved."""
        points = self.outcome.result.payments if self.outcome else self.suspended_points
        return SavedDeal(self.entry, points, self.suspended_points is not None, self.unread)


@dataclass(frozen=True)
class SideTotal:
    """A side's current total, and the `counters` that it carries into the next deal."""

    name: str
    seats: tuple[int, ...]
    total: int
    counters: tuple[Count, ...]


@dataclass(frozen=True)
class NextDeal:
    """The deal that is to be entered next."""

    title: str
    month: int
    dealer: int
    counters: tuple[Count, ...]


@dataclass(frozen=True)
class Tally:
    """A settled match. `upcoming` is None once it is over, or while an entry has a problem.

    A match that the players have `ended`, or that has `saved_winners`, is over whatever the rules
    say. If the current rules disagree with the saved winners, `other_verdict` gives their view.
    """

    players: tuple[str, ...]
    dealer: int
    date: str
    lines: tuple[Line, ...]
    sides: tuple[SideTotal, ...]
    starting_points: int
    upcoming: NextDeal | None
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
    """A settled deal and the state after it. If set, `blocker` is why no later deal can count."""

    deal: SavedDeal
    line: Line
    state: State
    blocker: str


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
        other_verdict = verdict or msg("The match is not over.")
        is_over = True
        champion = config.side_of[saved_winners[0]] if saved_winners else codes.NOBODY
        verdict = _verdict(variant, players, champion)
    if ended and not is_over:
        is_over, champion = True, seats.leader(state)
        verdict = msg("The match was ended early, in a tie.")
        if champion != codes.NOBODY:
            who = side_name(variant, players, champion)
            verdict = msg("{who} won the match, which ended early.", who=who)
    coming = state if is_over else opened(state)
    sides = [
        SideTotal(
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
        upcoming = NextDeal(title, coming.month + 1, coming.dealer, counters)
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
        return msg("The match is drawn.")
    return msg("{Who} won the match.", who=side_name(variant, players, champion))


def settled_so_far(
    variant: Variant, players: Sequence[str], dealer: int, entries: Sequence[Entry | SavedDeal]
) -> tuple[State, list[Line]]:
    """The state after the last entry that counts, and a line for every entry."""
    steps = list(steps_of(variant, players, dealer, entries))
    return steps[-1].state if steps else _start(variant, dealer), [step.line for step in steps]


def steps_of(
    variant: Variant, players: Sequence[str], dealer: int, entries: Sequence[Entry | SavedDeal]
) -> Iterator[Step]:
    """Settle each entry in turn, reusing cached steps up to the first entry that has changed."""
    deals = [one if isinstance(one, SavedDeal) else SavedDeal(one) for one in entries]
    cached = _step_cache(variant)(tuple(players), dealer, deals[0].entry if deals else None)
    state, blocker = _start(variant, dealer), ""
    for place, deal in enumerate(deals):
        # A plugin that has just failed may have lacked a file, so it is tried again.
        is_retried = place == len(cached) - 1 and cached[place].line.fault
        if place == len(cached) or cached[place].deal != deal or is_retried:
            cached[place:] = [_step(variant, players, state, blocker, deal)]
        yield (step := cached[place])
        state, blocker = step.state, step.blocker


@cached_per_variant
def _step_cache(variant: Variant) -> Callable[..., list[Step]]:
    """A cache from a match's players, dealer and first entry to its mutable list of steps."""
    return lru_cache(_MATCHES_CACHED)(lambda *match: [])


def _start(variant: Variant, dealer: int) -> State:
    state = State(rulebook(variant).config)
    rounds.start_match(state, dealer)
    return state


def _step(
    variant: Variant, players: Sequence[str], state: State, blocker: str, deal: SavedDeal
) -> Step:
    if state.phase == codes.PHASE_OVER:
        blocker = msg("the match was over after round {round}", round=state.round)
    if blocker and (deal.points is None or deal.is_suspended):
        line = Line(deal.entry, problem=blocker, suspended_points=deal.points, unread=deal.unread)
        return Step(deal, line, state, blocker)
    line, ended = _by_the_rules(variant, players, opened(state), deal)
    today = line.outcome.result if line.outcome else None
    if deal.points is None and today is None:
        waits = msg("it waits for round {round} to be corrected", round=ended.round)
        return Step(deal, line, state, waits)
    if deal.points is not None and (blocker or today is None or today.payments != deal.points):
        ended = ended_as_saved(variant, players, opened(state), deal, today)
        outcome = outcome_as_saved(variant, players, ended)
        yaku, winner = line.yaku or ((),) * len(players), outcome.result.winner
        summary = "" if winner is None else listed(yaku[winner])
        due = today.payments if today and not blocker else None
        line = replace(
            line,
            outcome=outcome,
            summary=summary or outcome.headline,
            yaku=yaku,
            problem="",
            difference=Difference(due, blocker or line.problem, is_unreached=bool(blocker)),
        )
    return Step(deal, line, ended, "" if state.phase == codes.PHASE_OVER else blocker)


def _by_the_rules(
    variant: Variant, players: Sequence[str], state: State, deal: SavedDeal
) -> tuple[Line, State]:
    """Settle a newly opened round by the current rules, ignoring any saved points."""
    entry, title = deal.entry, round_title(variant, state)
    if deal.unread:
        return Line(entry, title, problem=deal.unread.reason, unread=deal.unread), state
    try:
        named = with_cards_named(variant, state, entry)
        lay_out(variant, state, named)
        notes = remarks_on(variant, players, state, named)
        settle(variant, players, state, named)
        return Line(entry, title, *outcome_in(variant, players, state), notes), state
    except ENTRY_ERRORS as error:
        return Line(entry, title, problem=problem_in(error), fault=fault_in(error)), state


def problem_in(error: Exception) -> str:
    """A message for one of ENTRY_ERRORS that is safe for guests: it hides a plugin's own text."""
    if isinstance(error, PluginError):
        return msg("the plugin {plugin} failed", plugin=code(error.plugin))
    return as_text(error)


def fault_in(error: Exception) -> str:
    """The plugin's own error message, which `problem_in` hides, or else ""."""
    return as_text(error) if isinstance(error, PluginError) else ""


def opened(state: State) -> State:
    """A copy of the state with the next round opened, and no cards placed."""
    following = state.refereed_copy()
    declarations.open_round(following)
    return following


def outcome_in(
    variant: Variant, players: Sequence[str], ended: State
) -> tuple[Outcome, str, tuple[tuple[str, ...], ...]]:
    """A round's outcome, a short summary of it, and the titles of each seat's yaku."""
    outcome, sheets = outcome_of(variant, players, ended), scoresheets_of(rulebook(variant), ended)
    yaku = tuple(
        tuple(title_of(variant.yaku[name]) for name in (sheet.yaku if sheet else ()))
        for sheet in sheets
    )
    result, summary = outcome.result, ""
    if result.winner is not None:
        check = result.deal_check
        summary = title_of(variant.deal_checks[check]) if check else listed(yaku[result.winner])
        if not summary and sheets[result.winner] and values_cards(variant):
            summary = msg("Card points")
    return outcome, summary or outcome.headline, yaku


def remarks_on(
    variant: Variant, players: Sequence[str], laid: State, entry: Entry
) -> tuple[str, ...]:
    """Why any yaku whose cards are in a pile does not count."""
    piles = [number for number, side in enumerate(entry.sides) if side.captured]
    notes = []
    for side in piles:
        seat = laid.seat if side == laid.side else seats.first_seat(laid.config, laid, side)
        who = side_name(variant, players, side)
        told = remarks.held_back_in_words(variant, remarks.held_back(variant, laid, seat))
        notes += [labelled(who, words) if len(piles) > 1 else words for words in told]
    return tuple(notes)


def _lasting(variant: Variant, state: State, side: int | None) -> tuple[Count, ...]:
    counts = counts_of(variant, state, side)
    return tuple(count for count in counts if variant.counters[count.id].lasts == "match")
