"""A match of a scorebook, with all that follows from its entries."""

from collections.abc import Sequence
from dataclasses import dataclass

from koikoi.errors import NotationError, PluginError, RuleError
from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.kernel import codes, declaring, rounds, seats
from koikoi.kernel.state import State
from koikoi.reckoning import remarks
from koikoi.rules.result import Result, seats_of
from koikoi.rules.rows import title_of
from koikoi.rules.traits import values_cards
from koikoi.rules.variant import Variant, rulebook
from koikoi.scene.describing import counts_of, round_title
from koikoi.scene.names import side_name
from koikoi.scene.outcomes import outcome_of
from koikoi.scene.parts import Count, Outcome
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settling import ImpossibleError, lay_out, settle

# Why an entry may not count. Plugins need not cope with a pile that play could not have made.
REFUSALS = (ImpossibleError, NotationError, RuleError, PluginError)


@dataclass(frozen=True)
class Line:
    """An entry and its outcome, or else the `problem` for which it is kept and not counted.

    `title` names its round, if the match got that far. `summary` is the outcome in a few words,
    `yaku` has the titles of those that each seat scored, and `remarks` tell of any that do not
    count. `fault` is a failed plugin's own error, which may name the host's files.
    """

    entry: Entry
    title: str = ""
    outcome: Outcome | None = None
    summary: str = ""
    yaku: tuple[tuple[str, ...], ...] = ()
    remarks: tuple[str, ...] = ()
    problem: str = ""
    fault: str = ""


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

    One that the players have `ended` is over as it stands, whatever the rules say.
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

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(line.entry for line in self.lines)

    def result_before(self, place: int) -> Result | None:
        outcome = self.lines[place - 1].outcome if place else None
        return outcome.result if outcome else None


def tally_of(
    variant: Variant,
    players: Sequence[str],
    dealer: int,
    entries: Sequence[Entry],
    date: str = "",
    ended: bool = False,
) -> Tally:
    """Settle each entry in turn, for as long as they are possible."""
    state, lines = settled_so_far(variant, players, dealer, entries)
    tables, is_over = state.tables, state.phase == codes.PHASE_OVER
    champion = state.champion
    verdict = "".join(line.outcome.verdict for line in lines if line.outcome)
    if ended and not is_over:
        is_over, champion = True, seats.leader(state)
        verdict = "The match was ended early, in a tie."
        if champion != codes.NOBODY:
            verdict = f"{side_name(variant, players, champion)} won the match, which ended early."
    coming = state if is_over else opened(state)
    sides = [
        Standpoint(
            side_name(variant, players, side),
            seats_of(tables, side),
            state.totals[side],
            _lasting(variant, coming, side),
        )
        for side in range(tables.sides)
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
        winners=seats_of(tables, champion),
        ended=ended,
        verdict=verdict,
    )


def settled_so_far(
    variant: Variant, players: Sequence[str], dealer: int, entries: Sequence[Entry]
) -> tuple[State, list[Line]]:
    """The state after the last entry that counts, and a line for every entry."""
    state = State(rulebook(variant).tables)
    rounds.start_match(state, dealer)
    lines: list[Line] = []
    bar = ""
    for entry in entries:
        if state.phase == codes.PHASE_OVER:
            bar = f"the match was over after round {state.round}"
        if bar:
            lines.append(Line(entry, problem=bar))
            continue
        ended = opened(state)
        title = round_title(variant, ended)
        try:
            named, _ = with_cards_named(variant, ended, entry)
            lay_out(variant, ended, named)
            notes = remarks_on(variant, players, ended, named)
            settle(variant, players, ended, named)
            lines.append(Line(entry, title, *outcome_in(variant, players, ended), notes))
            state = ended
        except REFUSALS as error:
            lines.append(Line(entry, title, problem=problem_in(error), fault=fault_in(error)))
            bar = f"it waits for round {ended.round} to be corrected"
    return state, lines


def problem_in(error: Exception) -> str:
    """One of the REFUSALS in words that anyone may read, so with none of a plugin's own."""
    return f"the plugin {error.plugin} failed" if isinstance(error, PluginError) else str(error)


def fault_in(error: Exception) -> str:
    """What `problem_in` leaves out."""
    return str(error) if isinstance(error, PluginError) else ""


def opened(state: State) -> State:
    """The round that follows, with nothing known of it yet."""
    following = state.refereed_copy()
    declaring.open_round(following)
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
        seat = laid.seat if side == laid.side else seats.first_seat(laid.tables, laid, side)
        whose = f"{side_name(variant, players, side)}: " if len(piles) > 1 else ""
        reasons = remarks.held_back(variant, laid, seat)
        notes += [whose + words for words in remarks.held_back_in_words(variant, reasons)]
    return tuple(notes)


def _lasting(variant: Variant, state: State, side: int | None) -> tuple[Count, ...]:
    counts = counts_of(variant, state, side)
    return tuple(count for count in counts if variant.counters[count.id].lasts == "match")
