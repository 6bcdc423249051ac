"""Finds comments that YAML took for values, and values that it took for comments."""

import re
from dataclasses import replace

from koikoi.loader.nodes import Place
from koikoi.util.messages import msg
from koikoi.util.text import INVISIBLE, describe_character

# Matches a # that fails to start a comment. Only a plain # after a space or a tab does.
_FAILED = re.compile(rf"(?:(?<=[^\S \t])|(?<=[{INVISIBLE}]))#|(?<=[^\s#])# |＃")


def value_as_comment(key: Place) -> str:
    """The hint for a key with no value, if its value starts with a #. Otherwise empty."""
    rest = key.source_line[key.column - 1 + key.width :]
    if re.match(r" *: +#[^\s#]", rest):
        return msg("A # starts a comment. If it belongs to your text, put the text in 'quotes'.")
    return ""


def failed_comment(place: Place) -> tuple[Place, str, str] | None:
    """The place, message and hint for a comment that was read as part of the value at `place`."""
    line, start = place.source_line, place.column - 1
    found = _FAILED.search(line, start, start + place.width + 2)
    if not found or line[start] in "'\"":
        return None
    before = line[found.start() - 1]
    if found[0] == "＃":
        cause = msg("it starts with {character}", character=describe_character("＃"))
    elif before.isascii():
        cause = msg("there is no space before its #")
    else:
        cause = msg("its # follows {character}", character=describe_character(before))
    return (
        replace(place, column=found.start() + 1, width=1),
        # Translators: The cause is a whole sentence, such as "there is no space before its #".
        msg("this comment is read as part of the value, since {cause}", cause=cause),
        msg("Start a comment with an ordinary space and a plain #."),
    )
