"""Japanese grammar: the form that a clause takes before what follows it.

A clause that can be joined to others is translated in the plain form, as in `場に柳の札がない`. The
message that joins it marks the form that it needs: `{first}(て)、{second}`, or `{condition}(なら)`.
"""

import re

# For each mark, the endings that change, and what follows any other ending
_FORMS = {
    "(て)": (
        {"である": "で", "ある": "あり", "ていない": "ておらず", "ない": "なく", "いる": "いて"},
        "うえに",
    ),
    "(なら)": ({"である": "なら", "ある": "あれば", "ない": "なければ", "いる": "いれば"}, "なら"),
}
_MARK = re.compile("|".join(map(re.escape, _FORMS)))


def agree(before: str, words: str) -> tuple[str, str]:
    """Both texts, once a mark at the start of `words` has put the end of `before` in its form."""
    if not (mark := _MARK.match(words)):
        return before, words
    endings, otherwise = _FORMS[mark[0]]
    ending = next(filter(before.endswith, endings), "")
    return before.removesuffix(ending), endings.get(ending, otherwise) + words[mark.end() :]
