"""What each card counts as in one game, after any changes that a house makes under `cards`."""

from . import cards as c

KINDS = ("bright", "animal", "ribbon", "chaff")
PRINTED = {
    **dict(zip(KINDS, (c.BRIGHTS, c.ANIMALS, c.RIBBONS, c.CHAFF), strict=True)),
    **{"poetry": c.POETRY, "blue": c.BLUE, "grass": c.GRASS},
}


def printed_kind(card):
    return next((kind for kind in KINDS if card in PRINTED[kind]), "chaff")


class Tags:
    """`house` has the keys of a variant file that change cards, and `usual` the game's own."""

    def __init__(self, deck, usual, house):
        self.weights = {tag: dict.fromkeys(cards, 1) for tag, cards in PRINTED.items()}
        self.weights["chaff"] |= {card: n for card, n in c.JOKERS.items() if card in deck}
        for card, changes in [*usual.get("cards", {}).items(), *house.get("cards", {}).items()]:
            for tag, weight in changes.items():
                self.weights[tag][card] = weight
                if not weight:
                    del self.weights[tag][card]
        card = (usual | house).get("either_or_card")
        self.kinds = [kind for kind in KINDS if card in self.weights[kind]]
        self.either_or = card if len(self.kinds) > 1 else None
        self.is_always_best = house.get("either_or_choice") == "best"

    def of(self, tag, pile, counted_as=None):
        """The pile's cards that have a tag, with their weights."""
        is_lost = tag in KINDS and counted_as not in (None, tag)
        cards = pile - {self.either_or} if is_lost else pile
        return {card: n for card, n in self.weights[tag].items() if card in cards}

    def count(self, tag, pile, counted_as=None):
        return sum(self.of(tag, pile, counted_as).values())

    def has_all(self, tag, pile, counted_as=None):
        return 0 < len(self.weights[tag]) == len(self.of(tag, pile, counted_as))

    def whole_sets(self, pile, **points):
        """The points of each tag whose cards are all in the pile."""
        return [worth for tag, worth in points.items() if self.has_all(tag, pile)]

    def values(self, by_name):
        """A card has the value of the smallest set that it is in; of equal sets, the higher."""

        def value(card):
            sets = {name: self.weights.get(name, [name]) for name in by_name}
            ranked = [(-len(cards), by_name[name]) for name, cards in sets.items() if card in cards]
            return max(ranked, default=(0, 0))[1]

        return {card: value(card) for card in c.DECK}


def random_changes(rng, deck, has_either_or):
    """Keys that give some cards other kinds and weights, and may move the either-or card."""
    cards = {}
    for card in rng.sample(sorted(deck - {"sake-cup"}), rng.randint(3, 12)):
        kind = printed_kind(card)
        other = rng.choice([tag for tag in [*PRINTED, "chaff", "chaff"] if tag != kind])
        weight = rng.choice([1, 1, 2, 3])
        cards[card] = rng.choice(
            [{kind: False, other: weight}, {other: weight}, {kind: weight + 1}, {kind: False}]
        )
    if not has_either_or:
        return {"cards": cards}
    cards["sake-cup"] = {"chaff": rng.choice([False, 1, 2, 3])}
    card = rng.choice(["sake-cup", "sake-cup", "bridge", "rain-man"])
    if card != "sake-cup":
        cards[card] = {"chaff": rng.choice([1, 2, 3])}
    choice = rng.choice(["convert", "best"])
    return {"cards": cards, "either_or_card": card, "either_or_choice": choice}
