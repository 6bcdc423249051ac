"""Settles a match's entries in order, giving its lines, totals, next dealer and winner."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from koikoi.kernel import codes, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import counts_of, round_title
from koikoi.presentation.scene.names import side_name
from koikoi.presentation.scene.parts import Count, Outcome
from koikoi.presentation.words.phrases import labelled
from koikoi.rules.ledger import handicap_steps
from koikoi.rules.result import scoresheets_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.scorebook.as_saved import Difference, SavedDeal, UnreadableDeal
from koikoi.scorebook.calculator import remarks
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.evening import Account, Evening, start_of
from koikoi.scorebook.extras import Payment
from koikoi.scorebook.lineup import has_sitting_out_rules
from koikoi.scorebook.round import Round, Settled, side_titles, verdict_on
from koikoi.scorebook.settlement import ImpossibleError
from koikoi.scorebook.terms import NO_TERMS, Terms, balance_of
from koikoi.util.errors import NotationError, PluginError, RuleError
from koikoi.util.messages import as_text, code, listed, msg

# The errors that keep an entry from counting. A plugin may fail on a pile that play cannot produce.
ENTRY_ERRORS = (ImpossibleError, NotationError, RuleError, PluginError)
_MATCHES_CACHED = 16


@dataclass(frozen=True)
class Line:
    """One row of a match: an entry with its `outcome`, or the `problem` that stops it counting.

    `title` names its round, if the match got that far. `summary` is the outcome in a few words.
    `yaku` has the titles that each player scored, and `remarks` explain any that did not count.
    `fault` is a failed plugin's own error, which may name the host's files. `payments` and `extras`
    are as in `Settled`, and `playing` is empty if everyone played.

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
    payments: tuple[Payment, ...] = ()
    extras: tuple[str, ...] = ()
    playing: tuple[int, ...] = ()

    @property
    def deal(self) -> SavedDeal:
        """The line as it is saved."""
        points = self.outcome.result.payments if self.outcome else self.suspended_points
        return SavedDeal(self.entry, points, self.suspended_points is not None, self.unread)


@dataclass(frozen=True)
class SideTotal:
    """A side's current total, and the `counters` that it carries into the next deal.

    `seats` has its players, `gain` is what it has won or lost, and `notes` tell what else is in its
    total or bears on its wins.
    """

    name: str
    seats: tuple[int, ...]
    total: int
    counters: tuple[Count, ...]
    gain: int
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class BuyInOffer:
    player: int
    points: int
    label: str


@dataclass(frozen=True)
class NextDeal:
    """The deal that is to be entered next. `start` has the keys that its entry likely has."""

    title: str
    month: int
    dealer: int
    counters: tuple[Count, ...]
    start: Mapping[str, tuple[int, ...]]
    notes: tuple[str, ...]
    must_play: tuple[int, ...]
    buy_ins: tuple[BuyInOffer, ...]


class Heading(NamedTuple):
    """What a match begins with. `dealer` is the first."""

    players: tuple[str, ...]
    dealer: int
    terms: Terms = NO_TERMS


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
    terms: Terms = NO_TERMS
    balance: int | None = None

    @property
    def heading(self) -> Heading:
        return Heading(self.players, self.dealer, self.terms)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(line.entry for line in self.lines)

    @property
    def deals(self) -> tuple[SavedDeal, ...]:
        return tuple(line.deal for line in self.lines)


class Step(NamedTuple):
    """A settled deal and the match after it. If set, `blocker` is why no later deal can count."""

    deal: SavedDeal
    line: Line
    evening: Evening
    blocker: str


def tally_of(
    variant: Variant,
    heading: Heading,
    entries: Sequence[Entry | SavedDeal],
    date: str = "",
    ended: bool = False,
    saved_winners: tuple[int, ...] | None = None,
) -> Tally:
    """Settle each entry in turn, for as long as they are possible.

    Raises PluginError or RuleError if a deal cannot be closed even on its saved points.
    """
    evening, lines = settled_so_far(variant, heading, entries)
    is_over, champion = evening.is_over, evening.champion
    *_, verdict = "", *(line.outcome.verdict for line in lines if line.outcome)
    if is_over:
        verdict = verdict or verdict_on(evening, champion)
    other_verdict = ""
    if saved_winners is not None and (not is_over or saved_winners != evening.players_of(champion)):
        other_verdict = verdict or msg("The match is not over.")
        is_over = True
        champion = evening.side_of(saved_winners[0]) if saved_winners else codes.NOBODY
        verdict = verdict_on(evening, champion)
    if ended and not is_over:
        is_over, champion = True, evening.leader
        verdict = msg("The match was ended early, in a tie.")
        if champion != codes.NOBODY:
            who = side_titles(evening)[champion]
            verdict = msg("{who} won the match, which ended early.", who=who)
    is_open = not is_over and all(line.outcome for line in lines)
    return Tally(
        players=heading.players,
        dealer=heading.dealer,
        date=date,
        lines=tuple(lines),
        sides=tuple(_side_totals(evening)),
        starting_points=variant.starting_points,
        upcoming=_next_deal(evening) if is_open else None,
        is_over=is_over,
        winners=evening.players_of(champion),
        ended=ended,
        verdict=verdict,
        saved_winners=saved_winners,
        other_verdict=other_verdict,
        terms=heading.terms,
        balance=balance_of(variant),
    )


def _side_totals(evening: Evening) -> Iterator[SideTotal]:
    variant, state = evening.variant, evening.state.copy()
    for side, name in enumerate(side_titles(evening)):
        account = evening.accounts[side]
        evening.seat(state, [side] * variant.players)
        gain = account.standing - variant.starting_points - account.handicap.start
        counters, notes = _lasting(variant, state, 0), tuple(_notes_on(account))
        yield SideTotal(name, evening.players_of(side), account.total, counters, gain, notes)


def _notes_on(account: Account) -> Iterator[str]:
    handicap = account.handicap
    if handicap.start:
        yield msg("Handicap: {n:+} at the start", n=handicap.start)
    if handicap.add or handicap.times != 1:
        yield msg(
            "Handicap: {steps} on each win", steps=handicap_steps(handicap.add, handicap.times)
        )
    if account.bought_in:
        yield msg("Bought in for {n}", n=account.bought_in)


def _next_deal(evening: Evening) -> NextDeal:
    variant, coming, names = evening.variant, evening.opened(), side_titles(evening)
    notes = [
        msg("{Who} has nothing left: buy in again, or end the match.", who=names[side])
        for side in evening.broke
    ]
    start: dict[str, tuple[int, ...]] = {}
    must_play: tuple[int, ...] = ()
    if len(evening.players) > variant.players:
        start = {"playing": evening.suggestion(), "away": evening.gone}
        must_deal = has_sitting_out_rules(variant) and variant.sitting_out.dealer_plays
        must_play = (evening.dealer,) * must_deal
        if evening.replaying:
            notes.append(msg("The same players play again, with no new sale."))
        else:
            notes += [
                msg("{Who} may not drop out twice running.", who=names[player])
                for player in evening.may_not_drop_out
            ]
    return NextDeal(
        round_title(variant, coming),
        coming.month + 1,
        evening.dealer,
        _lasting(variant, coming, None),
        start,
        tuple(notes),
        must_play,
        tuple(buy_in_offer(evening, side, variant.starting_points) for side in evening.broke),
    )


def buy_in_offer(evening: Evening, player: int, points: int) -> BuyInOffer:
    label = msg("{Who} buys in again for {n}", who=evening.players[player], n=points)
    return BuyInOffer(player, points, label)


def settled_so_far(
    variant: Variant, heading: Heading, entries: Sequence[Entry | SavedDeal]
) -> tuple[Evening, list[Line]]:
    """The match after the last entry that counts, and a line for every entry."""
    steps = list(steps_of(variant, heading, entries))
    evening = steps[-1].evening if steps else start_of(variant, *heading)
    return evening, [step.line for step in steps]


def steps_of(
    variant: Variant, heading: Heading, entries: Sequence[Entry | SavedDeal]
) -> Iterator[Step]:
    """Settle each entry in turn, reusing cached steps up to the first entry that has changed."""
    deals = [one if isinstance(one, SavedDeal) else SavedDeal(one) for one in entries]
    cached = _step_cache(variant)(heading, deals[0].entry if deals else None)
    evening, blocker = start_of(variant, *heading), ""
    for place, deal in enumerate(deals):
        # A plugin that has just failed may have lacked a file, so it is tried again.
        is_retried = place == len(cached) - 1 and cached[place].line.fault
        if place == len(cached) or cached[place].deal != deal or is_retried:
            cached[place:] = [_step(evening, blocker, deal)]
        yield (step := cached[place])
        evening, blocker = step.evening, step.blocker


@cached_per_variant
def _step_cache(variant: Variant) -> Callable[..., list[Step]]:
    """A cache from a match's heading and first entry to its mutable list of steps."""
    return lru_cache(_MATCHES_CACHED)(lambda *match: [])


def _step(evening: Evening, blocker: str, deal: SavedDeal) -> Step:
    if evening.is_over:
        blocker = msg("the match was over after round {round}", round=evening.state.round)
    if blocker and (deal.points is None or deal.is_suspended):
        line = Line(deal.entry, problem=blocker, suspended_points=deal.points, unread=deal.unread)
        return Step(deal, line, evening, blocker)
    round = Round(evening, deal.entry)
    line, settled = _by_the_rules(round, deal)
    today = settled.outcome.result.payments if settled else None
    if deal.points is not None and (blocker or today != deal.points):
        settled = round.as_saved(deal, settled)
        yaku, winner = line.yaku or ((),) * len(evening.players), settled.outcome.result.winner
        summary = "" if winner is None else listed(yaku[winner])
        problem = blocker or line.problem
        line = replace(
            _with(line, round, settled),
            summary=summary or settled.outcome.headline,
            yaku=yaku,
            problem="",
            difference=Difference(None if blocker else today, problem, is_unreached=bool(blocker)),
        )
    if settled is None:
        waits = msg("it waits for round {round} to be corrected", round=evening.state.next_round)
        return Step(deal, line, evening, waits)
    return Step(deal, line, settled.evening, "" if evening.is_over else blocker)


def _by_the_rules(round: Round, deal: SavedDeal) -> tuple[Line, Settled | None]:
    """Settle a round by the current rules, ignoring any saved points."""
    line = Line(deal.entry, round_title(round.variant, round.opened()))
    if deal.unread:
        return replace(line, problem=deal.unread.reason, unread=deal.unread), None
    try:
        settled = round.settled()
        summary, yaku = _summary_of(round, settled)
        line = replace(line, summary=summary, yaku=yaku, remarks=remarks_on(round, round.laid()))
        return _with(line, round, settled), settled
    except ENTRY_ERRORS as error:
        return replace(line, problem=problem_in(error), fault=fault_in(error)), None


def _with(line: Line, round: Round, settled: Settled) -> Line:
    playing = () if round.lineup.everyone_plays else round.lineup.playing
    outcome, payments, extras, *_ = settled
    return replace(line, outcome=outcome, payments=payments, extras=extras, playing=playing)


def problem_in(error: Exception) -> str:
    """A message for one of ENTRY_ERRORS that is safe for guests: it hides a plugin's own text."""
    if isinstance(error, PluginError):
        return msg("the plugin {plugin} failed", plugin=code(error.plugin))
    return as_text(error)


def fault_in(error: Exception) -> str:
    """The plugin's own error message, which `problem_in` hides, or else ""."""
    return as_text(error) if isinstance(error, PluginError) else ""


def _summary_of(round: Round, settled: Settled) -> tuple[str, tuple[tuple[str, ...], ...]]:
    """A round's outcome in a few words, and the titles of each player's yaku."""
    variant, outcome = round.variant, settled.outcome
    by_seat = scoresheets_of(rulebook(variant), settled.ended)
    sheets = dict(zip(round.lineup.playing, by_seat, strict=True))
    yaku = tuple(
        tuple(title_of(variant.yaku[name]) for name in (sheet.yaku if sheet else ()))
        for sheet in map(sheets.get, range(len(round.before.players)))
    )
    result, summary = outcome.result, ""
    if result.winner is not None:
        check = result.deal_check
        summary = title_of(variant.deal_checks[check]) if check else listed(yaku[result.winner])
        if not summary and sheets[result.winner] and values_cards(variant):
            summary = msg("Card points")
    return summary or outcome.headline, yaku


def remarks_on(round: Round, laid: State) -> tuple[str, ...]:
    """Why any yaku whose cards are in a pile does not count."""
    variant, players, entry = round.variant, round.names, round.named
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
