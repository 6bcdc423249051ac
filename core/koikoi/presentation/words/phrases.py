"""The small frames that turn phrases into sentences and labelled lines."""

from koikoi.util.languages import languages
from koikoi.util.messages import by_reader, capitalised, msg, render

NONE = msg("none", context="as the value of a setting")
NOTHING = msg("nothing", context="as the value of a setting")
YES_OR_NO = {True: msg("yes"), False: msg("no")}
_NUMBERS = (
    msg("one", context="a small number"),
    msg("two", context="a small number"),
    msg("three", context="a small number"),
    msg("four", context="a small number"),
    msg("five", context="a small number"),
    msg("six", context="a small number"),
    msg("seven", context="a small number"),
    msg("eight", context="a small number"),
)


def with_full_stop(words: str) -> str:
    return msg("{words}.", context="a whole sentence", words=words)


def sentence(words: str) -> str:
    return capitalised(with_full_stop(words))


def labelled(label: str, text: str) -> str:
    """A text after its label and a colon, or with no text the label alone."""
    if not text:
        return label
    return msg("{label}: {text}", context="a name, and what is said of it", label=label, text=text)


def credited(plugin: str, text: str) -> str:
    """A plugin's text after its id, except for readers of a translation, to whom that is noise."""
    whole = labelled(plugin, text)
    return by_reader({lang: whole if render(text, lang) == text else text for lang in languages()})


def as_label(text: str) -> str:
    """An author's sentence, in any language, without its full stop."""
    return by_reader({lang: render(text, lang).strip().rstrip(".。") for lang in languages()})


def in_words(number: int) -> str:
    return _NUMBERS[number - 1] if 0 < number <= len(_NUMBERS) else str(number)


def in_points(number: int) -> str:
    return msg("{n:,} point", "{n:,} points", n=number)
