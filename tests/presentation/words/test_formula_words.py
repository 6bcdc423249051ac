"""A formula reads as a player would say it, and means what it says."""

import re

import pytest

from koikoi import Modifier
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.scoring import RowWords, if_then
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
        ('captured("moon") + captured("cup") > 0', "your pile has the moon or the sake cup"),
        ('on_field("moon") + on_field("cup") == 2', "the field has the moon and the sake cup"),
        (
            'captured("moon") + captured("pine") == 0',
            "your pile has none of the moon and the pine cards",
        ),
        (
            'captured("moon") + captured("pine") >= 2',
            "your pile has at least 2 of the moon and the pine cards",
        ),
        (
            'captured("crane") + captured("pine") > 1',  # the crane alone would do
            "((1 if you have captured the crane, otherwise 0) + the number of pine cards in your "
            "pile) is over 1",
        ),
        (
            'captured("bright") < opponent_captured("bright")',
            "your pile has fewer brights than your opponent's pile",
        ),
        ("calls + opponent_calls > 1", "koi-koi has been called at least 2 times"),
        ("opponent_total - total > 9", "you trailed by at least 10 points in the match"),
        ("total - opponent_total <= 0", "your lead in the match is at most 0"),
        ("round < 4 or round == 6", "it is round 3 or earlier or it is round 6"),
        ("cards_left == 0", "your hand has no cards"),
        ("is_last_round and not stopped", "it is the last round and the round ends with no stop"),
        ("wins_in_a_row", "you won the round before"),
        ("wins_in_a_row >= 2", "you won at least 2 rounds running before this"),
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
        "(you have called koi-koi or you dealt) and it is round 4 or later"
    )


def test_many_plain_tests_are_worded_however_long_they_are_together():
    cards = ("crane", "curtain", "moon", "rain-man", "phoenix", "boar")
    told = FormulaWords(standard()).condition(
        " and ".join(f'opponent_captured("{card}") == 0' for card in cards)
    )
    assert told.count("your opponent's pile lacks") == len(cards)


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ({"add": '2 * captured("bright")'}, "add 2 for each bright in your pile"),
        ({"add": "5 - 2 * cards_left"}, "add 5, less 2 for each card in your hand"),
        (
            {"add": "min(1 + calls * 3, 7)"},
            "add 1, plus 3 for each time that you called koi-koi, but at most 7",
        ),
        ({"times": '2 ** on_field("bright")'}, "multiply by 2 for each bright on the field"),
        # Three brights make this 6, where "2 for each" would be read as 8.
        ({"times": '2 * on_field("bright")'}, "multiply by 2 x the number of brights on the field"),
    ],
)
def test_so_much_for_each(amount, words):
    assert RowWords(standard()).rule(Modifier("m", **amount)) == words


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


def test_a_comma_sets_a_list_of_cards_off_from_the_next_condition():
    words = FormulaWords(standard()).condition(
        'captured("crane") + captured("phoenix") > 0 and is_dealer'
    )
    assert words == "your pile has the crane or the phoenix, and you dealt"
