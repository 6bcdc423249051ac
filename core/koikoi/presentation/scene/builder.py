"""Describes a match as one seat sees it."""

from collections.abc import Sequence
from dataclasses import replace

from koikoi.game.match import Match, checked_seat, record_header, referee_of
from koikoi.game.referee import Referee
from koikoi.game.view import shown_hands
from koikoi.kernel import codes, formulas, seats
from koikoi.kernel.state import State
from koikoi.presentation.scene.decisions import decision_of, hand_of
from koikoi.presentation.scene.names import (
    YOU,
    month_words,
    seat_names,
    side_name,
    side_names,
    within_sentences,
)
from koikoi.presentation.scene.narration import sentences
from koikoi.presentation.scene.outcomes import outcome_of, shown_at_end
from koikoi.presentation.scene.parts import Count, Declared, Player, Scene, SideView
from koikoi.presentation.scene.progress import piles_of, progress_of
from koikoi.presentation.scene.scores import CARD_POINTS, HANDICAP
from koikoi.presentation.words.phrases import labelled
from koikoi.presentation.words.second_names import second_name
from koikoi.rules.cards import card_at, cards_in
from koikoi.rules.history import with_signals
from koikoi.rules.ledger import handicap_steps
from koikoi.rules.result import as_priced, seats_of
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.util.errors import ArgumentError
from koikoi.util.languages import ENGLISH, languages, primary_code
from koikoi.util.messages import capitalised, listed, localized, msg


def describe(
    match: Match,
    seat: int | None,
    *,
    deal: int | None = None,
    since: int = 0,
    names: Sequence[str] | None = None,
    lang: str = ENGLISH,
) -> Scene:
    """All that a seat may see, or with None a spectator, ready to draw.

    `deal` picks the final table of one that has ended, by its place in `match.results`. The log
    tells the deal's events, from the match's event number `since` on. `names` has one for each
    seat, in place of the record's. `lang` is the language of every text, as a code or a tag.
    """
    if not isinstance(match, Match):
        raise ArgumentError(f"describe takes a Match, not {match!r}")
    referee, variant = referee_of(match), match.variant
    if seat is not None:
        checked_seat(variant, seat)
    if deal is not None and deal not in range(-len(referee.ended), len(referee.ended)):
        raise ArgumentError(f"deal must be a place in match.results, and {deal!r} is none")
    if type(since) is not int or since < 0:
        raise ArgumentError(f"since must be a number of events, not {since!r}")
    given = names if isinstance(names, Sequence) and not isinstance(names, str) else ()
    if names is not None and [isinstance(name, str) for name in given] != [True] * variant.players:
        raise ArgumentError(f"names must have one for each of the {variant.players} seats, as text")
    return localized(scene_for(match, seat, names, deal, since), checked_language(lang))


def checked_language(lang: str) -> str:
    """The code of a language that a program has asked for. Raises ArgumentError."""
    if not isinstance(lang, str) or primary_code(lang) not in languages():
        raise ArgumentError(f"lang must be one of {', '.join(languages())}, not {lang!r}")
    return primary_code(lang)


def scene_for(
    match: Match,
    seat: int | None,
    names: Sequence[str] | None = None,
    deal: int | None = None,
    since: int = 0,
) -> Scene:
    """`describe`, with texts that are still messages, for any reader."""
    names = names or seat_names(record_header(match), seat)
    return scene_of(referee_of(match), seat, names, deal, since)


def scene_of(
    referee: Referee, seat: int | None, names: Sequence[str], deal: int | None, since: int
) -> Scene:
    """`scene_for`, for a referee at any point of a match."""
    variant, ended = referee.variant, referee.ended
    titles, names = names, within_sentences(names)
    if deal is None and referee.state.phase >= codes.PHASE_DEAL:
        deal = -1
    earlier = ended if deal is None else ended[: deal % len(ended)]
    start = earlier[-1].events if earlier else 0
    whole, told = referee.state, len(referee.events)
    outcome = None
    if deal is not None:
        whole, told = ended[deal].state, ended[deal].events
        outcome = outcome_of(variant, names, whole)
        difference = referee.differences.get(deal % len(ended))
        if difference and difference.saved and not difference.due:
            # Only its points are known, and not how it ended.
            headline = msg("Round {n} counts as it was saved.", n=outcome.result.round)
            outcome = replace(outcome, headline=headline, scores=())
    # Apart from the cards that end a deal by being shown, all comes from what the seat may see.
    viewer = codes.NOBODY if seat is None else seat
    state, priced = whole.seen_by(viewer), as_priced(whole).seen_by(viewer)
    events = with_signals(referee.events[start:told], state, max(since - start, 0))
    shown = shown_hands(state, seat)
    if outcome:
        shown = [cards | shown_at_end(whole, n) & whole.hands[n] for n, cards in enumerate(shown)]
    sides = tuple(
        _side_view(variant, names, state, priced, side) for side in range(state.config.sides)
    )
    decision = None
    if seat == state.seat:
        decision = decision_of(variant, whole, sides, side_names(variant, names))
    return Scene(
        seat=seat,
        title=round_title(variant, state),
        round=state.round,
        month=state.month + 1,
        stock=state.config.deck_size - state.stock_top,
        players=tuple(_player(variant, state, n, titles[n], c) for n, c in enumerate(shown)),
        sides=sides,
        counters=counts_of(variant, state, None),
        field=cards_in(state.field),
        pending=card_at(state.pending) if state.pending else None,
        hand=() if seat is None else hand_of(variant, state, seat),
        decision=decision,
        log=tuple(sentences(variant, names, events)),
        outcome=outcome,
        starting_points=variant.starting_points,
        results=tuple(one.result for one in earlier) + ((outcome.result,) if outcome else ()),
        told=told,
        call=variant.call if has_stops(variant) else "",
        eleventh_month=variant.eleventh_month,
    )


def round_title(variant: Variant, state: State) -> str:
    number, month = state.round, month_words(state.month + 1, variant.eleventh_month)
    if variant.rounds and number <= variant.rounds:
        return msg("Round {n} of {rounds}, {month}", n=number, rounds=variant.rounds, month=month)
    return msg("Round {n}, {month}", n=number, month=month)


def _player(variant: Variant, state: State, seat: int, name: str, shown: int) -> Player:
    return Player(
        seat=seat,
        name=name,
        is_dealer=state.dealer == seat,
        is_to_move=state.seat == seat and state.phase < codes.PHASE_DEAL,
        cards_left=state.cards_left[seat],
        shown=cards_in(shown),
        passes=state.passes[seat],
        is_called_you=name is YOU,
        declared=tuple(_declared(variant, *one[1:]) for one in state.declared if one[0] == seat),
    )


def _declared(variant: Variant, row: int, points: int, cards: int) -> Declared:
    check = variant.deal_checks[rulebook(variant).check_ids[row]]
    title = title_of(check)
    return Declared(check.id, title, second_name(title, check.japanese), points, cards_in(cards))


def _handicap(variant: Variant, state: State, side: int) -> str:
    add, factor = state.handicap_add[side], state.handicap_times[side]
    head_start = variant.starting_totals[side] - variant.starting_points
    parts = []
    if head_start:
        parts.append(msg("start {n:+}", context="a handicap", n=head_start))
    if add or factor != 1:
        parts.append(msg("wins {steps}", context="a handicap", steps=handicap_steps(add, factor)))
    return labelled(HANDICAP, listed(parts)) if parts else ""


def counts_of(variant: Variant, state: State, side: int | None) -> tuple[Count, ...]:
    """A side's counters, or with None the table's."""
    counters = rulebook(variant).counters
    return tuple(
        Count(row.id, row.title, state.counters[counters.place(row.id, side or 0)])
        for row in counters.rows
        if row.shown and (row.per == "table") == (side is None)
    )


def _card_points(state: State, side: int) -> tuple[Count, ...]:
    points = formulas.card_points(state.config, state.captured[side])
    return (Count("card_points", CARD_POINTS, points),) if state.config.values_cards else ()


def _side_view(
    variant: Variant, names: Sequence[str], state: State, priced: State, side: int
) -> SideView:
    config = state.config
    seat = state.seat if state.side == side else seats.first_seat(config, state, side)
    return SideView(
        name=capitalised(side_name(variant, names, side)),
        seats=seats_of(config, side),
        total=state.totals[side],
        calls=state.calls[side],
        piles=piles_of(variant, state, side),
        yaku=progress_of(variant, priced, seat),
        counters=(*_card_points(state, side), *counts_of(variant, state, side)),
        start=variant.starting_totals[side],
        handicap=_handicap(variant, state, side),
    )
