"""Notes beside a score: yaku that do not count, why one may not stop, and lucky hands."""

import contextlib
from collections.abc import Mapping
from typing import assert_never

from koikoi.kernel import calls, codes, deal_checks, scoring
from koikoi.kernel.state import State
from koikoi.presentation.scene.progress import progress_of
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.phrases import as_label
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.util.errors import PluginError
from koikoi.util.messages import all_of, msg

_PRECEDENCE = ("redeal", "draw", "win")


def held_back(variant: Variant, state: State, seat: int) -> dict[str, str]:
    """For each yaku that has its cards but does not count, the reason, by its id."""
    return {row.id: row.held_back for row in progress_of(variant, state, seat) if row.held_back}


def held_back_in_words(variant: Variant, reasons: Mapping[str, str]) -> list[str]:
    """A sentence for each yaku that `held_back` has found."""
    return [
        msg("{yaku} does not count: {why}.", yaku=title_of(variant.yaku[id]), why=why)
        for id, why in reasons.items()
    ]


def bar_to_stopping(variant: Variant, state: State, seat: int) -> str:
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
    """The points of each deal check that the mover's hand meets, by id.

    One that ends the deal is first. With none of those, they are the ones that would be paid.
    """
    is_whole = hand.bit_count() == variant.hand_size
    met = []
    for check, row in zip(variant.deal_checks.values(), state.config.checks, strict=True):
        # A plugin's test is written for a whole hand.
        if check.then != "pay" and not row.on_field and (is_whole or check.when is None):
            points = deal_checks.points_for(state, row, hand, state.seat)
            if points >= 0:
                met.append((check, points if check.then == "win" else 0))
    met.sort(key=lambda found: (_PRECEDENCE.index(found[0].then), -found[1]))
    if met:
        return {check.id: points for check, points in met}
    ids = list(variant.deal_checks)
    return {ids[row]: points for _, row, points, _ in declared(variant, state, hand)}


def declared(variant: Variant, state: State, hand: int) -> tuple[tuple[int, int, int, int], ...]:
    """What the mover would show for a hand, as `State.declared` has it."""
    trial, checks = state.copy(), list(variant.deal_checks.values())
    if hand.bit_count() == variant.hand_size:
        deal_checks.declare(trial, state.seat, hand)
        return trial.declared
    # A plugin's test is written for a whole hand. On part of one, it is believed only where it
    # narrows a pattern that the cards have met.
    with contextlib.suppress(PluginError):
        deal_checks.declare(trial, state.seat, hand)
    return tuple(one for one in trial.declared if checks[one[1]].months or checks[one[1]].needs)


def luck_in_words(variant: Variant, check_id: str, points: int) -> str:
    """What a deal check is, and what it does."""
    check = variant.deal_checks[check_id]
    title = title_of(check)
    if check.then == "redeal":
        # Translators: A noun phrase, as are the next three. It stands alone, or within a sentence.
        return msg("{check}, which has the cards dealt again", check=title)
    if check.then == "draw":
        return msg("{check}, which draws the round", check=title)
    if check.then == "pay":
        return msg(
            "{check}, which pays {n} point", "{check}, which pays {n} points", check=title, n=points
        )
    return msg(
        "{check}, which wins {n} point", "{check}, which wins {n} points", check=title, n=points
    )
