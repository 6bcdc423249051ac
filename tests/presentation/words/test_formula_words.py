"""A formula reads as a player would say it, and means what it says."""

import re

import pytest

from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.scoring import if_then
from koikoi.util.messages import render
from support import standard


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('not captured("rain-man")', "you have not captured the rain man"),
        ('opponent_captured("moon") >= 1', "your opponent's pile has the moon"),
        ('captured("animal") > 6', "your pile has at least 7 animals"),
        ('2 > on_field("poetry")', "the field has at most 1 poetry ribbon"),
        ('1 <= opponent_captured("chaff") <= 5', "your opponent's pile has 1 to 5 chaff"),
        ("calls < 1", "you have not called koi-koi"),
        ("calls == 2", "you called koi-koi exactly 2 times"),
        ('not (is_dealer or yaku("chaff"))', "you did not deal and you lack Chaff"),
        ("not 3 <= month <= 5", "the round's month is under 3 or the round's month is over 5"),
        (
            "is_dealer and not (calls and total < 0)",
            "you dealt and (you have not called koi-koi or your match total is at least 0)",
        ),
        ("total > 0", "your match total is over 0"),  # a total may be under 0, so "not 0" is false
        (
            'captured("moon") + is_dealer == 2',
            "((1 if you have captured the moon, otherwise 0) + (1 if you dealt, otherwise 0)) is 2",
        ),
    ],
)
def test_a_condition_in_english(formula, words):
    assert FormulaWords(standard()).condition(formula) == words


def test_conditions_that_must_all_hold_keep_an_or_in_brackets():
    assert FormulaWords(standard()).condition("calls or is_dealer", "round > 3") == (
        "(you have called koi-koi or you dealt) and the round's number is over 3"
    )


def counts_meant_by(words):
    """Which numbers of brights, up to 5, an English condition allows."""
    words = words.replace("has no", "has exactly 0").replace("has any", "has at least 1")
    sign, n = re.search(r"(at least|at most|exactly|is not|under|over) (\d)", words).groups()
    n, counts = int(n), set(range(6))
    ranges = {"at least": range(n, 6), "at most": range(n + 1), "exactly": [n]}
    ranges |= {"under": range(n), "over": range(n + 1, 6), "is not": counts - {n}}
    return set(ranges[sign])


@pytest.mark.parametrize("sign", ["<", "<=", "==", "!=", ">=", ">"])
@pytest.mark.parametrize("shape", ["{x} {} {}", "not {x} {} {}", "{1} {0} {x}"])
def test_a_count_is_worded_with_the_bounds_that_it_has(sign, shape):
    words = FormulaWords(standard())
    for n in range(4):
        expected = {count for count in range(6) if eval(shape.format(sign, n, x=count))}
        told = words.condition(shape.format(sign, n, x='captured("bright")'))
        assert counts_meant_by(told) == expected, told


@pytest.mark.parametrize(
    ("formula", "ja", "ko", "zh"),
    [
        (
            'captured("bright") >= 3 and not opponent_captured("bright")',
            "自分の取り札の光が3枚以上で、相手の取り札に光が1枚もなければ、",
            "내가 먹은 패에 광이 3장 이상 있고 상대가 먹은 패에 광이 한 장도 없으면 ",
            "如果你的得牌中有至少3张光牌，且对手的得牌中没有光牌，",
        ),
        (
            'not captured("moon") and is_dealer',
            "芒に月を取っておらず、自分が親なら、",
            "공산 광을 먹지 않았고 내가 선이면 ",
            "如果你没有吃到芒上月，且你是庄家，",
        ),
        (
            'opponent_calls or yaku("three-brights")',
            "相手が「こいこい」を宣言しているか、三光ができていれば、",
            "상대가 코이코이를 외쳤거나 삼광 족보가 있으면 ",
            "如果对手喊过“来来”，或你已做成三光，",
        ),
    ],
)
def test_clauses_are_joined_by_each_languages_grammar(formula, ja, ko, zh):
    told = if_then(FormulaWords(standard()).condition(formula), "")
    assert [render(told, lang) for lang in ("ja", "ko", "zh")] == [ja, ko, zh]
