"""How to play, for a newcomer at any table."""

_DECK = (
    "The deck has 12 months, each with a flower and four cards. From the rarest, the kinds of "
    "card are brights, animals, ribbons (some marked poetry, blue or grass) and chaff."
)
# In the order in which a first game meets them
LESSONS = {
    "playing": (
        "On your turn, play a card. It captures a card of its month from the field, or else "
        "stays there."
    ),
    "turning": "Then the top card of the stock, the face-down pile, does the same.",
    "scoring": (
        "Only sets of captured cards score. They are called yaku: 'Three Brights 2/3' means that "
        "two of the three cards are in, and '= 5' that it is made."
    ),
    "calling": (
        "With a yaku, stop and score it, or call koi-koi to play on for more, at the risk that "
        "an opponent scores first."
    ),
}
HOW_TO_PLAY = (
    _DECK,
    f"{LESSONS['playing']} {LESSONS['turning']}",
    f"{LESSONS['scoring']} {LESSONS['calling']}",
)
