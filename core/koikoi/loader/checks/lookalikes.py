"""Warns of an id that a reader would take for another one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from koikoi.loader.layers.merge import Merged
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.stack import Layer
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.cards import TAG_MASKS
from koikoi.util.text import INVISIBLE, STRAY, describe_character, fold, quote

_CURLY = "‘’‚‛“”„‟"
_QUOTES = f"{_CURLY}'\"`´ʼ′″«»‹›「」『』｢｣〝〞〟＂＇"
# Also accents, which a decomposed letter has as characters of their own
_IGNORED = re.compile(f"[{_QUOTES}{INVISIBLE}\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[-.,:;!?()\[\]{}、。・]")
# Each character, with the Cyrillic, Greek and other characters that are drawn like it
_DRAWN_LIKE = {
    "a": "аАαΑɑ",
    "b": "вВьЬΒ",
    "c": "сСϲ",
    "d": "ԁ",
    "e": "еЕΕ",
    "g": "ɡ",
    "h": "нНһΗ",
    "i": "іІιΙıl1|",
    "j": "јЈ",
    "k": "кКκΚ",
    "m": "мМΜ",
    "n": "Νп",
    "o": "оОοΟ0",
    "p": "рРρΡ",
    "q": "ԛ",
    "r": "г",
    "s": "ѕЅ",
    "t": "тТτΤ",
    "u": "υ",
    "v": "ν",
    "w": "ԝ",
    "x": "хХχΧ×",
    "y": "уУΥ",
    "z": "Ζ",
    "-": "−―⁃─˗ー一ㅡᅳ",
    **dict(zip("カニエロタトハヘ", "力二工口夕卜八へ", strict=True)),
}
_TO_PLAIN = {ord(other): plain for plain, others in _DRAWN_LIKE.items() for other in others}

# The path of keys above an id. Ids are compared only within one scope.
Scope = tuple[str, ...]
_TAGS = ("cards", "any card")


def warn_of_lookalikes(layers: Sequence[Layer], merged: Merged, report: Report) -> None:
    """Report confusable ids. It only warns, since a saved game may have both ids."""
    known: dict[tuple[Scope, str], str] = {(_TAGS, _skeleton(tag)): tag for tag in TAG_MASKS}
    for table in TABLES:
        ids = (row.id for row in merged.tables[table].values() if row.plugin)
        known |= {((table,), _skeleton(row_id)): row_id for row_id in ids}
    # Bundled ids are taken first, so that the blame falls on a line that the user can change.
    for layer in sorted(layers, key=lambda layer: not layer.root.place.source.is_bundled):
        for scope, node in _ids(layer.root, ()):
            _check(node, known.setdefault((scope, _skeleton(node.key)), node.key), report)


def _ids(mapping: Node, scope: Scope) -> Iterator[tuple[Scope, Node]]:
    for slot, node in mapping.children.items():
        yield scope, node
        yield from _ids(node, _TAGS if scope == ("cards",) else (*scope, slot))


def _skeleton(name: str) -> str:
    """A name without quotes, accents or punctuation, and with look-alike letters made plain."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", _IGNORED.sub("", name))
    bare = _IGNORED.sub("", name).translate(_TO_PLAIN)
    outline = fold(bare).translate(_TO_PLAIN)
    return _PUNCTUATION.sub("", outline) or outline


def _check(node: Node, first: str, report: Report) -> None:
    key, hint = node.key, "Delete the id, and type it again."
    if fold(first) != fold(key):
        odd = [c for c in key if fold(c) not in fold(first) or not c.isprintable()]
        message = f"this id looks like {quote(first)} and is another"
        message += f": it holds {_described(odd[0])}" if odd else ""
        hint = f"To mean that one, spell it {quote(first)}. To have both, choose another id."
    elif stray := STRAY.search(key):
        looks = quote(STRAY.sub("", key))
        message = f"this id looks like {looks} and is another: it holds {_described(stray[0])}"
    elif len(key) > 2 and key[0] in _CURLY and key[-1] in _CURLY:
        message = f"the curly quotes around {quote(key[1:-1])} are read as part of this id"
        hint = "Take the quotes away."
    else:
        return
    report.warn("bad-character", node.at_key, message, hint)


def _described(character: str) -> str:
    unseen = ", which cannot be seen" if re.match(f"[{INVISIBLE}]", character) else ""
    return describe_character(character) + unseen
