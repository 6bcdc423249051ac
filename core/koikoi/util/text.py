"""Text helpers: loose matching of names, spelling suggestions, and safe quoting."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from koikoi.util.messages import code, joined, listed, msg

# Word processors turn hyphens into the dashes from U+2010 to U+2014.
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2014]+")
# Control codes, line separators, direction overrides and lone surrogates
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Unicode's format characters and default ignorables, and the blank Braille cell
INVISIBLE = (
    "\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_JOINERS = "\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef"
# An invisible character that serves no purpose. Joiners and variation selectors are allowed after a
# non-ASCII character, since emoji and some scripts need them.
STRAY = re.compile(f"(?![{_JOINERS}])[{INVISIBLE}]|(?<![^\x00-\x7f])[{_JOINERS}](?!\u20e3)")
# The characters that people most often type or paste by mistake
_CHARACTER_NAMES = {
    "\t": msg("a tab"),
    "\x1b": msg("an escape code"),
    "\xa0": msg("a no-break space"),
    "\u3000": msg("a full-width space"),
    "、": msg("an ideographic comma '、'"),
    **dict.fromkeys("‘’“”", msg("a curly quote")),
}
_LONGEST_QUOTE = 60
_MOST_CHOICES = 32


def fold(name: str) -> str:
    """Normalise a name for comparison: `Sake Cup` and `sake_cup` both become `sake-cup`."""
    if name.isascii() and name.isalnum():  # a fast path, which matters in a huge file
        return name.lower()
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", name).casefold().strip())


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name of which `word` is most likely a misspelling."""
    by_fold = {fold(name): name for name in known}
    folded = fold(word)[:_LONGEST_QUOTE]
    close = difflib.get_close_matches(folded, by_fold, cutoff=0.72)
    # A typo seldom changes the length by much: `crain` is `crane`, not `curtain`.
    close.sort(key=lambda name: abs(len(name) - len(folded)) > 1)
    if not close:
        # Try it as one word of a longer name, as `doubling` is of `doubling_threshold`.
        close = [name for name in by_fold if f"-{folded}-" in f"-{name}-"]
        if len(close) != 1:
            return None
    return by_fold[close[0]]


def suggest(word: str, known: Iterable[str], otherwise: str | None = None) -> str:
    """A "Did you mean" hint. With no close name, give `otherwise`, or else list the choices."""
    names = list(known)
    if close := nearest(word, names):
        return did_you_mean(close)
    return choose_from(names) if otherwise is None else otherwise


def did_you_mean(name: str) -> str:
    return msg("Did you mean {name}?", name=quote(name))


def choose_from(names: Sequence[str]) -> str:
    """A hint that lists the choices, or the first of very many."""
    if not names:
        return msg("There are none to choose from.")
    shown = listed(map(code, names[:_MOST_CHOICES]))
    if len(names) > _MOST_CHOICES:
        return msg("Choose from: {names}, ...", names=shown)
    return msg("Choose from: {names}.", names=shown)


def printable(text: str) -> str:
    """Text on one line, with control characters escaped so that a terminal cannot run them."""
    text = str(text)
    spaced = re.sub(r"\s*[\t\r\n]\s*", " ", text) if not text.isprintable() else text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], spaced)


def is_legible(name: str) -> bool:
    """Whether a name shows as it is. `str.isprintable` would refuse a full-width space."""
    return printable(name) == name and not STRAY.search(name)


def as_cell(text: str) -> str:
    """Escape text for a CSV cell, so that a spreadsheet will not run it as a formula."""
    shown = printable(text)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown


def describe_character(character: str) -> str:
    """A character's everyday name and its code point, as in `a tab (U+0009)`."""
    number: str = code(f"U+{ord(character):04X}")
    if character in _CHARACTER_NAMES:
        name = _CHARACTER_NAMES[character]
    elif "！" <= character <= "～":
        name = msg("a full-width {character}", character=quote(character))
    elif official := unicodedata.name(character, "").lower():
        number = listed((number, code(official)))  # Unicode names them only in English
        if character.isspace():
            name = msg("an unusual space")
        elif re.match(f"[{INVISIBLE}]", character):
            name = msg("an invisible character")
        else:
            name = msg("the character {character}", character=quote(character))
    else:
        name = msg("a control character")
    return msg("{name} ({number})", context="a character", name=name, number=number)


def reveal(text: str) -> str:
    """Text made printable, with each stray invisible character replaced by its name."""
    shown, *pieces = map(printable, STRAY.split(text))
    strays = zip(STRAY.findall(text), pieces, strict=True)
    rest = [part for c, piece in strays for part in ("<", describe_character(c), ">", code(piece))]
    return joined((code(shown), *rest)) if rest else shown


def quote(text: str) -> str:
    """A user's text in quotes for a message, cut short and with invisible characters named."""
    text = str(text)
    cut = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
    return msg("'{text}'", context="quotation", text=reveal(cut))
