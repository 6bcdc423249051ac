"""Finds the English that a page shows under the pseudo-language, and that no catalogue gave.

A user's own text has no marks either. So a word is held against a page only if koikoi's source has
it, and the test neither typed it nor put it in a file.
"""

import contextlib
import json
import re
from functools import cache
from pathlib import Path

from support import ROOT, pseudo

_PREFIX = "page words: "
_MARKS = {
    "lang": pseudo.PSEUDO,
    "mark": pseudo.MARK,
    "open": pseudo.OPEN,
    "close": pseudo.CLOSE,
    "prefix": _PREFIX,
}
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_SOURCES = (".py", ".js", ".html", ".yaml", ".json")
_words_of = re.compile("[A-Za-z]{2,}").findall


class PageWords:
    """`excused` has the texts that a test supplied. Add any that it supplied in some other way."""

    def __init__(self, folder):
        self.excused = {"koikoi"}
        self._folder = folder
        self._shown = {}

    def watch(self, context):
        context.add_init_script(_SCRIPT.replace("(MARKS)", f"({json.dumps(_MARKS)})"))
        context.on("console", self._note)

    def _note(self, line):
        if line.text.startswith(_PREFIX):
            kind, text, words = json.loads(line.text.removeprefix(_PREFIX))
            if kind == "typed":
                self.excused.add(text)
            else:
                self._shown.setdefault(text, set()).update(words)

    def unmarked(self):
        """Each text that was shown with unmarked English, and those words of it."""
        supplied = set(_words_of(" ".join([*self.excused, *_written_in(self._folder)])))
        found = {text: words - supplied for text, words in self._shown.items()}
        return {
            text: sorted(words & _vocabulary())
            for text, words in found.items()
            if words and words & _vocabulary()
        }


@cache
def _vocabulary():
    folders = ("core", "plugins", "schemas", "variants")
    paths = (path for name in folders for path in (ROOT / name).rglob("*"))
    sources = (path.read_text("utf-8") for path in paths if path.suffix in _SOURCES)
    return {word for source in sources for word in _words_of(source)}


def _written_in(folder):
    for path in folder.rglob("*"):
        yield path.name
        with contextlib.suppress(OSError, ValueError, RecursionError):
            text = path.read_text("utf-8") if path.is_file() else ""
            yield from _users_own(json.loads(text)) if path.suffix == ".json" else [text]


def _users_own(value, key=""):
    """The texts of a save or a scorebook, but for its ids and its copy of bundled rules."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _users_own(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _users_own(item, key)
    elif isinstance(value, str) and value not in _bundled_texts():
        is_id = value.islower() and key not in ("name", "description", "players")
        yield "" if is_id else value


@cache
def _bundled_texts():
    find = pseudo.tool()["from_variant"]
    paths = (ROOT / "variants").rglob("*.yaml")
    return {text for path in paths for _, [text], _ in find(path.read_text("utf-8"), path)}
