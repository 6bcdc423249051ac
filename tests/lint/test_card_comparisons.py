"""`validate` warns of a plugin that compares a card with a word that no card is equal to."""

import re

import pytest

import koikoi
from koikoi.lint.card_comparisons import warn_of_card_comparisons
from koikoi.loader.loading import load
from koikoi.loader.report import Report
from support import ROOT

SOURCE = """\
def rule(position, options, event): return {}
@hookimpl
def koikoi_yaku(): return []
"""


def warnings_of(*arguments, **keys):
    report = Report()
    warn_of_card_comparisons(load(*arguments, **keys), report)
    return report.diagnostics


def each(test):
    return SOURCE.format(f"any({test} for c in position.captured)")


@pytest.mark.parametrize(
    ("test", "hint"),
    [
        ('c == "Crane"', "'crane'"),
        ('c != "cran"', "'crane'"),
        ('c == "鶴"', "'crane'"),
        ('c.id == "sake_cup"', "'sake-cup'"),
        ('event.card == "Moon"', "'moon'"),
        ('c == "pine"', "several"),
        ('c.kind == "Bright"', "'bright'"),
        ('c.kind == "poetry"', "Choose from: bright"),
        ('c.flower == "matsu"', "'pine'"),
        ('c.month == "1"', "a number"),
        ('c not in ("moon", "Crane")', "'crane'"),
        ('list(filter(lambda card: card == "Boar", position.field))', "'boar'"),
    ],
)
def test_a_word_that_never_matches(plugin, test, hint):
    [warning] = warnings_of("standard", **plugin(each(test)))
    assert warning.file.endswith("house.py")
    assert warning.line == 2
    assert warning.source_line[warning.column - 2] == '"'
    assert hint in warning.hint


@pytest.mark.parametrize(
    "test",
    [
        'c == "crane" or c.kind in ("bright", "chaff") or c.flower != "pine"',
        '"Crane" in position.captured',
        'c in CardSet(["Crane"])',
        'c.id in "crane moon"',
        '"chaff" in c.id or c.id.count("-") or c.id < "m" or c.id + "s" == "cranes"',
        '{"crane": 2, "bright": 1, "otherwise": 0}.get(c.id)',
        'c.id.title() == "Crane"',
        'event.kind == "koikoi"',
        'options["bird"] == "Crane"',
        'any(name == "Crane" for name in options["cards"])',
        '("Jan", "Feb")[c.month - 1]',
        '{"a": 1}.get(c.id[0])',
    ],
)
def test_a_sound_comparison(plugin, test):
    assert warnings_of("standard", **plugin(each(test))) == ()


def test_validate_warns_and_the_variant_still_loads(plugin):
    source = """\
        def is_bird(card):
            return card in ("crane", "Geese")
        @hookimpl
        def koikoi_captures(card):
            is_bird(card)
    """
    [warning] = koikoi.validate("standard", **plugin(source))
    assert (warning.severity, warning.code, warning.line) == ("warning", "plugin-problem", 3)


def test_the_bundled_plugins_and_the_manual_are_clean(plugin):
    sources = [file.read_text("utf-8") for file in (ROOT / "plugins").rglob("[a-z]*.py")]
    for page in ("hooks.md", "plugins.md", "effects.md", "remembering.md"):
        text = (ROOT / "docs" / page).read_text("utf-8")
        sources += re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    base = {"extends": "standard", "starting_points": 50, "exhausted": "draw"}  # as some ask
    for source in (one for one in sources if "@hookimpl" in one and "__future__" not in one):
        # These ask for their own game's rules, under which `validate --strict` is run on them.
        if "Switch on carried-stake" not in source and "deciding_yaku" not in source:
            assert warnings_of(base, **plugin(source)) == ()
