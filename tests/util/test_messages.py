import copy
import json
import pickle
from dataclasses import dataclass

import pytest
import yaml

import koikoi
from koikoi import msg
from koikoi.rules.cards import find_card
from koikoi.util import languages
from koikoi.util.messages import (
    AsSpans,
    all_of,
    any_of,
    as_text,
    capitalised,
    localized,
    paragraph,
    render,
    spans,
    translated,
)
from support import pseudo

MOON, RAIN_MAN = find_card("moon"), find_card("rain-man")
TOOK = {"en": "{who} took {cards}.", "ja": "{who}が{cards}を取りました。"}


def korean(template, word):
    return render(msg({"en": "{word}", "ko": template}, word=word), "ko")


def test_a_message_is_its_english_and_can_be_given_in_another_language():
    said = msg(TOOK, who="Aki", cards=[MOON, RAIN_MAN])
    assert said == "Aki took moon and rain-man."
    assert render(said, "ja") == "Akiが芒に月と柳に小野道風を取りました。"


def test_a_message_survives_pickling_and_copying():
    said = msg(TOOK, who="Aki", cards=koikoi.CardSet([MOON]))
    for twin in (pickle.loads(pickle.dumps(said)), copy.deepcopy(said)):
        assert (twin, render(twin, "ja")) == (said, "Akiが芒に月を取りました。")


def test_the_librarys_texts_can_be_stored_like_any_string():
    variant = koikoi.load_variant("standard")
    [problem] = koikoi.validate({"extends": "standard", "hand_sise": 7})
    texts = [variant.name, variant.yaku["chaff"].name, problem.message]
    assert json.loads(json.dumps(texts)) == texts
    assert yaml.safe_load(yaml.safe_dump(texts)) == yaml.safe_load(yaml.dump(texts)) == texts


@pytest.mark.parametrize(
    "name", ["{cards}", "{0.__class__}", "}{", "<b>", "김을(를)", "moon", "%s"]
)
def test_a_users_text_stays_as_it_is(name):
    for lang in ("en", "ja", "ko"):
        said = msg({"en": "{Who}!", "ja": "{Who}!", "ko": "{Who}!"}, who=name)
        assert spans(said, lang) == [{"text": f"{name}!"}]


def test_a_card_is_a_span_of_its_own():
    assert spans(msg(TOOK, who="moon", cards=[RAIN_MAN]), "en") == [
        {"text": "moon took "},
        {"text": "rain man", "card": "rain-man"},
        {"text": "."},
    ]


@pytest.mark.parametrize(
    ("n", "english"), [(1, "1 point"), (-1, "-1 point"), (0, "0 points"), (1.5, "1.5 points")]
)
def test_plurals(n, english):
    assert msg("{n} point", "{n} points", n=n) == english


def test_only_our_own_words_are_capitalised():
    assert capitalised(all_of([RAIN_MAN, "ben"])) == "Rain-man and ben"
    assert capitalised(all_of(["ben", RAIN_MAN])) == "ben and rain-man"


@pytest.mark.parametrize(
    ("lang", "two", "three", "either", "sentences"),
    [
        ("en", "A and B", "A, B and C", "A or B", "A B"),
        ("ja", "AとB", "A、B、C", "AまたはB", "AB"),
        ("ko", "A와 B", "A, B, C", "A 또는 B", "A B"),
        ("zh", "A和B", "A、B和C", "A或B", "AB"),
    ],
)
def test_lists_and_paragraphs(lang, two, three, either, sentences):
    texts = all_of("AB"), all_of("ABC"), any_of("AB"), paragraph("A", "", "B")
    assert localized(texts, lang) == (two, three, either, sentences)


@pytest.mark.parametrize(
    ("word", "particles"),
    [
        *[
            (word, "이 을 은 과 으로")
            for word in ("비광", "0", "3", "6", "10", "Ben", "Kim", "けん")
        ],
        *[(word, "가 를 는 와 로") for word in ("쌍피", "2", "4", "5", "9", "Aki", "Chris", "50%")],
        *[(word, "이 을 은 과 으로") for word in ("'비광'", "광(2)", "３", "Jack", "Jane")],
        *[(word, "이 을 은 과 로") for word in ("술", "1", "7", "8", "Bill", "Maple")],
    ],
)
def test_a_korean_particle_follows_the_last_sound(word, particles):
    template = "{word}이(가) {word}을(를) {word}은(는) {word}과(와) {word}으로(로)"
    assert korean(template, word) == " ".join(word + particle for particle in particles.split())


def test_a_korean_particle_follows_a_card_and_a_list():
    assert korean("{word}을(를)", [RAIN_MAN, find_card("lightning")]) == "비광과 비쌍피를"


@pytest.mark.parametrize("word", ["", "🙂", "山田", "Ωμέγα", "(", "مريم"])
def test_both_forms_of_a_particle_are_never_printed(word):
    assert korean("{word}을(를)", word) in (word + "을", word + "를")


def test_a_reader_with_no_entry_gets_english_or_else_the_first():
    assert render(translated({"ko": "고도리", "en": "Five Birds"}), "ja") == "Five Birds"
    assert render(translated({"ko": "고도리", "zh-Hans": "五鸟"}), "ja") == "고도리"
    assert render(translated({"ko": "고도리", "zh-Hans": "五鸟"}), "zh") == "五鸟"


def test_a_whole_document_is_rendered_and_left_unchanged():
    @dataclass(frozen=True)
    class Line:
        text: str
        card: object

    document = {"lines": (Line(as_text(MOON), MOON),), "log": [AsSpans(as_text(MOON))], "n": 1}
    assert localized(document, "zh") == {
        "lines": (Line("芒上月", MOON),),
        "log": [[{"text": "芒上月", "card": "moon"}]],
        "n": 1,
    }
    assert document["lines"][0].text == "moon"


def test_an_exception_is_english_and_has_a_message():
    with pytest.raises(koikoi.NotationError) as caught:
        find_card("crain")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "'crain' is not a card. Did you mean 'crane'?"
    assert "송학 광" in render(as_text(error), "ko")


def test_the_pseudo_language_shows_english_that_was_glued_in():
    assert pseudo.unmarked(render(msg("Did you mean {name}?", name=MOON), pseudo.PSEUDO)) == []
    glued = msg("Did you mean {name}?", name=f"the {as_text(MOON)}")
    assert pseudo.unmarked(render(glued, pseudo.PSEUDO)) == ["the", "moon"]


def test_the_tests_refuse_source_that_splits_a_message():
    with pytest.raises(AssertionError, match="is applied to the message"):
        exec(compile("said.split()", koikoi.__file__, "exec"), {"said": msg("Did you mean it?")})


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "ko_KR.eucKR"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, "zh"),
        ({"LANGUAGE": "en_GB:ja"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_locales_language(variables, lang, monkeypatch):
    monkeypatch.setattr("os.environ", variables)
    assert languages.locale_language() == lang
