"""What a hand sells for, when its holder is forced to sit out."""

from collections.abc import Iterator, Sequence

from koikoi import Combination, Options, Pile, msg
from koikoi_plugins.go_stop.events import JOKERS

Line = tuple[str, int]


def sale_lines(
    options: Options, hand: Pile, people: int, sets: Sequence[Combination]
) -> list[Line]:
    sale = options["sale"]
    lines = [*_cards_sold(options, hand, people)] if sale["price"] else []
    lines += [(one.name, one.points) for one in sets if one.id in sale["yaku"]]
    if lines and sale["three_of_a_month"] and hand.by_month(3):
        lines.append((msg("three of a month"), sum(points for _, points in lines)))
    return lines


def _cards_sold(options: Options, hand: Pile, people: int) -> Iterator[Line]:
    sale = options["sale"]
    brights, chaff = [*hand.weights("bright")], hand.weights("chaff")
    if people == 4 and brights == ["rain-man"] and not sale["lone_rain_man"]:
        brights = []
    for card in hand:
        if card in brights or card in JOKERS or (sale["double_chaff"] and chaff.get(card, 0) > 1):
            yield msg("{card}", context="a card that is sold", card=card), sale["price"]
