import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import koikoi
from support import naive, random_rules

generators = st.integers(0, 2**32).map(random.Random)


def two_sided(rng):
    """A position names two sides, and the naive scorer knows of no empty third."""
    return random_rules.variant(rng) | {"players": 2, "teams": False, "first_dealer": "random"}


def scorer_of(document, position):
    """An either-or card is taken as the better kind for whoever holds it."""
    scorer = naive.Scorer(document, **position)
    theirs = scorer.opponent().settled().counted_as
    return naive.Scorer(document, counted_as=theirs, **position).settled()


@settings(max_examples=70)
@given(generators)
@pytest.mark.slow
def test_scores_agree_with_the_naive_scorer(rng):
    document = two_sided(rng)
    variant = koikoi.load_variant(document)
    for _ in range(20):
        position = random_rules.position(rng)
        sheet, expected = variant.score(**position), scorer_of(document, position)
        assert ({**sheet.yaku, **sheet.unpaid}, sheet.score) == (expected.yaku(), expected.score())


@settings(max_examples=70)
@given(generators)
@example(random.Random(4143362581))  # it reads an either-or card of the opponent's
def test_formulas_agree_with_the_naive_evaluator(rng):
    document = two_sided(rng)
    document["yaku"]["y0"] = {"needs": [{"count": 1, "of": "any"}], "points": 2}
    document["modifiers"] = {
        f"m{n}": {"name": "M", "add": random_rules.formula(rng, ["y0"], 3)} for n in range(8)
    }
    position = random_rules.position(rng)
    expected = scorer_of(document, position)
    values = {name: expected.value(row["add"]) for name, row in document["modifiers"].items()}
    assert koikoi.load_variant(document).score(**position).added == (
        values if expected.points() else {}
    )
