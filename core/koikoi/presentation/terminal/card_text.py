"""Cards as coloured text, by names that can be typed. Colour only repeats what the words say."""

from dataclasses import replace
from functools import cache

from rich.text import Text

from koikoi.presentation.scene.names import remarked
from koikoi.presentation.scene.parts import Scene
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.card_names import JOKER, exact_name, group_name, month_name, month_number
from koikoi.rules.cards import BIT_OF, FLOWERS, TAG_MASKS, Card, card_at
from koikoi.util.languages import languages
from koikoi.util.messages import by_reader, capitalised, render, spans, tagged

KIND_STYLES = {"bright": "bold yellow", "animal": "green", "ribbon": "red", "chaff": ""}
_AFTER_THE_MONTHS = 13


def month_label(month: int, eleventh: str) -> str:
    """A label such as `Jan Pine`. Other languages have the flower in the cards' own names.

    It has no bare number, which could be taken for a choice's.
    """
    if not month:
        return tagged(capitalised(JOKER), style="cyan")
    name = month_name(month, eleventh)
    return tagged(name, english=f"{name!s:.3} {FLOWERS[month - 1].title()}", style="cyan")


def place_of(card: Card, eleventh: str, lang: str) -> int:
    """The sort key that puts months in the order that a reader knows."""
    return month_number(card.month, eleventh, lang) or _AFTER_THE_MONTHS


def in_readers_order(scene: Scene, lang: str) -> Scene:
    """A scene whose field and hand are in the order of the months' names."""
    field = sorted(scene.field, key=lambda card: place_of(card, scene.eleventh_month, lang))
    hand = sorted(scene.hand, key=lambda held: place_of(held.card, scene.eleventh_month, lang))
    return replace(scene, field=tuple(field), hand=tuple(hand))


def short_name(card: Card) -> str:
    """A card's name where its month is already shown. In English it is the id less its flower."""
    english = card.id.removeprefix(f"{card.flower}-")
    return tagged(exact_name(card.id), english=english, card=card.id)


@cache
def with_kind(card: Card) -> str:
    """A short name that tells the kind too: `geese (animal)`, `ribbon (blue)`, `chaff-1`."""
    *_, tag = (tag for tag, cards in TAG_MASKS.items() if cards & BIT_OF[card.id])
    name, kind = short_name(card), group_name(tag)
    texts = {
        lang: render(
            name if render(kind, lang) in render(name, lang) else remarked(name, kind), lang
        )
        for lang in languages()
    }
    return tagged(by_reader(texts), card=card.id)


def coloured(words: str, screen: Screen, style: str = "") -> Text:
    """A text with each card in its colour, and each part that has a `style` tag in that style."""
    return Text().join(pieces(words, screen, style))


def pieces(words: str, screen: Screen, style: str = "") -> list[Text]:
    """`coloured`, divided after each of the text's pauses."""
    found = [Text(style=style)]
    for span in spans(words, screen.lang, is_plain=True):
        own = _style(card_at(BIT_OF[span["card"]])) if "card" in span else span.get("style", "")
        found[-1].append(screen.text(span["text"], own))
        if "pause" in span:
            found.append(Text(style=style))
    return found


def _style(card: Card) -> str:
    return "bright_blue" if BIT_OF[card.id] & TAG_MASKS["blue"] else KIND_STYLES[card.kind]
