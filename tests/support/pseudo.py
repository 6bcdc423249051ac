"""A pseudo-language, which shows English that did not come through a catalogue.

It is English with an invisible mark after each word. What `code` and `quote` hold is bracketed by
two other marks, since it is the same in every language.
"""

import re
import runpy
from functools import cache

from babel.messages.catalog import Catalog

from koikoi.util.build_catalogues import compile_catalogue, compile_folder
from support import ROOT

PSEUDO = "qps"
MARK, OPEN, CLOSE = "\u200b", "\u2063", "\u2064"
_PLACEHOLDER = re.compile(r"(\{[^{} ]*\})")
_WORD = re.compile(r"[A-Za-z]+")
_VERBATIM = re.compile(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}")


@cache
def tool():
    """The names of the script that extracts the messages."""
    return runpy.run_path(str(ROOT / "docs/tools/make_catalogues.py"))


def _marked(template, context):
    if context in ("code", "quotation"):
        return template.replace("{text}", f"{OPEN}{{text}}{CLOSE}")
    parts = _PLACEHOLDER.split(template)
    parts[::2] = [_WORD.sub(rf"\g<0>{MARK}", words) for words in parts[::2]]
    return "".join(parts)


def write_catalogues(folder):
    """Compile the real catalogues and the pseudo-language, as `KOIKOI_CATALOGUES` wants them."""
    compile_folder(tool()["FOLDER"], folder)
    catalogue = Catalog("en", fuzzy=False)
    for message in tool()["extracted"]():
        if message.id:
            forms = message.id if message.pluralizable else [message.id]
            marked = tuple(_marked(form, message.context) for form in forms)
            text = marked if message.pluralizable else marked[0]
            catalogue.add(message.id, text, message.locations, context=message.context)
    compile_catalogue(catalogue, folder / PSEUDO)


def unmarked(text, allowed=()):
    """The words of two letters or more in a text that no catalogue gave, but for `allowed` ones."""
    while _VERBATIM.search(text):
        text = _VERBATIM.sub(" ", text)
    known = {word for phrase in allowed for word in _WORD.findall(phrase)}
    words = re.findall(rf"(?<![A-Za-z])[A-Za-z]{{2,}}(?![A-Za-z{MARK}])", text)
    return [word for word in words if word not in known]


def plain(text):
    """The English of a text in the pseudo-language."""
    return re.sub(f"[{MARK}{OPEN}{CLOSE}]", "", text)
