"""The range of each formula variable under one variant. When unsure, the range is wide."""

from functools import cache

from koikoi.lint.reach import Reach, most_in_all, most_points, pile_limits
from koikoi.rules.cards import EVERY_CARD, MONTH_NAMES
from koikoi.rules.formula_analysis import (
    UNBOUNDED,
    Bounds,
    Span,
    can_all_hold,
    match_bounds,
    usual_bounds,
)
from koikoi.rules.sets import ROUND_MONTH
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import has_stops, last_round
from koikoi.util.text import fold


@cached_per_variant
def bounds_of(variant: Variant) -> Bounds:
    """A lookup of each variable's range, at the times when a score or a stop is computed."""
    known = _of_the_match(variant) | _of_the_round(variant)
    calls = _most_calls(variant, known)
    known["calls"] = 0, calls
    known["opponent_calls"] = 0, min(calls * (rulebook(variant).config.sides - 1), UNBOUNDED)

    @cache
    def bounds(name: str, argument: str) -> Span:
        if name in ("captured", "opponent_captured", "on_field", "dealt_to_field"):
            return 0, _most_cards(variant, name, argument)
        if name == "yaku":
            rows = [row for row in variant.yaku.values() if fold(row.id) == fold(argument)]
            if (most := most_points(rows[0], variant) if rows else 0) is not None:
                return 0, max(most, 0)
        return known.get(name) or usual_bounds(name, argument)

    return bounds


def _of_the_match(variant: Variant) -> dict[str, Span]:
    config = rulebook(variant).config
    known = {"rounds": (config.rounds, config.rounds), "is_last_round": (0, 0)}
    if last := last_round(variant):
        known |= {name: match_bounds(last)(name, "") for name in ("round", "month")}
        known |= {"is_last_round": (int(config.rounds == 1), 1), "wins_in_a_row": (0, last - 1)}
    if not config.plugins_act:
        low, high = usual_bounds("total", "")
        if config.payment_hook is None and variant.payment == "bank" and not config.par:
            low = min(variant.starting_totals)
        elif variant.knockout:
            low = 1
        known["total"] = known["opponent_total"] = low, (variant.target_score or high + 1) - 1
    return known


def _of_the_round(variant: Variant) -> dict[str, Span]:
    config = rulebook(variant).config
    known = {"card_points": (0, sum(config.card_values))}
    if (most := most_in_all(variant)) is not None:
        known["points"] = known["opponent_points"] = 0, most
    if not config.plugins_act:
        # Whoever stops has played a card. Where everyone scores, the others may not have.
        held = variant.hand_size - (not config.everyone_scores) if has_stops(variant) else 0
        # A modifier of everything is also worked out for a lucky hand, before any turn.
        known["cards_left"] = 0, variant.hand_size if config.modifies_everything else held
        if not has_stops(variant):
            known["stopped"] = 0, 0
        elif not (config.everyone_scores or config.modifies_everything):
            known["stopped"] = int(variant.unfinished_call in ("forfeit", "lose")), 1
    return known


def _most_calls(variant: Variant, known: dict[str, Span]) -> int:
    """The most calls that one side can make in a round."""
    config = rulebook(variant).config
    if config.call_hook is not None:
        return UNBOUNDED
    if not has_stops(variant):
        return 0
    turns = variant.hand_size * config.seats // config.sides - config.last_card_stops
    if config.plugins_act or config.plays_out_stock:
        turns = UNBOUNDED
    for made in range(min(turns, len(EVERY_CARD))):
        if not _may_call(variant, known | {"calls": (made, made)}):
            return made
    return turns


def _may_call(variant: Variant, known: dict[str, Span]) -> bool:
    return can_all_hold([variant.may_call], lambda *name: known.get(name[0]) or usual_bounds(*name))


def _most_cards(variant: Variant, pile: str, name: str) -> int:
    """The most that a set can count for in a pile."""
    book = rulebook(variant)
    if (set_id := book.sets.find(name)) is None:
        return UNBOUNDED
    size = book.config.deck_size
    if pile == "captured":
        size = pile_limits(variant)[0]
    elif pile == "dealt_to_field" and not (book.config.dealer_claims or book.config.jokers):
        size = variant.field_size
    months = range(len(MONTH_NAMES) if set_id == ROUND_MONTH else 1)
    reaches = [Reach([{"of": set_id, "count": 1}], variant, month) for month in months]
    return max(sum(sorted(one.clauses[0][0].values(), reverse=True)[:size]) for one in reaches)
