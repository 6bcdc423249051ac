"""Questions about a variant that need no play to answer, such as whether anyone can stop."""

from koikoi.kernel import codes
from koikoi.rules import formula
from koikoi.rules.cards import EVERY_CARD, Card
from koikoi.rules.rows import Value, conditions_of
from koikoi.rules.variant import Variant, rulebook


def has_stops(variant: Variant) -> bool:
    """Whether a player can ever end a round by stopping."""
    by_yaku = bool(variant.may_stop) and any(yaku.prompts for yaku in variant.yaku.values())
    return by_yaku or rulebook(variant).config.stop_hook is not None


def is_played_out(variant: Variant) -> bool:
    """Whether every round goes to its end, and then everyone scores."""
    return bool(rulebook(variant).config.everyone_scores) and not has_stops(variant)


def values_cards(variant: Variant) -> bool:
    """Whether some captured card is worth points by itself."""
    return bool(rulebook(variant).config.values_cards)


def pays_cards_with_yaku(variant: Variant) -> bool:
    """Whether card points are part of every score, and not only paid when the cards run out."""
    return values_cards(variant) and variant.card_points_paid == "always"


def cards_settle_run_out(variant: Variant) -> bool:
    """Whether card points decide a round that runs out, so that `exhausted` never applies."""
    config = rulebook(variant).config
    return bool(config.cards_need_exhaustion or (config.values_cards and config.everyone_scores))


def handicaps_wins(variant: Variant) -> bool:
    """Whether some side's handicap changes its wins."""
    return any(one.add or one.times != 1 for one in variant.handicaps.values())


def last_round(variant: Variant) -> int:
    """The number of the last round that ties could bring, or 0 if there is no limit."""
    config = rulebook(variant).config
    return config.rounds and config.rounds + config.extra_rounds


def card_value(variant: Variant, card: Card) -> int:
    """The points that a captured card is worth by itself."""
    return rulebook(variant).config.card_values[EVERY_CARD.index(card)]


def scoring_values(variant: Variant) -> list[Value | None]:
    """The numbers, formulas and functions that affect a score, or the right to stop."""
    values: list[Value | None] = [variant.stop_minimum, variant.may_stop]
    for yaku in variant.yaku.values():
        values += [yaku.points, *conditions_of(yaku)]
    for modifier in variant.modifiers.values():
        values += [modifier.add, modifier.times, *conditions_of(modifier)]
    return values


def formula_steps(variant: Variant) -> list[formula.Instruction]:
    """Every step of the formulas among the `scoring_values`."""
    formulas = (value for value in scoring_values(variant) if isinstance(value, str))
    return [step for text in formulas for step in formula.parse(text)]


def sets_read(variant: Variant, *functions: str) -> list[int]:
    """The masks, for every month, of the sets that those formulas pass to these functions."""
    sets, deck = rulebook(variant).sets, rulebook(variant).config.deck
    names = {sets.find(step.name) for step in formula_steps(variant) if step.reads in functions}
    found = [sets.compile_name(name) for name in names if name]
    return [cards.members(month) & deck for cards in found for month in range(codes.MONTHS)]
