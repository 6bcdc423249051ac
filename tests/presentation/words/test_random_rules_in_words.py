"""Any rules and any formula can be worded in each language."""

import random
import re
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import koikoi
from koikoi.lint.diff import differences
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.words.scoring import RowWords
from koikoi.util import korean, messages
from koikoi.util.messages import render
from support import KOI_KOI_PLUGINS, PLUGINS, random_rules
from support.particles import wrong_particles

generators = st.integers(0, 2**32).map(random.Random)
# These end in a vowel, a consonant, the consonant ㄹ and digits, each of which picks its particle.
NAMES = ["나비", "삼광", "보름달", "꽃7", "꽃3", "꽃2"]
OWN_WORDS = ["Ours", "Again", "M", "In our own words", "As we play it", "The loser makes the tea."]
# What a family must type as it is, and the words that Chinese leaves in Latin letters
TYPED = re.compile("|".join([*sorted(PLUGINS, key=len, reverse=True), "lucky", "Go", "Stop"]))
LEFTOVERS = re.compile(r"[A-Za-z_]+|[{}]|\((?:て|なら|[가를는와로나라면])\)")


def in_hangul(value, rng):
    """Random rules without a Latin word of the author's, so that any in the result is an id."""
    if isinstance(value, dict):
        return {key: in_hangul(part, rng) for key, part in value.items()}
    if isinstance(value, list):
        return [in_hangul(part, rng) for part in value]
    return rng.choice(NAMES) if value in OWN_WORDS else value


def loaded(document, rng):
    for table in ("yaku", "deal_checks"):
        for row in document[table].values():
            row |= {key: "Ours" for key in ("name", "group") if key == "name" or row.get(key)}
    return koikoi.load_variant(in_hangul(document, rng))


def faults(texts, lang):
    found = []
    for text in texts:
        # A formula that is too long to word is shown as it was written.
        told = re.sub(r"(?:max)?\([ -~]{150,}", "式", render(text, lang))
        slips = LEFTOVERS.findall(TYPED.sub("", told))
        slips += wrong_particles(told) if lang == "ko" else []
        found += [(slip, told) for slip in slips]
    return found


def all_that_is_said_of(variant):
    sheet, standard = rule_sheet(variant), koikoi.load_variant()
    changes = differences(standard, variant)
    return [
        *sheet.sections,
        *(line for lines in sheet.sections.values() for line in lines),
        *(
            text
            for tables in sheet.tables.values()
            for table in tables
            for text in chain([table.title], table.headings, *table.rows)
        ),
        *(text for entry in sheet.yaku for text in (entry.title, entry.points, entry.rule)),
        *(change_in_words(change, standard, variant) for change in changes),
    ]


@settings(max_examples=40)
@given(generators)
def test_random_rules(rng):
    document = random_rules.variant(rng)
    document |= random_rules.of_related_games(rng, document)
    if document.get("capture") == "after-flip":
        document["draw"] = "always"
    texts = all_that_is_said_of(loaded(document, rng))
    assert [faults(texts, lang) for lang in ("ja", "ko", "zh")] == [[], [], []]


@pytest.mark.slow
@settings(max_examples=60)
@given(generators)
def test_random_rules_with_plugins(rng):
    document = random_rules.with_plugins(rng, [*KOI_KOI_PLUGINS, "go-stop"])
    document["yaku"].get("swept", {})["name"] = "Ours"
    texts = all_that_is_said_of(loaded(document, rng))
    assert [faults(texts, lang) for lang in ("ja", "ko", "zh")] == [[], [], []]


def formulas_in_words(rng):
    """Random formulas in each place where one can stand, for a random table."""
    document = random_rules.variant(rng) | {"call": "Again"}
    words, texts = RowWords(loaded(document, rng)), []
    for _ in range(12):
        test, amount = (random_rules.formula(rng, ["y0"], rng.randrange(4)) for _ in range(2))
        effect = {rng.choice(["add", "times"]): amount}
        texts += [
            words.modifier(koikoi.Modifier("m", when=test, per_payer=rng.random() < 0.5, **effect)),
            words.yaku(koikoi.Yaku("y", points=amount, when={"a": test, "b": amount})),
        ]
    return texts


@settings(max_examples=40)
@given(generators)
def test_random_formulas(rng):
    texts = formulas_in_words(rng)
    assert [faults(texts, lang) for lang in ("ja", "ko", "zh")] == [[], [], []]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("비광을", "비광를"),
        ("쌍피가", "쌍피이"),
        ("보름달로", "보름달으로"),
        ("3점으로", "3점로"),
        ("[횟수 + 1]을", "[횟수 + 1]를"),
        ("2와", "2과"),
        ("있으면", "있면"),
        ("내가", "나가"),
    ],
)
def test_the_checker_tells_a_wrong_particle_from_a_right_one(right, wrong):
    assert (wrong_particles(f"{right} 칩니다"), wrong_particles(f"{wrong} 칩니다") != []) == (
        [],
        True,
    )


@pytest.mark.parametrize("form", [0, 1])
def test_the_checker_catches_a_grammar_that_always_picks_one_form(monkeypatch, form):
    def agree(before, words):
        for pair in korean.PAIRS:
            words = words.replace(pair, pair[:-1].split("(")[form])
        return before, words

    monkeypatch.setitem(messages._GRAMMARS, "ko", agree)
    assert faults(formulas_in_words(random.Random(1)), "ko")
