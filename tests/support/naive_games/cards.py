"""The deck, as plain strings."""

ROWS = """
crane pine-ribbon pine-chaff-1 pine-chaff-2
warbler plum-ribbon plum-chaff-1 plum-chaff-2
curtain cherry-ribbon cherry-chaff-1 cherry-chaff-2
cuckoo wisteria-ribbon wisteria-chaff-1 wisteria-chaff-2
bridge iris-ribbon iris-chaff-1 iris-chaff-2
butterflies peony-ribbon peony-chaff-1 peony-chaff-2
boar clover-ribbon clover-chaff-1 clover-chaff-2
moon geese pampas-chaff-1 pampas-chaff-2
sake-cup chrysanthemum-ribbon chrysanthemum-chaff-1 chrysanthemum-chaff-2
deer maple-ribbon maple-chaff-1 maple-chaff-2
rain-man swallow willow-ribbon lightning
phoenix yellow-paulownia paulownia-chaff-1 paulownia-chaff-2
"""
JOKERS = {"double-joker-1": 2, "double-joker-2": 2, "triple-joker": 3}
ORDER = [*ROWS.split(), *JOKERS]
DECK = set(ROWS.split())
MONTH = {card: place // 4 + 1 for place, card in enumerate(ROWS.split())}
FOUR = {month: {card for card in DECK if MONTH[card] == month} for month in range(1, 13)}
WILLOWS = FOUR[11]

DRY_FOUR = {"crane", "curtain", "moon", "phoenix"}
BRIGHTS = DRY_FOUR | {"rain-man"}
FIVE_BIRDS = {"warbler", "cuckoo", "geese"}
BOAR_DEER_BUTTERFLIES = {"boar", "deer", "butterflies"}
ANIMALS = FIVE_BIRDS | BOAR_DEER_BUTTERFLIES | {"bridge", "sake-cup", "swallow"}
RIBBONS = {card for card in DECK if card.endswith("-ribbon")}
CHAFF = DECK - BRIGHTS - ANIMALS - RIBBONS

SPRING = {"crane", "warbler", "curtain"}
PINE_PAULOWNIA_MOON = {"crane", "phoenix", "moon"}
DRINKING = {"sake-cup", "curtain", "moon"}
POETRY = {card for card in RIBBONS if MONTH[card] in (1, 2, 3)}
BLUE = {card for card in RIBBONS if MONTH[card] in (6, 9, 10)}
GRASS = {card for card in RIBBONS if MONTH[card] in (4, 5, 7)}


def months(*numbers):
    return set().union(*(FOUR[number] for number in numbers))


def has_four(cards):
    return any(four <= cards for four in FOUR.values())


def has_viewing(pile):
    return "sake-cup" in pile and bool(pile & {"curtain", "moon"})


def held(pile, *pairs):
    """The points of each (cards, points) pair whose cards are all in the pile."""
    return [points for cards, points in pairs if cards <= pile]


def written(verb, cards):
    return " ".join([verb, *sorted(cards, key=ORDER.index)])
