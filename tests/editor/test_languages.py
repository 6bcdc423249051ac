"""The controls in each reader's language, and texts that are written in several."""

import json

import pytest

import koikoi
from koikoi.editor.changes import changed
from koikoi.editor.composite_edits import with_yaku
from koikoi.editor.controls.panel import panel, walk
from koikoi.editor.controls.problems import with_labels
from koikoi.editor.rewrite import EditError
from koikoi.editor.translations import with_language, without_language
from koikoi.loader.schema.validation import schema_text
from koikoi.rules.texts import texts_in
from koikoi.util.messages import code, msg, render
from support import PLUGINS
from support.drafts import controls, draft
from support.pseudo import PSEUDO, tool, unmarked

START = "extends: standard\n"
ONE_OF_EACH = f"""{START}
notes: [あ]
players: 4
modifiers: {{税: {{name: 税, add: 1, when: {{親: is_dealer}}}}}}
card_values: {{bright: 20, moon: 30}}
yaku: {{月: {{months: [4], points: 1}}}}
examples:
  - {{hands: [[moon]], piles: [[crane]], moves: [a], payments: [1], yaku: {{chaff: 1}}}}
  - {{dealt_hands: [[moon]], callers: [0]}}
"""
BY_LANGUAGE = f"""{START}name:
  ja: 祖母の家  # 昭和から
  # 할머니가 쓰심
  ko: 할머니 집
"""


def texts_of(text):
    sections = panel(draft(text), [koikoi.load_variant("standard")])
    yield from (section.title for section in sections)
    for control in walk(one for section in sections for one in section.controls):
        yield from (control.label, control.help, control.adding)
        for choice in (*control.choices, *control.languages):
            yield from (choice.label, choice.help)


def built(made, write):
    return koikoi.load_variant(write("made.yaml", made.text))


def test_no_control_has_english_that_a_catalogue_lacks():
    every_plugin = f"plugins: {json.dumps(dict.fromkeys(PLUGINS, True))}\n"
    shown = {render(text, PSEUDO) for text in texts_of(ONE_OF_EACH + every_plugin)}
    assert [text for text in shown if unmarked(text)] == []


def test_translators_are_given_only_the_schemas_texts_that_are_shown():
    given = {text for _, [text], _ in tool()["from_schema"](schema_text("variant"), None)}
    shown = list(texts_of(ONE_OF_EACH))
    inner = [part for text in shown for part in getattr(text, "arguments", {}).values()]
    inner += [part for text in shown for part in getattr(text, "parts", ())]
    seen = {text for context, text in texts_in(shown + inner) if context == "schema"}
    definitions = json.loads(schema_text("variant"))["definitions"]
    required = [("clause", "count"), ("clause", "of"), ("example", "captured")]
    in_hints = {definitions[form]["properties"][key]["description"] for form, key in required}
    assert given == seen | in_hints


@pytest.mark.parametrize(
    ("lang", "yaku", "card", "kind", "joker"),
    [
        ("ja", "五光", "芒に月", "光", "ボーナス札"),
        ("ko", "오광", "공산 광", "광", "보너스"),
        ("zh", "五光", "芒上月", "光", "奖励牌"),
    ],
)
def test_yaku_cards_and_kinds_have_the_readers_names(lang, yaku, card, kind, joker):
    every = controls(draft(START))
    assert render(every["yaku", "five-brights"].label, lang) == yaku
    assert render(every["yaku", "five-brights", "name"].value, lang) == yaku
    assert render(every["cards", "moon"].label, lang) == card
    assert render(every["cards", "moon", "bright"].label, lang) == kind
    assert joker in render(every["jokers",].choices[0].label, lang)
    assert [type(choice.value) for choice in every["eleventh_month",].choices] == [str, str]


def test_a_plugins_option_is_labelled_in_the_languages_that_its_author_gave(plugin):
    plugin("""
        from koikoi.util.messages import translated

        @hookimpl
        def koikoi_options_schema():
            title = translated({"en": "Fine", "ko": "벌점"})
            return {"properties": {
                "fine": {"type": "integer", "title": title, "description": "What it costs."},
                "short": {"type": "integer", "description": "Points"},
                "pace": {"enum": ["a", "b"], "x-choices": {"a": {"en": "Slow", "ko": "느림"}}},
                "odd": {"enum": ["a"], "x-choices": 1, "x-label": [], "x-add": 2},
            }}
    """)
    options = controls(draft(f"{START}plugins: {{house: on}}\n", ["plugins"]))["plugins", "house"]
    shown = [(render(one.label, "ko"), render(one.help, "ko")) for one in options.children]
    assert shown == [("벌점", "What it costs."), ("Points", ""), ("Pace", ""), ("Odd", "")]
    assert [render(one.label, "ko") for one in options.children[2].choices] == ["느림", "B"]


def test_a_problem_names_the_control_in_the_place_of_its_key():
    sections = panel(draft(START), [koikoi.load_variant("standard")])
    wording = {"en": "Lower {key}, or set {other}.", "ko": "{key}을(를) 줄이거나 {other}"}
    said = msg(wording, key=code("doubling_threshold"), other=code("teams: off"))
    shown = with_labels(said, ["hand-size"], sections)
    assert shown == "Lower “Points that pay double”, or set “Two teams: off”."
    assert render(shown, "ko").startswith("“2배가 되는 점수”를 줄이거나")


def test_one_language_is_changed_and_the_others_and_the_comments_stay():
    before = draft(BY_LANGUAGE)
    name = controls(before)["name",]
    assert [(box.label, box.value) for box in name.children] == [
        ("日本語", "祖母の家"),
        ("한국어", "할머니 집"),
    ]
    assert {"ja", "ko"}.isdisjoint(choice.value for choice in name.languages)
    assert changed(before, ("name", "ja"), "実家").text == BY_LANGUAGE.replace("祖母の家", "実家")
    more = with_language(before, ("name",), "zh", "奶奶家", "en")
    assert more.text == f"{BY_LANGUAGE}  zh: 奶奶家\n"
    assert without_language(more, ("name", "zh")).text == BY_LANGUAGE
    plain = without_language(before, ("name", "ko"))
    assert plain.own["name"] == "祖母の家"
    assert "昭和から" in plain.text
    assert "할머니가 쓰심" in plain.text


@pytest.mark.parametrize(
    "route",
    [("name",), ("call",), ("notes", 1), ("may_call", "description"), ("yaku", "chaff", "name")],
)
def test_any_plain_text_takes_a_second_language_and_is_plain_again_without_it(route):
    plain = changed(draft(f"{START}notes: [a, b]\n"), route, "もう一丁")
    assert controls(plain)[route].kind == "text"
    both = with_language(plain, route, "ko", "한 번 더", "ja")
    boxes = {box.route[-1]: box.value for box in controls(both)[route].children}
    assert {"ja": "もう一丁", "ko": "한 번 더"}.items() <= boxes.items()
    assert both.errors == []
    for lang in boxes.keys() - {"ja"}:
        both = without_language(both, (*route, lang))
    assert both.own == plain.own
    with pytest.raises(EditError, match="different languages"):
        with_language(plain, route, "ja", "再び", "ja")


def test_a_bundled_name_keeps_its_other_languages_when_one_is_given(write):
    made = with_language(draft(START), ("yaku", "five-brights", "name"), "ko", "5광", "ja")
    name = built(made, write).yaku["five-brights"].name
    assert [render(name, lang) for lang in ("en", "ja", "ko")] == ["Five Brights", "五光", "5광"]


def test_an_inherited_language_is_switched_off_and_the_others_stay_inherited(write):
    write("nana.yaml", f"{START}call: {{en: more, ja: もっと, ko: 더}}\n")
    made = without_language(draft("extends: nana.yaml\n"), ("call", "ko"))
    assert made.own["call"] == {"ko": False}
    assert [render(built(made, write).call, lang) for lang in ("ja", "ko")] == ["もっと", "more"]


@pytest.mark.parametrize(
    "name",
    ["月見　一杯！", "고도리 2", "猪・鹿、蝶：改", "ｶｽ", "「雨」", "１", "オフ", "ー"],
)
def test_a_yaku_named_in_any_script_gets_a_valid_id(name, write):
    made = with_yaku(with_yaku(draft(START), name, ["moon"], 3), name, ["crane"], 4)
    variant = built(made, write)
    assert variant.score(["moon", "crane"]).score == 14  # 7 points pay double
    assert [row.name for row in variant.yaku.values()][-2:] == [name, name]


def test_a_yaku_with_no_name_is_named_for_every_reader(write):
    made = with_yaku(draft(START), "", ["crane", "moon"], 3)
    made = with_yaku(made, "", ["warbler", "cuckoo", "geese"], 5)
    yaku = built(made, write).yaku
    assert yaku["crane-moon"].name == "Crane-Moon"
    assert render(yaku["crane-moon"].name, "ja") == "松に鶴・芒に月"
    assert made.own["yaku"]["five-birds"]["name"] == "Five Birds"
    assert render(yaku["five-birds"].name, "ko") == "고도리"
