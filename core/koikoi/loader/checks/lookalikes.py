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
from koikoi.util.messages import msg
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
    key, hint = node.key, msg("Delete the id, and type it again.")
    if fold(first) != fold(key):
        odd = [c for c in key if fold(c) not in fold(first) or not c.isprintable()]
        message = _looks_like(first, odd[0] if odd else "")
        hint = msg(
            "To mean that one, spell it {id}. To have both, choose another id.", id=quote(first)
        )
    elif stray := STRAY.search(key):
        message = _looks_like(STRAY.sub("", key), stray[0])
    elif len(key) > 2 and key[0] in _CURLY and key[-1] in _CURLY:
        message = msg(
            "the curly quotes around {text} are read as part of this id", text=quote(key[1:-1])
        )
        hint = msg("Take the quotes away.")
    else:
        return
    report.warn("bad-character", node.at_key, message, hint)


def _looks_like(other: str, odd: str) -> str:
    """`odd` is a character that tells the two ids apart, if one does."""
    if not odd:
        return msg("this id looks like {id} and is another", id=quote(other))
    character = describe_character(odd)
    return msg(
        "this id looks like {id} and is another: it holds {character}",
        id=quote(other),
        character=character,
    )
