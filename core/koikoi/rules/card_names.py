"""What people call the cards, flowers, kinds and months, in each reader's language.

Everything here goes by id. `cards.py` has the other names that may be typed.
"""

from functools import cache

from koikoi.util.messages import code, msg, render, tagged

WILLOW, PAULOWNIA = 11, 12
FLOWER_NAMES = {
    "pine": msg("pine", context="flower"),
    "plum": msg("plum", context="flower"),
    "cherry": msg("cherry", context="flower"),
    "wisteria": msg("wisteria", context="flower"),
    "iris": msg("iris", context="flower"),
    "peony": msg("peony", context="flower"),
    "clover": msg("clover", context="flower"),
    "pampas": msg("pampas", context="flower"),
    "chrysanthemum": msg("chrysanthemum", context="flower"),
    "maple": msg("maple", context="flower"),
    "willow": msg("willow", context="flower"),
    "paulownia": msg("paulownia", context="flower"),
}
TAG_NAMES = {
    "bright": msg("bright", context="kind of card"),
    "animal": msg("animal", context="kind of card"),
    "ribbon": msg("ribbon", context="kind of card"),
    "chaff": msg("chaff", context="kind of card"),
    "poetry": msg("poetry", context="kind of ribbon"),
    "blue": msg("blue", context="kind of ribbon"),
    "grass": msg("grass", context="kind of ribbon"),
}
RIBBON_MONTHS = {"poetry": (1, 2, 3), "blue": (6, 9, 10), "grass": (4, 5, 7)}
JOKER = msg("joker", context="card")
_OWN_NAMES = {
    "crane": msg("crane", context="card"),
    "warbler": msg("warbler", context="card"),
    "curtain": msg("curtain", context="card"),
    "cuckoo": msg("cuckoo", context="card"),
    "bridge": msg("bridge", context="card"),
    "butterflies": msg("butterflies", context="card"),
    "boar": msg("boar", context="card"),
    "moon": msg("moon", context="card"),
    "geese": msg("geese", context="card"),
    "sake-cup": msg("sake cup", context="card"),
    "deer": msg("deer", context="card"),
    "rain-man": msg("rain man", context="card"),
    "swallow": msg("swallow", context="card"),
    "lightning": msg("lightning", context="card"),
    "phoenix": msg("phoenix", context="card"),
    "yellow-paulownia": msg("yellow paulownia", context="card"),
    "double-joker": msg("double joker", context="card"),
    "triple-joker": msg("triple joker", context="card"),
}
_MONTHS = (
    msg("January"),
    msg("February"),
    msg("March"),
    msg("April"),
    msg("May"),
    msg("June"),
    msg("July"),
    msg("August"),
    msg("September"),
    msg("October"),
    msg("November"),
    msg("December"),
)
# Korea counts the paulownia before the willow, so these two months depend on the reader.
_READERS_MONTHS = {
    WILLOW: msg("November", context="the willow's month"),
    PAULOWNIA: msg("December", context="the paulownia's month"),
}
# Translators: The number of the willow's month, which is 11 or 12. The paulownia has the other.
_READERS_WILLOW = msg("11", context="the willow's month")


@cache
def card_name(card_id: str) -> str:
    """A card's name within a sentence. The plain cards of a month share one."""
    stem = card_id.rstrip("-0123456789")
    if stem in _OWN_NAMES:
        return _OWN_NAMES[stem]
    flower_id, _, kind = stem.partition("-")
    flower, month = FLOWER_NAMES[flower_id], list(FLOWER_NAMES).index(flower_id) + 1
    if kind == "chaff":
        return msg("{flower} chaff", context="card", flower=flower)
    if month in RIBBON_MONTHS["poetry"]:
        return msg("{flower} ribbon", context="card with a poetry ribbon", flower=flower)
    if month in RIBBON_MONTHS["blue"]:
        return msg("{flower} ribbon", context="card with a blue ribbon", flower=flower)
    if month in RIBBON_MONTHS["grass"]:
        return msg("{flower} ribbon", context="card with a grass ribbon", flower=flower)
    return msg("{flower} ribbon", context="card", flower=flower)


@cache
def exact_name(card_id: str) -> str:
    """A name that fits one card only, and is a span of its own. In plain English it is the id."""
    name, number = card_name(card_id), card_id[-1]
    if number.isdigit():
        name = msg("{card} {number}", context="one of some like cards", card=name, number=number)
    return tagged(name, english=card_id, caption=card_name(card_id), card=card_id)


def group_name(set_id: str) -> str:
    """The name of a flower or a tag. A variant's own tag has only its id."""
    return FLOWER_NAMES.get(set_id) or TAG_NAMES.get(set_id) or code(set_id)


def month_name(month: int, eleventh: str) -> str:
    """The name of a card's month, given the variant's `eleventh_month`."""
    if month not in _READERS_MONTHS:
        return _MONTHS[month - 1]
    return _MONTHS[_swapped(month) - 1] if eleventh == "paulownia" else _READERS_MONTHS[month]


def month_number(month: int, eleventh: str, lang: str) -> int:
    """The number that a reader sees for a card's month, and by which months are put in order."""
    is_korean_order = eleventh == "paulownia" or int(render(_READERS_WILLOW, lang)) == PAULOWNIA
    return _swapped(month) if is_korean_order and month in _READERS_MONTHS else month


def _swapped(month: int) -> int:
    return WILLOW + PAULOWNIA - month
