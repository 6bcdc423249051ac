"""Warns of a plugin that compares a card with a word that no card is equal to.

A card is hashed as its id, so `==` cannot read names loosely as `in` does. The source is read
instead, which also reaches the lines that no trial game does.
"""

import ast
from collections.abc import Iterator

from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import source_files
from koikoi.hooks.lost_hooks import syntax_tree
from koikoi.lint.card_inference import Inference
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
from koikoi.rules.cards import BIT_OF, EVERY_CARD, FLOWERS, KINDS, card_hint, other_names
from koikoi.rules.variant import rulebook
from koikoi.util.text import fold, nearest, quote, suggest


def warn_of_card_comparisons(loaded: Loaded, report: Report) -> None:
    """Report each such comparison at its line in the plugin."""
    book = rulebook(loaded.variant)
    catalogue = Catalogue(book.plugin_path)
    for plugin in book.plugins:
        for file in source_files(catalogue.find(plugin.name)):
            code = file.read_bytes()
            source = Source(str(file), code.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
            for facet, word in _compared_words(syntax_tree(code)):
                text = str(word.value)
                values = list(dict.fromkeys(getattr(card, facet) for card in EVERY_CARD))
                if text not in values:
                    line = Place(source, word.lineno).source_line
                    before = line.encode()[: word.col_offset].decode(errors="replace")
                    place = Place(source, word.lineno, len(before) + 1, len(text) + 2)
                    problem = f"no card's {facet} is {quote(text)}, so this never matches"
                    message = f"plugin {plugin.name}: {problem}"
                    report.warn("plugin-problem", place, message, _hint(facet, text, values))


def _hint(facet: str, text: str, values: list[object]) -> str:
    if facet == "month":
        return "A month is a number from 1 to 12."
    if (meant := other_names().get(fold(text))) in values:
        return f"Write it exactly so: {quote(str(meant))}."
    if facet == "id":
        return card_hint(text)
    return suggest(text, map(str, values))


def _compared_words(tree: ast.Module) -> Iterator[tuple[str, ast.Constant]]:
    """Each text that is compared with a card's id, kind, flower or month."""
    inference = Inference(tree)
    for scope, nodes in inference.scopes.items():
        for cards, depth, words, is_table in (use for node in nodes for use in _comparisons(node)):
            found = inference.value(cards, scope)
            if found and found.depth == depth and not found.reads_names:
                for word in inference.words(words, scope):
                    if not is_table or (found.facet != "month" and _is_misspelt(str(word.value))):
                        yield found.facet, word


def _is_misspelt(key: str) -> bool:
    """A table may have keys for other uses too, so only a card word gone wrong is of note."""
    exact = {*BIT_OF, *KINDS, *FLOWERS}
    return key not in exact and bool(fold(key) in other_names() or nearest(key, sorted(exact)))


def _comparisons(node: ast.AST) -> Iterator[tuple[ast.AST, int, ast.AST, bool]]:
    """What may be a card (0) or cards (1), the words it meets, and whether they key a table."""
    match node:
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
            for depth in (0, 1):
                yield left, depth, right, False
                yield right, depth, left, False
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]):
            yield right, 1, left, False
            if not isinstance(right, ast.Constant):  # which would look for a part of the text
                yield left, 0, right, False
        case ast.Match(subject=subject, cases=cases):
            for pattern in (inner for case in cases for inner in ast.walk(case.pattern)):
                if isinstance(pattern, ast.MatchValue):
                    yield subject, 0, pattern.value, False
        case (
            ast.Subscript(value=table, slice=key)
            | ast.Call(func=ast.Attribute(value=table, attr="get"), args=[key, *_])
        ):
            yield key, 0, table, True
        case ast.Call(func=ast.Attribute(value=cards, attr="count" | "index"), args=[word]):
            yield cards, 1, word, False
