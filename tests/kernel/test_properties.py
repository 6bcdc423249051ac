import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import koikoi
from support import RULE_SETS, naive, played, random_rules
from support.naive_match import check_record

generators = st.integers(0, 2**32).map(random.Random)


@settings(max_examples=70)
@given(generators)
def test_scores_agree_with_the_naive_scorer(rng):
    document = random_rules.variant(rng)
    variant = koikoi.load_variant(document)
    for _ in range(20):
        position = random_rules.position(rng)
        sheet, expected = variant.score(**position), naive.Scorer(document, **position)
        assert (sheet.yaku, sheet.score) == (expected.yaku(), expected.score())


@settings(max_examples=70)
@given(generators)
def test_formulas_agree_with_the_naive_evaluator(rng):
    document = random_rules.variant(rng)
    document["yaku"]["y0"] = {"needs": [{"count": 1, "of": "any"}], "points": 2}
    document["modifiers"] = {
        f"m{n}": {"name": "M", "add": random_rules.formula(rng, ["y0"], 3)} for n in range(8)
    }
    position = random_rules.position(rng)
    expected = naive.Scorer(document, **position)
    values = {name: expected.value(row["add"]) for name, row in document["modifiers"].items()}
    assert koikoi.load_variant(document).score(**position).added == (
        values if expected.points() else {}
    )


@settings(max_examples=70)
@given(generators)
def test_random_variants_play_by_the_rules(rng):
    match = koikoi.Match(koikoi.load_variant(random_rules.variant(rng)), rng.getrandbits(32))
    for _ in range(120 * 100):  # more moves than 114 rounds can hold
        if match.is_over:
            break
        view = match.view()
        piles = (
            view.hand,
            view.field,
            view.captured,
            view.opponent_captured,
            view.unseen,
            [view.pending],
        )
        assert Counter(card for pile in piles for card in pile if card) == Counter(koikoi.DECK)
        assert match.legal_moves
        match.apply(rng.choice(match.legal_moves))
    assert match.is_over
    document = json.loads(json.dumps(match.record().to_document()))
    check_record(document)
    assert koikoi.load_record(document).totals == match.totals


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_naive_referee_agrees_with_every_rule_set(name):
    variant = koikoi.load_variant(name)
    for seed in range(3):
        check_record(played(variant, seed, ("greedy", "random")).record().to_document())
