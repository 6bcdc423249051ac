"""Each card's picture as an SVG file of its own."""

import re
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from koikoi.rules.cards import Card

_SVG = "http://www.w3.org/2000/svg"


@cache
def card_picture(card: Card) -> str:
    """A card, with only the shared parts that it uses."""
    parts = _parts()
    used = [f"card-{card.id}"]
    for name in used:  # which grows, until no part names a new one
        named = re.findall(r'(?:href="|url\()#([\w-]+)', parts[name])
        used += [other for other in dict.fromkeys(named) if other not in used]
    drawing = f'<defs>{"".join(parts[name] for name in used)}</defs><use href="#{used[0]}"/>'
    return f'<svg xmlns="{_SVG}" viewBox="0 0 60 96" width="60" height="96">{drawing}</svg>'


@cache
def _parts() -> dict[str, str]:
    sheet = files("koikoi.presentation").joinpath("templates/cards.svg").read_text("utf-8")
    # Without its namespace, a part is written back with plain tags.
    root = ElementTree.fromstring(sheet.replace(f' xmlns="{_SVG}"', ""))
    return {
        part.attrib["id"]: ElementTree.tostring(part, "unicode")
        for part in root.findall(".//*[@id]")
    }
