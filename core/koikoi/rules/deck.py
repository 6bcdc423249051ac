"""Works out a variant's deck, card values and par, and writes them to the kernel's Config."""

from collections.abc import Iterable, Mapping

from koikoi.kernel import codes
from koikoi.kernel.config import Config
from koikoi.rules.cards import BIT_OF, EVERY_CARD, cards_in
from koikoi.rules.sets import SetNames
from koikoi.rules.variant import Variant


def deck_mask(sets: SetNames, left_out: Iterable[str]) -> int:
    """The mask of the deck without the sets whose ids are in `left_out`."""
    deck = sets.mask("any")
    for name in left_out:
        deck &= ~sets.mask(name)
    return deck


def values_by_card(sets: SetNames, by_set: Mapping[str, int]) -> list[int]:
    """Each card's value, from the smallest set that has it. A tie goes to the higher value."""
    values = dict.fromkeys(EVERY_CARD, 0)
    for name in sorted(by_set, key=lambda name: (-sets.mask(name).bit_count(), by_set[name])):
        values |= dict.fromkeys(cards_in(sets.mask(name)), by_set[name])
    return list(values.values())


def fill_deck(variant: Variant, sets: SetNames, config: Config) -> None:
    """Write the deck, the card values and par. `config.sides` must already be set."""
    config.deck = deck_mask(sets, variant.leave_out)
    config.jokers = config.deck >> codes.DECK_SIZE << codes.DECK_SIZE
    cards = [BIT_OF[card.id] for card in cards_in(config.deck)]
    config.deck_size = len(cards)
    config.new_deck = cards + [0] * (codes.MAX_CARDS - len(cards))

    values = values_by_card(sets, variant.card_values)
    config.card_values = values
    config.values_cards = any(values)
    config.cards_need_exhaustion = any(values) and variant.card_points_paid == "when-exhausted"
    in_all = sum(values[card.bit_length() - 1] for card in cards)
    config.par = variant.par if isinstance(variant.par, int) else 0
    if variant.par == "even-share":
        config.par = in_all // config.sides
