"""What is foreseen of a formula is what the kernel then finds."""

import itertools
import random

import pytest

from koikoi.rules.formula_analysis import can_all_hold, constant
from support import codes, standard

SHAPES = (
    *("A+B", "A-B", "A*B", "A//2", "A%3", "-A", "min(A,B)", "max(A,B,C)", "A if B else C"),
    *("not A", "A and B", "A and B", "A or B", "A<B", "A<=B<C", "A==B", "A!=B", "A>B", "A>=B"),
)


def formula(rng, atoms, depth=3):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(atoms)
    shape = rng.choice(SHAPES)
    return "".join(f"({formula(rng, atoms, depth - 1)})" if c in "ABC" else c for c in shape)


def in_play(text):
    variant = standard(modifiers={"m": {"name": "M", "add": text}})
    return lambda **position: variant.score("moon sake-cup", **position).added.get("m", 0)


def test_constants_agree_with_the_kernel():
    rng = random.Random(1)
    for text in (formula(rng, ["0", "1", "2", "7", "true"], 2) for _ in range(100)):
        assert constant(text) == in_play(text)(), text


def test_what_is_said_never_to_hold_never_does():
    rng = random.Random(2)
    texts = [formula(rng, ["0", "2", "calls", "total", "is_dealer"]) for _ in range(600)]
    never = [text for text in texts if not can_all_hold([text])]
    assert len(never) > 20
    for text in never:
        value = in_play(text)
        for calls, total, dealt in itertools.product(range(5), range(-4, 5), (False, True)):
            assert value(calls=calls, total=total, is_dealer=dealt) == 0, text


def rivals(first, second):
    return {
        "a": {"needs": ["moon"], "points": 1, "when": first, "replaces": ["b"]},
        "b": {"needs": ["moon"], "points": 2, "when": second, "replaces": ["a"]},
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("is_dealer", "not is_dealer"),
        ("month <= 6", "month > 6"),
        ("calls", "calls < 1"),
        ("round % 2 == 0", "round % 2 == 1"),
        ("total > opponent_total", "opponent_total >= total"),
        ('on_field("willow")', "on_field('willow') == 0"),
    ],
)
def test_yaku_that_are_never_met_together_may_replace_each_other(first, second):
    assert codes({"extends": "standard", "yaku": rivals(first, second)}) == []


def test_each_of_such_yaku_counts_in_its_turn():
    variant = standard(yaku=rivals("is_dealer", "not is_dealer"))
    assert variant.score("moon", is_dealer=True).yaku == {"a": 1}
    assert variant.score("moon", is_dealer=False).yaku == {"b": 2}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("month <= 6", "month >= 6"),
        ("calls", "is_dealer"),
        ("calls", True),
        ("month == 1", "round > 1"),
    ],
)
def test_yaku_that_could_drop_each_other_are_refused(first, second):
    assert codes({"extends": "standard", "yaku": rivals(first, second)}) == ["replacement-cycle"]
