"""Card names as coloured text. Colour never carries information that the words lack."""

from collections.abc import Iterable

from rich.text import Text

from koikoi.rules.cards import BIT_OF, FLOWERS, MONTH_NAMES, TAG_MASKS, Card

KIND_STYLES = {"bright": "bold yellow", "animal": "green", "ribbon": "red", "chaff": ""}


def month_label(month: int) -> str:
    """A label such as `Jan Pine`. It has no digits, which could be taken for a choice's number."""
    return f"{MONTH_NAMES[month - 1][:3]} {FLOWERS[month - 1].title()}" if month else "Joker"


def _style(card: Card) -> str:
    return "bright_blue" if BIT_OF[card.id] & TAG_MASKS["blue"] else KIND_STYLES[card.kind]


def full_name(card: Card) -> Text:
    """A card's id, as it is typed."""
    return Text(card.id, _style(card))


def short_name(card: Card) -> Text:
    """A card's id without its flower, for where the month is already shown."""
    return Text(card.id.removeprefix(f"{card.flower}-"), _style(card))


def with_kind(card: Card) -> Text:
    """A short name that tells the kind too: `geese (animal)`, `ribbon (blue)`, `chaff-1`."""
    name = short_name(card)
    sorts = [
        tag for tag, cards in TAG_MASKS.items() if cards & BIT_OF[card.id] and tag not in name.plain
    ]
    return name.append(f" ({sorts[0]})") if sorts else name


def listed(names: Iterable[Text], last: str = "and") -> Text:
    *rest, final = list(names) or [Text("nothing")]
    return Text.assemble(Text(", ").join(rest), f" {last} " if rest else "", final)
