"""What the bundled plugins ask of cards, going by the variant's tags and not by the pictures."""

from koikoi import DECK, CardSet, Pile

MONTHS = dict(enumerate(CardSet(DECK).by_month(), 1))


def only_chaff(pile: Pile) -> CardSet:
    """The cards of a pile that count as chaff and as no other kind."""
    others = [card for kind in ("bright", "animal", "ribbon") for card in pile.weights(kind)]
    return CardSet(pile.weights("chaff")) - others
