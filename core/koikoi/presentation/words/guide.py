"""The short "how to play" text for beginners, in the terminal and the browser."""

from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops
from koikoi.util.messages import msg, paragraph

_DECK = msg(
    "The deck has 12 months, each with a flower and four cards. From the rarest, the kinds of "
    "card are brights, animals, ribbons (some marked poetry, blue or grass) and chaff."
)


def lessons(variant: Variant) -> dict[str, str]:
    """Short lessons by topic, in the order in which a first game needs them."""
    scoring = msg("Only sets of captured cards score. They are called yaku")
    if rulebook(variant).config.cards_need_exhaustion:
        scoring = msg(
            "If the cards run out, each captured card is worth points. Before that only sets of "
            "them score. They are called yaku"
        )
    elif rulebook(variant).config.values_cards:
        scoring = msg("Captured cards are worth points. Some sets of them, called yaku, count too")
    told: dict[str, str] = {
        "playing": msg(
            "On your turn, play a card. It captures a card of its month from the field, "
            "or else stays there."
        ),
        "turning": msg("Then the top card of the stock, the face-down pile, does the same."),
        "scoring": msg(
            "{scoring}: '2/3' beside one means that two of its three cards are in, and "
            "'= 5' that it is made.",
            scoring=scoring,
        ),
    }
    if variant.capture == "after-flip":
        waiting = msg("Nothing is taken until both cards are down.")
        told["turning"] = paragraph(told["turning"], waiting)
    if has_stops(variant):
        told["calling"] = msg(
            "With a yaku, stop and score it, or call {call} to play on for more, at the "
            "risk that an opponent scores first.",
            call=variant.call,
        )
    return told


def how_to_play(variant: Variant) -> tuple[str, ...]:
    """The deck and the lessons, as paragraphs."""
    playing, turning, *scoring = lessons(variant).values()
    return _DECK, paragraph(playing, turning), paragraph(*scoring)
