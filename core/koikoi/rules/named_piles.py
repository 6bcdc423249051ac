"""Reads the piles of an example or a test, in which a set such as `pine` stands for its cards."""

import re
from collections.abc import Iterator

from koikoi.kernel import codes
from koikoi.rules.cards import (
    KINDS,
    Card,
    Cards,
    cards_in,
    cards_named,
    distinct_cards,
    find_card,
    mask_of,
    single_card,
)
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.sets import Need, SetNames


def read_piles(rules: Rulebook, round: int, *piles: Cards) -> list[tuple[Card, ...]]:
    """Each pile's cards. Raises NotationError, also if two piles have the same card.

    A set has those of its cards that are in the deck. The sets of one pile may overlap.
    """
    return distinct_cards(*(_cards_of(rules, (round - 1) % codes.MONTHS, pile) for pile in piles))


def _cards_of(rules: Rulebook, month: int, pile: Cards) -> list[Card]:
    cards: list[Card] = []
    of_sets: set[Card] = set()
    for name in _names_in(rules.sets, pile) if isinstance(pile, str) else pile:
        if isinstance(name, str) and not single_card(name) and (set_id := rules.sets.find(name)):
            in_set = mask_of(map(find_card, rules.sets.weights(Need((set_id,)), month)))
            members = cards_in(in_set & rules.config.deck)
            cards += [card for card in members if card not in cards]
            of_sets.update(members)
        elif (card := find_card(name)) in of_sets:
            of_sets.remove(card)
        else:
            cards.append(card)
    return cards


def _names_in(sets: SetNames, text: str) -> Iterator[str]:
    """The names in a text, each as long as it can be."""
    for part in map(str.split, re.split("[,、，]", text)):
        words = part
        while words:
            for size in range(len(words), 0, -1):
                name = " ".join(words[:size])
                # Among other words a kind is no set: `pine chaff` does not mean all the chaff.
                no_sets = (None,) if size == len(part) else (None, *KINDS)
                if single_card(name) or sets.find(name) not in no_sets:
                    break
            else:
                cards_named(" ".join(words))  # which says what is wrong with the first name
            yield name
            words = words[size:]
