"""The second name that `japanese` puts beside a first. Despite the key, it has any language."""

import re

from koikoi.util.languages import languages
from koikoi.util.messages import by_reader, render

_SCRIPTS = {"ko": re.compile("[가-힣]"), "ja": re.compile("[ぁ-ヺ]")}


def second_name(first: str, second: str) -> str:
    """`second`, as a text that is empty for a reader to whom it would only repeat `first`."""
    if not second:
        return ""
    repeats = {lang: render(first, lang) == render(second, lang) for lang in languages()}
    return by_reader({lang: "" if is_same else second for lang, is_same in repeats.items()})


def language_of_name(name: str) -> str:
    """The language that a name's script gives away, or "". Several share the Han characters."""
    return next((lang for lang, script in _SCRIPTS.items() if script.search(name)), "")
