"""A new key or value fails here until the rule sheet and `diff` have words for it."""

from dataclasses import fields

import pytest

import koikoi
from koikoi.lint.diff import SETTINGS
from koikoi.loader.schema.validation import published
from koikoi.presentation.sheets.differences import aspects_of
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.settings import TOPICS, SettingWords
from koikoi.rules import formula

KEYS = published("variant").root["properties"]


def test_every_setting_and_every_part_of_a_yaku_has_a_topic():
    assert set(TOPICS) == set(SETTINGS)
    labels = {"id", "name", "japanese", "description"}
    assert set(aspects_of("Chaff")) == {spec.name for spec in fields(koikoi.Yaku)} - labels


@pytest.mark.parametrize("table", ["standard", "four-players", "teams"])
@pytest.mark.parametrize("key", [key for key in SETTINGS if "enum" in KEYS[key]])
def test_every_choice_has_words_of_its_own(key, table):
    values = KEYS[key]["enum"]
    if table == "standard":
        values = [value for value in values if value not in ("third-seat", "fourth-seat")]
    words = {SettingWords(koikoi.load_variant(table, overrides={key: v}))[key] for v in values}
    assert len(words - set(values)) == len(values)


@pytest.mark.parametrize("name", formula.VARIABLES)
def test_no_name_in_a_formula_speaks_of_one_opponent_among_several(name):
    words = FormulaWords(koikoi.load_variant("three-players"))
    for told in (words.amount(name), words.condition(name), words.condition(f"not {name}")):
        assert not any(slip in told for slip in ("_", "your opponent ", "your opponent's"))


def test_a_power_of_a_power_keeps_its_brackets():
    words = FormulaWords(koikoi.load_variant())
    assert words.amount("(2 ** 3) ** 4") == "(2 to the power of 3) to the power of 4"
