"""What controls and choices are called: by the schema, or by the cards that they stand for."""

from functools import cache, lru_cache
from typing import Any

from koikoi.loader.schema.validation import Json
from koikoi.presentation.words.options import value_in_words
from koikoi.rules.card_names import FLOWER_NAMES, TAG_NAMES, exact_name, group_name
from koikoi.rules.cards import EVERY_CARD
from koikoi.rules.sets import ROUND_MONTH
from koikoi.util.messages import capitalised, catalogued, msg, tagged

_CARD_IDS = {card.id for card in EVERY_CARD}
_OTHER_SETS = {ROUND_MONTH: msg("Round month"), "any": msg("Any", context="any card")}


@cache
def from_schema(english: str) -> str:
    """A text of the variant's schema, for readers of any language."""
    return catalogued(english, "schema")


def help_of(part: Json) -> Any:
    """A `description` is for those who write the file, and `x-help` for those who use a control."""
    return part.get("x-help") or part.get("description", "")


def label_of(value: Any) -> str:
    """The name of a card or a set of cards. Any other id is its author's, and is only spaced."""
    return _label_of_id(value) if isinstance(value, str) else capitalised(value_in_words(value))


def plugin_title(name: str) -> str:
    """A plugin's name as words. The catalogues translate those of the bundled ones."""
    return catalogued(spaced(name), "a plugin's name")


def spaced(name: str) -> str:
    """An id as plain words: `sake-cup` gives `Sake cup`."""
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


@lru_cache(maxsize=1024)
def _label_of_id(name: str) -> str:
    if name in _CARD_IDS:
        return tagged(capitalised(exact_name(name)), english=spaced(name))
    if name in FLOWER_NAMES or name in TAG_NAMES:
        return capitalised(group_name(name))
    return _OTHER_SETS.get(name) or spaced(name) or msg("None", context="editor")
