"""Names and descriptions that a variant or a plugin gives by language."""

import io
import json
import pickle

import pytest
import yaml

import koikoi
from koikoi.loader.layers.sources import Origin, bundled
from koikoi.loader.listing import listed
from koikoi.loader.writer import to_yaml
from koikoi.util.messages import msg, render
from support.pseudo import PSEUDO, unmarked

RULES = """\
extends: standard
name: {en: Grandma's, ko: 할머니 규칙}
description: {ja: おばあちゃんのルール, fr: Les règles de mamie}
game: {ko: 화투 놀이}
call: {en: Again, zh: 再来}
notes:
  - {en: The loser makes tea., ja: 負けた人がお茶をいれます。}
  - No phones.
stop_minimum: {formula: 3, description: {en: Three or more, ko: 3점부터}}
yaku:
  birds:
    name: {en: Five Birds, ko: 고도리, no: Fem fugler}
    description: {en: Three birds, zh: 三只鸟}
    needs: [warbler, cuckoo, geese]
    points: 5
modifiers:
  tip: {name: {en: Tip, ja: ご祝儀}, add: 1}
deal_checks:
  moon: {name: {en: Moon, ko: 달}, in: field, needs: [moon], then: redeal}
"""
PLUGIN = """
import koikoi
from koikoi.effects import Counter
from koikoi.util.messages import msg

@koikoi.hookimpl
def koikoi_yaku():
    return [
        koikoi.Yaku("moon", name={"en": "Moon", "JA": "月"}, needs=["moon"], points=1),
        koikoi.Yaku("deer", name=msg({"en": "Deer", "ja": "鹿"}), needs=["deer"], points=1),
    ]

@koikoi.hookimpl
def koikoi_counters():
    return [Counter("cups", name={"en": "Cups", "kr": "잔"}, description=msg("error"))]
"""


def load(text, **options):
    return koikoi.load_variant(io.StringIO(text), **options)


def read(text, *languages):
    return [render(text, lang) for lang in languages]


def reloads(variant):
    """The same rules, by each way that they are stored or sent."""
    document = variant.to_document()
    yield load(to_yaml(document))
    yield koikoi.load_variant(yaml.safe_load(yaml.safe_dump(document, sort_keys=False)))
    yield pickle.loads(pickle.dumps(variant))


def test_every_text_keeps_its_languages_however_it_is_stored(tmp_path):
    first = load(RULES)
    koikoi.Match(first, seed=1).record().save(tmp_path / "game.json")
    for variant in (first, koikoi.load_record(tmp_path / "game.json").variant, *reloads(first)):
        assert variant == first
        assert read(variant.name, "en", "ko", "ja") == ["Grandma's", "할머니 규칙", "Grandma's"]
        assert read(variant.description, "en", "ko") == ["おばあちゃんのルール"] * 2
        assert read(variant.game, "en", "ko") == ["Koi-Koi", "화투 놀이"]
        assert read(variant.call, "en", "zh") == ["Again", "再来"]
        assert [render(n, "ja") for n in variant.notes] == [
            "負けた人がお茶をいれます。",
            "No phones.",
        ]
        assert render(variant.descriptions["stop_minimum"], "ko") == "3점부터"
        assert render(variant.yaku["birds"].name, "ko") == "고도리"
        assert render(variant.yaku["birds"].description, "zh") == "三只鸟"
        assert render(variant.modifiers["tip"].name, "ja") == "ご祝儀"
        assert render(variant.deal_checks["moon"].name, "ko") == "달"
        assert variant.to_document()["yaku"]["birds"]["name"]["no"] == "Fem fugler"


def test_variants_that_differ_in_one_language_are_not_equal():
    assert load(RULES) != load(RULES.replace("고도리", "오조"))


@pytest.mark.parametrize(
    ("key", "lang"),
    [
        *[(key, "zh") for key in ("zh-Hans", "zh_CN", "zh-Hans-CN", "cn", "中文")],
        *[(key, "ja") for key in ("JA", "jp", "Japanese", "ｊａ", "日本語")],
        *[(key, "ko") for key in ("ko-KR", "kr", "korean", "한국어")],
        ("FR", "fr"),
        ("haw", "haw"),
    ],
)
def test_a_language_is_read_as_it_was_meant(key, lang):
    variant = load(f"extends: standard\nname: {{en: 007, {key}: 88}}")
    assert variant.to_document()["name"] == {"en": "007", lang: "88"}


@pytest.mark.parametrize(
    ("lines", "code", "column", "advice"),
    [
        ("name: {}", "no-value", 7, "{en: Five Birds"),
        ("name: {ja: a, jp: b}", "duplicate-key", 15, "Keep one"),
        ("name: {ja: a, ja: b}", "duplicate-key", 15, "Keep one"),
        ("name: [{en: a}, {ko: b}]", "bad-value", 1, "{en: Five Birds"),
        ("yaku: {chaff: {name: a, ko: b}}", "unknown-key", 25, "name: {en: Five Birds"),
        ("name: {french: a}", "unknown-key", 8, "{en: Five Birds"),
        ("name: {en: Win big, too}", "unknown-key", 21, "comma"),
        ("name: {ko: [a]}", "bad-value", 8, "'quotes'"),
        ("name: {ko:고도리}", "syntax", 10, "ko: 고도리"),
        ("notes:\n- Tip: be nice", "unknown-key", 3, "'quotes'"),
        ("name:\n  en: a\n  par: 3", "unknown-key", 3, "top level"),
    ],
)
def test_a_mistake_is_located(lines, code, column, advice):
    with pytest.raises(koikoi.VariantError) as raised:
        load(f"extends: standard\n{lines}")
    [found] = raised.value.diagnostics
    assert (found.code, found.line, found.column) == (code, 2 + lines.count("\n"), column)
    assert advice in found.hint


@pytest.mark.parametrize(
    "lines",
    ["name: {ja: 五鳥、ko：고도리}", "name:\n  ja：五鳥\n  ko：고도리", "notes:\n- ko:조용히"],
)
def test_a_language_that_is_read_as_part_of_the_text_is_warned_of(lines):
    [found] = load(f"extends: standard\n{lines}").warnings
    assert found.code == "misread-text"


def test_a_bare_mapping_is_one_note_and_a_repeated_note_gains_languages():
    parent = load("extends: standard\nnotes: {en: Tea., ja: お茶。}")
    [note] = koikoi.load_variant(parent, overrides={"notes": {"en": "Tea.", "ko": "차."}}).notes
    assert read(note, "en", "ja", "ko") == ["Tea.", "お茶。", "차."]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("name.ja=五鳥", ["Five Birds", "五鳥", "고도리"]),
        ("name.ko=off", ["Five Birds"] * 3),
        ("name=Birds", ["Birds"] * 3),
    ],
)
def test_a_mapping_changes_its_own_languages_and_plain_text_replaces_all(setting, expected):
    variant = load(RULES, overrides=[f"yaku.birds.{setting}"])
    assert read(variant.yaku["birds"].name, "en", "ja", "ko") == expected


def test_a_bundled_text_stays_translated_beside_an_added_language():
    first = koikoi.load_variant(overrides=["yaku.five-brights.name.ko=다섯 광", "name.ko=우리"])
    for variant in (first, *reloads(first)):
        name = variant.yaku["five-brights"].name
        assert read(name, "en", "ko") == ["Five Brights", "다섯 광"]
        assert read(variant.name, "en", "ko") == ["standard", "우리"]
        assert not unmarked(render(name, PSEUDO) + render(variant.name, PSEUDO))


def test_a_changed_rule_keeps_no_language_of_its_old_description():
    changes = {"needs": ["geese"], "description": {"en": "One bird"}}
    variant = load(RULES, overrides={"yaku.birds": changes})
    assert render(variant.yaku["birds"].description, "zh") == "One bird"


def test_a_message_in_a_document_is_stored_as_plain_data():
    variant = koikoi.load_variant(overrides={"name": msg({"en": "Ours", "ko": "우리"})})
    assert (
        yaml.safe_dump(variant.to_document()["name"], allow_unicode=True) == "en: Ours\nko: 우리\n"
    )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ([], ["{en}", "{ja}", "{en}"]),
        (["name.ko=새"], ["{en}", "{ja}", "새"]),
        (["name=Own", "name.ko=새"], ["Own", "Own", "새"]),
        (["name=off", "name.ko=새"], ["새"] * 3),
    ],
)
@pytest.mark.parametrize(("row", "en", "ja"), [("moon", "Moon", "月"), ("deer", "Deer", "鹿")])
def test_a_plugin_gives_texts_by_language(tmp_path, settings, expected, row, en, ja):
    (tmp_path / "sky.py").write_text(PLUGIN, encoding="utf-8")
    overrides = ["plugins.sky=on", *(f"yaku.{row}.{one}" for one in settings)]
    first = koikoi.load_variant(overrides=overrides, plugin_path=[tmp_path])
    document = json.loads(json.dumps(yaml.safe_load(yaml.safe_dump(first.to_document()))))
    for variant in (first, koikoi.load_variant(document, plugin_path=[tmp_path])):
        assert variant == first
        names = read(variant.yaku[row].name, "en", "ja", "ko")
        assert names == [one.format(en=en, ja=ja) for one in expected]
        assert read(variant.counters["cups"].title, "en", "ko") == ["Cups", "잔"]
        assert not unmarked(render(variant.counters["cups"].description, PSEUDO))


def test_lists_keep_the_languages():
    own = listed("own", Origin("own", content=RULES.encode()))
    assert read(own.name, "en", "ko") == ["Grandma's", "할머니 규칙"]
    assert read(own.game, "en", "ko") == ["Koi-Koi", "화투 놀이"]
    path = bundled()["matgo"]
    matgo = listed("matgo", Origin(str(path), path))
    assert (matgo.name, matgo.game) == ("matgo", "Matgo")
    for text in (matgo.name, matgo.description, matgo.game):
        assert not unmarked(render(text, PSEUDO))


def test_a_mod_that_only_adds_a_language_is_not_called_idle(tmp_path):
    (tmp_path / "mod.yaml").write_text("yaku: {chaff: {name: {ko: 껍데기}}}", encoding="utf-8")
    (tmp_path / "own.yaml").write_text("extends: standard\nmods: [mod.yaml]", encoding="utf-8")
    assert not koikoi.validate(tmp_path / "own.yaml")
