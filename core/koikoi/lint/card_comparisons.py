"""Warns of a plugin that compares a card with a string that no card equals, as `card == "Moon"`.

A card hashes as its id, so `==` cannot match names loosely as `in CardSet(...)` does. This reads
the plugin's source, and takes any variable or attribute named `card` or `c` to be a card.
"""

import ast
import re
from collections.abc import Iterator

from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import source_files
from koikoi.hooks.lost_hooks import syntax_tree
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
from koikoi.rules.cards import EVERY_CARD, card_hint, other_names
from koikoi.rules.variant import rulebook
from koikoi.util.messages import msg, verbatim
from koikoi.util.text import fold, quote, suggest

_CARD = re.compile(r"(?:\w+\.)*(?:card|c)(?:\.(id|kind|flower|month))?")


def warn_of_card_comparisons(loaded: Loaded, report: Report) -> None:
    """Report each such comparison at its line in the plugin."""
    book = rulebook(loaded.variant)
    for plugin in book.plugins:
        for file in source_files(Catalogue(book.plugin_path).find(plugin.name)):
            code = file.read_bytes()
            source = Source(str(file), code.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
            for attribute, text, line in _compared_strings(syntax_tree(code)):
                values = list(dict.fromkeys(getattr(card, attribute) for card in EVERY_CARD))
                if text not in values:
                    column = max(source.lines[line - 1].find(text), 0) + 1
                    place = Place(source, line, column, len(text))
                    message = msg(
                        "plugin {plugin}: no card's {attribute} is {text}, so this never matches",
                        plugin=verbatim(plugin.name),
                        attribute=verbatim(attribute),
                        text=quote(text),
                    )
                    report.warn("plugin-problem", place, message, _hint(attribute, text, values))


def _compared_strings(tree: ast.Module) -> Iterator[tuple[str, str, int]]:
    """The card's attribute, the string and its line, for each `card == "a"` or `card in ("a",)`."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                literals = [right]
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                literals = getattr(right, "elts", [])
            case _:
                continue
        if card := _CARD.fullmatch(ast.unparse(left)):
            for literal in literals:
                if isinstance(literal, ast.Constant) and isinstance(literal.value, str):
                    yield card[1] or "id", literal.value, literal.lineno


def _hint(attribute: str, text: str, values: list[object]) -> str:
    if attribute == "month":
        return msg("A month is a number from 1 to 12.")
    if (meant := other_names().get(fold(text))) in values:
        return msg("Write it exactly so: {text}.", text=quote(str(meant)))
    return card_hint(text) if attribute == "id" else suggest(text, map(str, values))
