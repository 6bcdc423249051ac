"""Whether a variant ever starts play with three cards of a month on the field."""

import random
from collections import Counter

from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.rules.cards import DECK, FLOWERS, Card
from koikoi.rules.variant import Variant
from koikoi.util.errors import PluginError, RuleError

_TRIALS = 500


def can_deal_a_stack(variant: Variant) -> bool:
    """Deal such fields and see whether play starts, since any deal check may rule them out."""
    rng, size = random.Random(0), variant.hand_size
    for _ in range(_TRIALS):
        field = _crowded_field(variant.field_size, rng)
        if 3 not in Counter(card.month for card in field).values() or not variant.deck >= {*field}:
            continue
        rest = [card for card in variant.deck if card not in field]
        rng.shuffle(rest)
        hands = tuple(tuple(rest[n * size : (n + 1) * size]) for n in range(variant.players))
        referee = Referee(variant, 0)
        try:
            referee.deal_given(Deal(0, hands, field, tuple(rest[variant.players * size :])))
        except (PluginError, RuleError):
            return True  # that is for `validate` to report
        if not (referee.needs_deal or referee.is_over):
            return True
    return False


def _crowded_field(size: int, rng: random.Random) -> tuple[Card, ...]:
    """Cards of only some months, so that the rare shapes of field come up too."""
    months = rng.sample(FLOWERS, rng.randint(min(size // 4 + 1, len(FLOWERS)), len(FLOWERS)))
    return tuple(rng.sample([card for card in DECK if card.flower in months], size))
