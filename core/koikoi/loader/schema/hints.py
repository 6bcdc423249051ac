"""Hints on how to correct a key or value that does not fit the schema."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from koikoi.loader.nodes import Node, Scalar
from koikoi.loader.schema.validation import Json, noun_of, published
from koikoi.rules.cards import is_card_name
from koikoi.rules.people import Handicap
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.texts import language_code
from koikoi.util.languages import languages
from koikoi.util.messages import any_of, code, listed, msg, paragraph
from koikoi.util.text import did_you_mean, fold, nearest

# Each key, with the words that people may write in its place
_OTHER_WORDS = {
    "needs": "cards requires require with",
    "points": "score value worth pays",
    "times": "multiply multiplier factor",
    "start": "head-start starting-points",
    "add": "bonus plus points",
    "extends": "base parent based-on inherits",
    "when": "if condition only-if",
    "rounds": "months games",
    "captured": "cards hand",
    "name": "title",
    "hand_size": "cards-in-hand",
    "doubling_threshold": "double double-at",
    "cards": "tags",
    "players": "seats people number-of-players",
    "teams": "partners partnerships",
    "notes": "customs comments etiquette",
}
_CLAUSE = "needs: [{count: 5, of: animal, extra: 2}]"
_NOTHING = ("none", "never", "nil", "unlimited", "no-limit", "n/a", "infinite", "endless")
# Hints for the keys whose names suggest another kind of value
_HOW_TO_WRITE = {
    "players": msg(
        "Give how many play: 2, 3 or 4. The mods three-players, four-players and teams "
        "fit the deal too. Names go on the command line, with --players."
    ),
    "teams": msg(
        "Write teams: on for two against two, with partners opposite. Or use the mod teams."
    ),
    "first_dealer": msg(
        "Write earlier-month or later-month for a cut, random, or a seat in words: "
        "first-seat, second-seat, third-seat or fourth-seat."
    ),
    "deal_order": msg(
        "Name dealer, others and field once each, as in [others, field, dealer]. "
        "For how many cards go at a time, use packet_size."
    ),
    "months": msg(
        "Give numbers of cards, not months: [4] is all four of any month. "
        "For one month, name its flower, as in needs: [pine]."
    ),
    "either_or_card": msg("Name one card, such as sake-cup. There cannot be more."),
    "handicaps": msg(
        "Give a seat and what it gets, as in {example}",
        example=code("handicaps: {second-seat: {start: 10}}"),
    ),
    "requires": msg("Give a release in digits alone, as in requires: 1.1"),
}
BY_LANGUAGE = msg(
    "Give text by language like this: {example}",
    example=code("name: {en: Five Birds, ja: 五鳥, ko: 고도리, zh: 五鸟}"),
)
_COMMA_IN_BRACES = msg(
    "Inside {{ }}, a comma starts a new key. Put a value that has commas in 'quotes' or [ ]."
)
_BRACKETS_IN_TEXT = msg(
    "If the brackets or the colon belong to your text, put the text in 'quotes'."
)
_SAMPLES = {
    "yaku": "{points: 6}",
    "modifier": "{name: Bonus, add: 1}",
    "deal check": "{in: hand, months: [4], then: win, points: 6}",
}


def meant_key(written: str, known: Collection[str]) -> str | None:
    """The key that an unknown one probably stands for."""
    for key, words in _OTHER_WORDS.items():
        if key in known and fold(written) in words.split():
            return key
    return None if proper_home(written) else nearest(written, known)


def for_unknown_key(node: Node, known: Collection[str]) -> str:
    """Name the nearest key, or where this one belongs."""
    if meant := meant_key(node.key, known):
        return did_you_mean(meant)
    if node.value == Scalar("") and "{" in node.at_key.source_line:
        return _COMMA_IN_BRACES
    if SEAT_NAMES[0] in known:
        return _for_unknown_seat(node.key)
    if "needs" in known and fold(node.key) in ("count", "of", "except", "extra"):
        return msg(
            "{key} goes inside an item of needs. Give them all again, as in {example}",
            key=code(node.key),
            example=code(_CLAUSE),
        )
    if "hand_size" in known and fold(node.key) in _bundled_mods():
        return msg("That is a mod. Switch it on with: mods: [{mod}]", mod=code(node.key))
    if "hand_size" in known and ("points" in node.children or "needs" in node.children):
        return msg("If this is a yaku, indent it by two spaces under a line that says yaku:")
    if "handicaps" in known and fold(node.key) == "head-start":
        return _HOW_TO_WRITE["handicaps"]
    if home := proper_home(node.key):
        return home
    if "name" in known and language_code(node.key) in languages():
        return BY_LANGUAGE
    return _every_key(tuple(known))


def _for_unknown_seat(written: str) -> str:
    if number := re.fullmatch(
        r"(?:seat|player|p)?-?([1-4])(?:st|nd|rd|th)?(?:-seat)?", fold(written)
    ):
        return did_you_mean(SEAT_NAMES[int(number[1]) - 1])
    if hasattr(Handicap, fold(written)):
        return _HOW_TO_WRITE["handicaps"]
    return msg(
        "A file names a seat, not a person: {seats}. To give a handicap by name, use the form for "
        "a new game or the scorebook.",
        seats=any_of(map(code, SEAT_NAMES)),
    )


@lru_cache(maxsize=16)  # a file of the wrong kind has hundreds of unknown keys
def _every_key(known: tuple[str, ...]) -> str:
    keys = listed(code(key) for key in known if key != "$schema")
    return msg("The keys are: {keys}.", keys=keys) if keys else msg("It takes no keys.")


def for_unknown_language(node: Node) -> str:
    """The hint for a key inside a text, which is not a language."""
    if node.value == Scalar("") and "{" in node.at_key.source_line:
        return paragraph(msg("Inside {{ }}, put text that has a comma in 'quotes'."), BY_LANGUAGE)
    return proper_home(node.key) or paragraph(_BRACKETS_IN_TEXT, BY_LANGUAGE)


def for_key(key: str, form: Json) -> str:
    """The hint for a wrong value of a key in `_HOW_TO_WRITE`, or "" for any other.

    `form` is the subschema that the value failed. It tells the key from a tag or option of that
    name.
    """
    schema = published("variant")
    keys = schema.root["definitions"]["yaku"]["properties"] | schema.root["properties"]
    return _HOW_TO_WRITE[key] if key in _HOW_TO_WRITE and form in schema.forms(keys[key]) else ""


def for_wrong_type(node: Node, forms: Mapping[str, Json]) -> str:
    """Show how a value of the right kind is written."""
    value = node.value
    text = value.text if isinstance(value, Scalar) else ""
    title = forms.get("object", {}).get("title", "")
    if title == "handicap":
        n = number[0] if (number := re.search(r"-?[0-9]{1,9}", text)) else "2"
        return msg(
            "Say what the number is for: {start} is a head start, {add} adds to each win, and "
            "{times} multiplies each win.",
            start=code(f"{{start: {n}}}"),
            add=code(f"{{add: {n}}}"),
            times=code(f"{{times: {n}}}"),
        )
    if title in _SAMPLES and (home := proper_home(node.key)):
        return home
    if title in _SAMPLES:
        sample = f"{{points: {text}}}" if text.isdecimal() and title != "modifier" else None
        line = code(f"{node.key}: {sample or _SAMPLES[title]}")
        return msg("Write it like this: {example}", example=line)
    if hint := for_key(node.key, next(iter(forms.values()), {})):
        return hint
    if node.key == "rounds" and fold(text) in _NOTHING:
        return msg("For no limit, write off, and let knockout or target_score end the match.")
    if "object" in forms and is_card_name(node.key):
        line = code(f"{node.key}: {{chaff: 2}}")
        return msg("Give the card's tags and their weights, as in {example}", example=line)
    if list(forms) == ["on"]:
        return msg("A deal check goes by its months and needs, and takes no condition.")
    if "off" in forms and fold(text) in _NOTHING:
        return msg("To have none, write off.")
    if forms.keys() & {"object", "options"}:
        return msg("Indent its entries under it, one name: value to a line, with no - before them.")
    if "formula" in forms and text:
        return msg(
            "Give a number. To switch off a whole row, write its id and off, not {key}.",
            key=code(node.key),
        )
    if "languages" in forms and any(item.children for item in node.items):
        return BY_LANGUAGE
    if "string" in forms and text:
        return msg("To give it as text, put it in 'quotes'.")
    if "string" in forms:
        return _BRACKETS_IN_TEXT
    if "integer" in forms and (number := re.fullmatch(r"(\d+) ?[^\d\s.:,][^\d]*", text)):
        return msg("Give the number alone: {number}.", number=number[1])
    if "integer" in forms:
        return msg("Write one whole number in plain digits, with no commas, fraction or words.")
    return (
        msg("Write on or off.") if forms.keys() & {"on", "boolean"} else msg("Check the brackets.")
    )


def for_list_as_text(text: str) -> str:
    """The hint for an unknown name that is really a mistyped list. Empty if it is not one."""
    if re.match(r"[-•·・*–—]|\d+[.)] ", text):
        return msg("Start each item of a list with a plain hyphen and a space, or write [a, b].")
    if re.search("[、，［］]", text):
        return msg("Type plain commas and square brackets, not full-width ones: [a, b].")
    return in_square_brackets(text.strip("()")) if "," in text else ""


def in_square_brackets(items: str) -> str:
    return msg("Write a list in square brackets: [{items}]", items=code(items))


def _bundled_mods() -> set[str]:
    return {Path(file.name).stem for file in files("koikoi.variants").joinpath("mods").iterdir()}


def proper_home(key: str) -> str:
    """Where a real key belongs, if it turns up at the wrong depth."""
    root = published("variant").root
    if fold(key) in map(fold, root["properties"]):
        return msg("{key} belongs at the top level, with no spaces before it.", key=code(key))
    homes = [
        noun_of(form)
        for form in root["definitions"].values()
        if fold(key) in map(fold, form.get("properties", ()))
    ]
    if not homes:
        return ""
    return msg(
        "{key} belongs inside one {kind}: indent it further than that.",
        key=code(key),
        kind=any_of(homes[:2]),
    )
