"""Rounds laid out by hand, and moves made in them."""

from koikoi.testing import deal

FOUR_ANIMALS = "warbler cuckoo butterflies geese"
POETRY = "pine-ribbon plum-ribbon cherry-ribbon"


def after(match, *moves):
    for move in moves:
        match.apply(move)
    return match


def offered(match):
    return set(map(str, match.legal_moves))


def names(cards):
    return set(map(str, cards))


def moon_taken(variant, seat=0, pile="crane curtain", others=None, **position):
    """A seat adds the moon to its pile: by default, for Three Brights. `others` goes by seat."""
    seats, piles = range(variant.players), (others or {}) | {seat: pile}
    match = deal(
        variant,
        hands=["moon" if other == seat else "" for other in seats],
        captured=[piles.get(other, "") for other in seats],
        field="pampas-chaff-1",
        stock="iris-chaff-1",
        seat=seat,
        **position,
    )
    return after(match, "play moon")


def run_out(match):
    """Play to the end of the deal, calling whenever asked, and give its result."""
    while not match.results:
        match.apply("koikoi" if "koikoi" in offered(match) else match.legal_moves[0])
    return match.results[0]
