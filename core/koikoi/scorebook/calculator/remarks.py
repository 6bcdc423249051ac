"""Notes beside a score: yaku that do not count, why one may not stop, and lucky hands.

Seat 0 is the one scored, unless another is given.
"""

from collections.abc import Mapping
from typing import assert_never

from koikoi.kernel import calls, codes, deal_checks, dealing, declarations, rounds, scoring, turns
from koikoi.kernel.state import State
from koikoi.presentation.scene.progress import progress_of
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.phrases import as_label
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.messages import all_of, msg

_PRECEDENCE = ("redeal", "draw", "win")


def held_back(variant: Variant, state: State, seat: int = 0) -> dict[str, str]:
    """For each yaku that has its cards but does not count, the reason, by its id."""
    return {row.id: row.held_back for row in progress_of(variant, state, seat) if row.held_back}


def held_back_in_words(variant: Variant, reasons: Mapping[str, str]) -> list[str]:
    """A sentence for each yaku that `held_back` has found."""
    return [
        msg("{yaku} does not count: {why}.", yaku=title_of(variant.yaku[id]), why=why)
        for id, why in reasons.items()
    ]


def bar_to_stopping(variant: Variant, state: State, seat: int = 0) -> str:
    """Why a seat with yaku may not stop, or "" if it may or has no yaku."""
    if not scoring.count_yaku(state, seat):
        return ""
    holding, rows = state.holdings[state.config.side_of[seat]], list(variant.yaku.values())
    quiet = all_of(title_of(rows[n]) for n, _ in holding.counted() if not rows[n].prompts)
    points, bar = holding.prompting_points, calls.bar_to_stopping(state, seat)
    match bar:
        case codes.BAR_NONE:
            return ""
        case codes.BAR_NO_PROMPTING_YAKU:
            return msg("it takes a yaku other than {yaku}", yaku=quiet)
        case codes.BAR_STOP_MINIMUM:
            least = scoring.value_of(state.config.stop_minimum, state, seat)
            why = msg(
                "{n} point is too few, as it takes {least}",
                "{n} points are too few, as it takes {least}",
                n=points,
                least=least,
            )
            return msg("{why}, not counting {yaku}", why=why, yaku=quiet) if quiet else why
        case codes.BAR_MAY_STOP:
            if not variant.may_stop:
                return msg("these rules never allow it")
            if own_words := variant.descriptions.get("may_stop"):
                return as_label(own_words)
            condition = FormulaWords(variant).condition(variant.may_stop)
            return msg("that is allowed only if {condition}", condition=condition)
        case codes.BAR_PLUGIN:
            return msg("a plugin forbids it")
    assert_never(bar)


def lucky_checks(variant: Variant, state: State, hand: int) -> dict[str, int]:
    """The points of each deal check that a hand meets, by id. The one that decides is first."""
    is_whole = hand.bit_count() == variant.hand_size
    met = []
    for check, row in zip(variant.deal_checks.values(), state.config.checks, strict=True):
        # A plugin's test is written for a whole hand.
        if not row.on_field and (is_whole or check.when is None):
            points = deal_checks.points_for(state, row, hand, 0)
            if points >= 0:
                met.append((check, points if check.then == "win" else 0))
    met.sort(key=lambda found: (_PRECEDENCE.index(found[0].then), -found[1]))
    return {check.id: points for check, points in met}


def luck_in_words(variant: Variant, check_id: str, points: int) -> str:
    """What a deal check is, and what it does."""
    check = variant.deal_checks[check_id]
    title = title_of(check)
    if check.then == "redeal":
        # Translators: A noun phrase, as are the next two. It stands alone, or within a sentence.
        return msg("{check}, which has the cards dealt again", check=title)
    if check.then == "draw":
        return msg("{check}, which draws the round", check=title)
    return msg(
        "{check}, which wins {n} point", "{check}, which wins {n} points", check=title, n=points
    )


def settled(state: State, hand: int = 0, last_caller: int | None = None) -> State:
    """The state once seat 0 has stopped, or has shown a lucky hand.

    Sides that called did so in their order of play, unless the seat `last_caller` came last.
    """
    ended, empty_hands = State(state.config).refereed_copy(), [0] * (state.config.seats - 1)
    rounds.start_match(ended, state.dealer)
    # No turn begins, so no plugin acts on hands that are not known.
    dealing.lay_midway(ended, state.facts(0), [0, *empty_hands], [])
    if hand:  # deal again, with the round, the totals and the counters that last
        dealing.deal_given(ended, [hand, *empty_hands], 0, [])
        return ended
    ended.cards_left, ended.reading = state.cards_left, state.reading
    if last_caller is not None:
        declarations.call(ended, last_caller, False)
        ended.calls, ended.seat, ended.side = state.calls, 0, 0
    turns.apply(ended, codes.MOVE_STOP)
    return ended
