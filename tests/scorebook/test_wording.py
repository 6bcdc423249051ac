"""What `koikoi score` and the scorebook say, in each language."""

import shlex

import pytest

from koikoi.presentation.scene.parts import as_plain
from koikoi.scorebook.forms import form_of
from koikoi.util.messages import localized, render
from support import GAMES, played, run
from support.pseudo import PSEUDO, unmarked
from support.scorekeeper import NAMES, Keeper, truths_of

_SHOWN = {"title", "rule", "label", "help", "headline", "notes", "summary", "verdict", "problem"}
_SHOWN |= {"remarks", "slips", "unasked", "question"}


def words_in(data, is_shown=False):
    if isinstance(data, dict):
        for key, value in data.items():
            if key != "result":
                yield from words_in(value, key in _SHOWN)
    elif isinstance(data, list):
        for item in data:
            yield from words_in(item, is_shown)
    elif is_shown:
        yield data


@pytest.mark.parametrize("name", ["standard", "fuda-wiki", *GAMES])
def test_a_scorebook_has_no_unmarked_english(name):
    keeper = Keeper(name, rounds=3)
    match = played(keeper.variant)
    keeper = Keeper(keeper.variant, dealer=match.record().deals[0].dealer)
    shown = [form_of(keeper.variant)]
    for truth in truths_of(match):
        shown.append(keeper.draft(**truth))
        keeper.add(**truth)
    words = list(words_in(localized(as_plain((*shown, keeper.tally)), PSEUDO)))
    assert keeper.tally.is_over
    assert unmarked(" ".join(words), NAMES) == []


@pytest.mark.parametrize(
    "command",
    [
        "three-to-stop boar 5 animals",
        "fuda-wiki pine",
        "standard plum",
        "standard plum --hand",
        "standard poetry --set may_stop=is_dealer",
        "standard poetry --set stop_minimum=9 --set yaku.chaff.prompts=off",
        "hanafuda-online moon sake-cup",
        "rain-and-fog moon sake-cup --field 2-willow crane",
        "go-stop 3 brights sake-cup 9 chaff --opponent-calls 1 --opponent-calls 1",
        "go-stop 삼광",
        "min-hwatu blue 3 brights",
        "standard 7 brights",
        "standard blue 2 ribbons",
        "standard ribbon",
        "standard 5",
        "standard crain",
        "standard moon --opponent-calls 1 --opponent-calls 1",
        "go-stop moon --counter shakes",
        "go-stop moon --counter shakes=1 --counter shakes=2",
        "go-stop moon --opponent-counter stake=2",
    ],
)
def test_score_prints_no_unmarked_english(command):
    printed = run("score", *shlex.split(command), "--lang", PSEUDO).output
    assert printed
    assert unmarked(printed) == []


@pytest.mark.parametrize(
    ("lang", "typed", "words"),
    [
        ("ja", "猪鹿蝶、カス10枚", ["猪鹿蝶", "タネ3枚", "カス10枚"]),
        ("ko", "홍단 피 10장", ["홍단", "띠 3장과 피 10장으로"]),
        ("zh", "赤短，10张皮", ["赤短", "3张短册和10张皮"]),
    ],
)
def test_score_answers_in_the_words_that_were_typed(lang, typed, words):
    printed = run("score", "standard", typed, "--lang", lang).stdout
    assert [printed.count(word) for word in words] == [1] * len(words)


def test_the_questions_of_go_stop_in_korean():
    draft = Keeper("go-stop").draft(0, "crane curtain moon sake-cup", 8)
    asked = {question.key: question for question in draft.questions}
    assert render(asked["calls"].label, "ko") == "고 횟수"
    assert render(asked["counted_as"].label, "ko") == "국진 열끗을 무엇으로 쓸까요?"
    assert dict(localized(asked["counted_as"].kinds, "ko")) == {"animal": "열끗", "chaff": "피"}
