import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import koikoi
from support import naive, naive_payments, random_rules

generators = st.integers(0, 2**32).map(random.Random)


def scorer_of(document, position):
    """The opponents' cards and calls are the next side's. Any further side has only their total."""
    rules = naive.LATER_DEFAULTS | document
    own = {key: position[key] for key in naive.PAIRED} | {"is_dealer": position["is_dealer"]}
    second = {key: position.get(f"opponent_{key}", 0) for key in naive.PAIRED}
    second["is_dealer"] = not own["is_dealer"]
    further = second | {"captured": [], "calls": 0, "is_dealer": False}
    sides = [own, second, further, further][: 2 if rules["teams"] else rules["players"]]

    def scorer(side, counted_as=None):
        others = [other for n, other in enumerate(sides) if n != side]
        joined = {
            "opponent_captured": [card for other in others for card in other["captured"]],
            "opponent_calls": sum(other["calls"] for other in others),
            "opponent_cards_left": sum(other["cards_left"] for other in others),
            "opponent_total": max(other["total"] for other in others),
        }

        def rivals():
            return [scorer(n, counted_as) for n in range(len(sides)) if n != side]

        return naive.Scorer(document, rivals, counted_as, **position | sides[side] | joined)

    def merit(side, kind):
        paid_sides = range(len(sides)) if rules["who_scores"] == "everyone" else [0]
        handicaps = [naive.handicap_of(rules, 0), *[naive.NO_HANDICAP] * 3]
        scores = [(n, scorer(n, kind).score(handicaps[n])) for n in paid_sides]
        changes = naive_payments.netted(naive_payments.debts(rules, range(len(sides)), scores))
        paid = [changes[n] for n in range(len(sides))]
        return naive.merit(scorer(side, kind), paid, side, side == 0)

    # An either-or card is taken as whatever suits its holder best.
    for side in (0, 1):
        if kinds := scorer(side).paid_kinds():
            return scorer(0, max(kinds, key=lambda kind: merit(side, kind)))
    return scorer(0)


@settings(max_examples=70)
@given(generators)
@pytest.mark.slow
def test_scores_agree_with_the_naive_scorer(rng):
    document = random_rules.variant(rng)
    variant = koikoi.load_variant(document)
    for _ in range(20):
        position = random_rules.position(rng)
        sheet, expected = variant.score(**position), scorer_of(document, position)
        score = expected.score(naive.handicap_of(document, 0))
        assert ({**sheet.yaku, **sheet.unpaid}, sheet.score) == (expected.yaku(), score)


@settings(max_examples=70)
@given(generators)
@example(random.Random(4143362581))  # it reads an either-or card of the opponent's
def test_formulas_agree_with_the_naive_evaluator(rng):
    document = random_rules.variant(rng)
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
