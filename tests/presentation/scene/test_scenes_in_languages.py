"""Scenes in Japanese, Korean and Chinese."""

import pickle
import re

import pytest
import yaml

import koikoi
from koikoi.game.record import HUMAN
from koikoi.presentation.scene.builder import scene_for
from koikoi.presentation.scene.names import names_of
from koikoi.presentation.scene.narration import sentences
from koikoi.rules.events import Event
from koikoi.testing import deal
from koikoi.util.messages import render, spans
from support import standard

MOON = {"hand": "moon", "field": "pampas-chaff-1", "stock": "iris-chaff-1"}
YOU_AND_BOT = names_of([HUMAN, "greedy"], [HUMAN, "greedy"], 0)


def about_to_stop(variant=None):
    match = deal(variant or standard(), captured=["crane curtain"], **MOON)
    match.apply("play moon")
    return match


@pytest.mark.parametrize(
    ("lang", "turn"),
    [
        ("ja", "あなたは芒に月を出して芒のカス1を取り、菖蒲のカス1をめくって場に置きました。"),
        ("ko", "내가 공산 광을 내서 공산 피1을 먹었고, 난초 피1을 뒤집어 바닥에 놓았습니다."),
        ("zh-Hans", "你打出芒上月，吃掉芒皮1；翻出菖蒲皮1，没有配对。"),
    ],
)
def test_a_turn_is_one_sentence(lang, turn):
    assert koikoi.describe(about_to_stop(), 0, names=YOU_AND_BOT, lang=lang).log[-1].text == turn


@pytest.mark.parametrize("lang", ["fr", "", None, 5])
def test_an_unknown_language_is_refused(lang):
    with pytest.raises(koikoi.KoikoiError, match=r"lang must be one of en, ja, ko, .*zh"):
        koikoi.describe(about_to_stop(), 0, lang=lang)


def test_a_described_scene_holds_plain_text_that_any_writer_takes():
    match = about_to_stop()
    match.apply("stop")
    for lang, reason in [("en", "for the yaku"), ("ja", "役の点")]:
        document = koikoi.describe(match, 0, deal=0, lang=lang).to_document()
        assert yaml.safe_load(yaml.safe_dump(document)) == document
        assert document["outcome"]["result"]["ledger"][0]["text"] == reason
    [entry] = pickle.loads(pickle.dumps(match.results[0])).ledger
    assert (entry.text, render(entry.text, "zh")) == ("for the yaku", "役分")


@pytest.mark.parametrize(
    ("call", "lang", "stop", "second"),
    [
        ("koi-koi", "en", "stop", "やめた"),
        ("koi-koi", "ja", "勝負", ""),
        ("koi-koi", "zh", "结束", ""),
        ("Go", "ja", "ストップ", ""),
        ("Go", "ko", "스톱", ""),
    ],
)
def test_the_word_for_stopping_goes_with_the_call(call, lang, stop, second):
    choice = koikoi.describe(about_to_stop(standard(call=call)), 0, lang=lang).decision.choices[0]
    assert (choice.label, choice.japanese) == (stop, second)


def test_a_second_name_never_repeats_the_first():
    for lang, names in [("ja", ("三光", "")), ("zh", ("三光", "")), ("ko", ("삼광", "三光"))]:
        scene = koikoi.describe(about_to_stop(), 0, lang=lang)
        [line], yaku = scene.decision.score.lines, scene.sides[0].yaku[0]
        assert (line.label, line.japanese) == (yaku.title, yaku.japanese) == names


def test_you_has_a_capital_only_at_the_start_and_a_name_never_changes():
    match = about_to_stop()
    match.apply("stop")
    scene = koikoi.describe(match, 0, deal=0, names=YOU_AND_BOT)
    assert scene.outcome.headline == "You stopped and won round 1."
    assert scene.outcome.notes[0] == "The bank paid 5 to you for the yaku."
    assert [(one.name, one.is_called_you) for one in scene.players] == [
        ("You", True),
        ("Greedy bot", False),
    ]
    for name in ("You", "moon", "{who}", "을(를)"):
        for lang in ("en", "ja", "ko"):
            scene = koikoi.describe(match, 0, deal=0, names=[name, "Ben"], lang=lang)
            assert (scene.players[0].name, scene.players[0].is_called_you) == (name, False)
            assert all(name in text for text in (scene.log[-1].text, *scene.outcome.notes))


def test_only_cards_are_marked_as_cards():
    told = scene_for(about_to_stop(), 0, ["crane", "Ben"]).log[-1].text
    cards = [span["card"] for span in spans(told, "en") if "card" in span]
    assert cards == ["moon", "pampas-chaff-1", "iris-chaff-1"]


def test_a_multiplier_is_also_a_number():
    match = deal(standard(), captured=["crane curtain sake-cup"], **MOON)
    match.apply("play moon")
    *others, doubling = koikoi.describe(match, 0).decision.score.lines
    assert (doubling.amount, doubling.times) == ("x2", 2)
    assert {line.times for line in others} == {None}


@pytest.mark.parametrize(
    ("eleventh", "lang", "month"),
    [
        ("willow", "en", "November (willow)"),
        ("willow", "ja", "11月（柳）"),
        ("willow", "ko", "12월(비)"),
        ("paulownia", "en", "December (willow)"),
        ("paulownia", "ja", "12月（柳）"),
    ],
)
def test_the_eleventh_round_is_the_willows_whatever_its_number(eleventh, lang, month):
    scene = koikoi.describe(deal(standard(eleventh_month=eleventh), round=11), 0, lang=lang)
    assert (scene.month, scene.title.endswith(month)) == (11, True)


def test_a_cut_between_the_last_two_months_is_told_by_flower():
    [told] = sentences(standard(), ["Aki", "Ben"], [Event("cut", 1, seat=0, months=(11, 12))])
    assert told.text == (
        "Aki cut November (willow) and Ben cut December (paulownia): "
        "in a cut the willow counts as earlier, and deals."
    )
    assert re.search(r"12월\(비\).*11월\(오동\).*비가 선", render(told.text, "ko"))
