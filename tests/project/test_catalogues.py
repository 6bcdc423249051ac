"""Every language has every message, with the placeholders of its English."""

import re
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from koikoi.util import korean
from support import pseudo

TOOL = pseudo.tool()
PATHS = sorted(TOOL["FOLDER"].glob("*.po"))
# A particle that depends on the sound before it, written in one form straight after a placeholder
_FIXED_PARTICLE = re.compile(
    r"\}['’)]?(?:[이가을를은는과와로나라면]|으로|이나|이라|으면)(?![가-힣(])"
)
_ANY_PAIR = re.compile(r"[가-힣]\((?:[이가을를은는과와로나라면으])\)|\((?:이|으)\)[가-힣]")


@pytest.fixture(scope="module")
def source():
    return TOOL["extracted"]()


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def faults(catalogue, source):
    """What is wrong with a catalogue, as pairs of a cause and a message's English."""
    for wanted in filter(lambda message: message.id, source):
        english = forms_of(wanted.id)
        found = catalogue.get(english[0], wanted.context)
        forms = forms_of(found.string) if found and forms_of(found.id) == english else []
        if not (forms and all(forms)) or found.fuzzy:
            yield "missing", english[0]
        elif {place for place, _ in found.locations} != {place for place, _ in wanted.locations}:
            # The pages' scripts are sent only the messages that the catalogue says they use.
            yield "moved", english[0]
        elif "python-brace-format" in wanted.flags | found.flags:
            *others, last = map(placeholders, forms)
            needed = placeholders(english[-1])
            if last != needed or not all(other <= needed for other in others):
                yield "placeholders", english[0]
        elif any("{" in form for form in forms) and "{" not in english[0]:
            yield "placeholders", english[0]
    for message in catalogue:
        if message.id and not source.get(forms_of(message.id)[0], message.context):
            yield "unused", forms_of(message.id)[0]


def test_the_three_languages_are_bundled():
    assert {"ja", "ko", "zh"} <= {path.stem for path in PATHS}


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_catalogue_is_whole(path, source):
    found = list(faults(TOOL["read"](path), source))
    assert found == [], "run python docs/tools/make_catalogues.py, and translate what it lists"


@pytest.mark.parametrize(
    ("english", "translation", "cause"),
    [
        ("{who} won {n:,}", "", "missing"),
        ("{who} won {n:,}", "{who}の勝ち", "placeholders"),
        ("{who} won {n:,}", "{who}が{points:,}点", "placeholders"),
        ("{who} won {n:,}", "{who}が{n}点", "placeholders"),
        ("You won", "{who}の勝ち", "placeholders"),
    ],
)
def test_the_check_finds_a_planted_fault(english, translation, cause):
    source, catalogue = Catalog(), Catalog("ja")
    source.add(english)
    catalogue.add(english, translation)
    assert list(faults(catalogue, source)) == [(cause, english)]
    assert list(faults(Catalog("ja"), source)) == [("missing", english)]


def test_korean_particles_are_left_for_the_grammar_to_choose():
    for message in TOOL["read"](TOOL["FOLDER"] / "ko.po"):
        for text in forms_of(message.string) if message.id else ():
            assert not _FIXED_PARTICLE.search(text), text
            # Only Python's messages go through the grammar: not scripts', nor those of data files.
            places = [place for place, _ in message.locations]
            is_chosen = all(place.endswith((".py", ".html")) for place in places)
            rest = re.sub("|".join(map(re.escape, korean.PAIRS)), "", text) if is_chosen else text
            assert not _ANY_PAIR.search(rest), text


def test_a_message_in_a_script_is_written_as_a_literal():
    """The tool refuses any other in Python, but could only overlook one in a script."""
    for path in TOOL["ROOT"].glob("core/koikoi/web/static/*/*.js"):
        calls = re.findall(r"(?<!function )\bmsg(?:Nodes)?\(", text := path.read_text("utf-8"))
        assert len(calls) == len(list(TOOL["from_script"](text, path))), path.name
