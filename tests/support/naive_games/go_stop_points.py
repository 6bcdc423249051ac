"""What a pile is worth in Go-Stop and Matgo. `converted` says whether the cup has become chaff."""

from . import cards as c

CHAFF_VALUES = dict.fromkeys(c.CHAFF, 1) | {"lightning": 2, "yellow-paulownia": 2} | c.JOKERS


def chaff(pile, converted):
    """The pile's chaff cards, with their values."""
    values = CHAFF_VALUES | {"sake-cup": 2} if converted else CHAFF_VALUES
    return {card: values[card] for card in pile if card in values}


def chaff_count(pile, converted):
    return sum(chaff(pile, converted).values())


def animal_count(pile, converted):
    return len(pile & c.ANIMALS - ({"sake-cup"} if converted else set()))


def points(pile, converted):
    three = 2 if "rain-man" in pile else 3
    return (
        {5: 15, 4: 4, 3: three}.get(len(pile & c.BRIGHTS), 0)
        + sum(c.held(pile, (c.FIVE_BIRDS, 5), (c.POETRY, 3), (c.BLUE, 3), (c.GRASS, 3)))
        + max(0, animal_count(pile, converted) - 4)
        + max(0, len(pile & c.RIBBONS) - 4)
        + max(0, chaff_count(pile, converted) - 9)
    )
