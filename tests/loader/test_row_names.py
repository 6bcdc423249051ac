"""Rows can be typed by their names, in any language, and only ids come out of the loader."""

import io
import subprocess
import sys

import pytest

from koikoi import NotationError, VariantError, load_variant, validate
from koikoi.loader.layers.sources import bundled_names
from koikoi.rules.rows import title_of
from koikoi.rules.texts import name_in
from koikoi.rules.variant import rulebook
from koikoi.util.messages import render

TABLES = ("yaku", "modifiers", "deal_checks")
TWINS = """
yaku:
  left: {name: 鳥, needs: [crane], points: 1}
  right: {japanese: 鳥, needs: [geese], points: 1}
"""


def file(text, parent="standard"):
    return io.StringIO(f"extends: {parent}\n{text}")


def built(text, parent="standard", **more):
    return load_variant(file(text, parent), **more).to_document()


def error_in(text, **more):
    with pytest.raises(VariantError) as caught:
        built(text, **more)
    [found] = caught.value.diagnostics
    return found


def printed_names(row):
    names = {render(title_of(row), lang) for lang in ("en", "ja", "ko", "zh")}
    return names | ({row.japanese} - {""})


@pytest.mark.parametrize("name", bundled_names())
def test_every_bundled_row_goes_by_every_name_that_is_printed(name):
    is_mod = bundled_names()[name].parent.name == "mods"
    base = {"extends": "standard", "mods": [name]} if is_mod else {"extends": name}
    variant = load_variant(base)
    rows = [(table, row) for table in TABLES for row in getattr(variant, table).values()]
    for n in range(max(len(printed_names(row)) for _, row in rows)):
        entries = {table: {} for table, _ in rows}
        for table, row in rows:
            names = sorted(printed_names(row))
            entries[table][names[n % len(names)]] = {"description": row.id}
        changed = load_variant(base | entries)
        for table, row in rows:
            assert getattr(changed, table)[row.id].description == row.id
    for row in variant.yaku.values():
        assert {rulebook(variant).yaku_names.find(one) for one in printed_names(row)} == {row.id}


@pytest.mark.parametrize(
    ("parent", "table", "row", "nicknames"),
    [
        ("standard", "yaku", "five-brights", ["5광"]),
        ("standard", "yaku", "four-brights", ["4광"]),
        ("standard", "yaku", "three-brights", ["3광", "３광"]),
        ("standard", "yaku", "rainy-four-brights", ["雨入り四光"]),
        ("standard", "yaku", "boar-deer-butterflies", ["저록접"]),
        ("standard", "yaku", "poetry-ribbons", ["赤タン"]),
        ("standard", "yaku", "blue-ribbons", ["青タン"]),
        ("standard", "yaku", "flower-viewing", ["花見酒"]),
        ("standard", "yaku", "moon-viewing", ["月見酒"]),
        ("go-stop", "yaku", "wet-three-brights", ["비 3광", "비3광"]),
        ("go-stop", "yaku", "poetry-ribbons", ["ホンダン"]),
        ("go-stop", "yaku", "blue-ribbons", ["チョンダン"]),
        ("go-stop", "yaku", "grass-ribbons", ["草"]),
        ("go-stop", "yaku", "five-birds", ["五鳥", "ゴドリ"]),
        ("go-stop", "modifiers", "seven-animals", ["モンタ", "멍텅구리"]),
    ],
)
def test_rows_go_by_their_nicknames(parent, table, row, nicknames):
    for name in nicknames:
        changed = built(f"{table}: {{{name}: {{description: Mine}}}}", parent)
        assert changed[table][row]["description"] == "Mine"


@pytest.mark.parametrize(
    "text",
    [
        "yaku: {NAME: {points: 6}}",
        "yaku: {NAME: off}",
        "yaku: {mine: {needs: [crane], points: 9, replaces: [NAME]}}",
        "yaku: {mine: {needs: [crane], points: 9, replaces: NAME}}",
        "yaku: {four-brights: {replaces: {NAME: off}}}",
        "modifiers: {m: {name: M, add: 'yaku(\"NAME\")', when: {a: 'YAKU( \"NAME\" ) > 0'}}}",
        "may_call: yaku('NAME') == 0",
        "may_call: {formula: yaku('NAME') == 0, description: Not with it}",
    ],
)
def test_a_name_builds_the_same_document_as_the_id(text):
    assert built(text.replace("NAME", "삼광")) == built(text.replace("NAME", "three-brights"))


def test_set_takes_a_name():
    variant = load_variant(overrides=["yaku.五光.points=15", "yaku.花見酒=off"])
    assert variant.yaku["five-brights"].points == 15
    assert "flower-viewing" not in variant.yaku


def test_a_row_that_is_off_is_restored_by_its_name():
    assert "moon-viewing" in load_variant(mods=["no-viewing"], overrides=["yaku.月見酒=on"]).yaku


def test_a_rule_may_name_a_row_of_its_own_file():
    rules = built("""
yaku:
  big: {needs: [crane, geese], points: 3, replaces: [oiseau]}
  small: {name: {en: Bird, fr: Oiseau}, needs: [crane], points: 1}
""")
    assert rules["yaku"]["big"]["replaces"] == ["small"]


def test_renaming_a_row_does_not_break_the_rules_below_that_name_it():
    rules = built("may_call: yaku('삼광') == 0", overrides=["yaku.삼광.name=Trio"])
    assert rules["may_call"] == "yaku('three-brights') == 0"


def test_a_row_that_is_on_wins_its_name_from_one_that_is_off():
    text = "yaku: {五光: off, mine: {name: 五光, needs: [crane], points: 1}}"
    rules = built(text, overrides=["yaku.五光.points=2"])
    assert (rules["yaku"]["five-brights"], rules["yaku"]["mine"]["points"]) == (False, 2)


def test_a_whole_row_is_new_and_its_id_wins_over_the_name_of_another():
    text = "yaku:\n  五光: {needs: [crane, moon], points: 3}"
    variant = load_variant(file(text), overrides=["yaku.五光.points=4"])
    assert (variant.yaku["五光"].points, variant.yaku["five-brights"].points) == (4, 10)
    assert load_variant(variant.to_document()).to_document() == variant.to_document()
    [warning] = validate(file(text))
    assert (warning.code, warning.line) == ("twin-yaku", 3)
    assert "five-brights" in warning.hint


def test_an_ambiguous_name_is_an_error_at_the_name():
    as_key = error_in(TWINS, overrides=["yaku.鳥=off"])
    in_formula = error_in(TWINS + "may_call: yaku('鳥') == 0")
    assert as_key.message == in_formula.message == "'鳥' could mean left or right"
    assert (as_key.file, as_key.column) == ("--set", 6)
    assert (in_formula.line, in_formula.column) == (6, 17)


@pytest.mark.parametrize(
    "keys", [("三光", "삼광"), ("three-brights", "三光"), ("3광", "three-brights")]
)
def test_one_row_under_two_names_is_an_error(keys):
    found = error_in("yaku:\n  {}: off\n  {}: {{points: 6}}".format(*keys))
    assert (found.code, found.line, found.column) == ("duplicate-key", 4, 3)


def test_hints_name_rows_in_the_readers_language():
    near = error_in("yaku: {月見で一盃: off}").hint
    assert near == "Did you mean 'moon-viewing'?"
    assert "月見で一杯" in render(near, "ja")
    assert "달맞이술" in render(near, "ko")
    far = error_in("yaku: {chaff: {replaces: [なにか]}}").hint
    assert "three-brights" in far
    assert "삼광" in render(far, "ko")


def test_an_example_takes_names():
    example = "examples: [{captured: [crane, curtain, moon], yaku: %s}]"
    assert not validate(file(example % "{三光: 5}"))
    assert [one.code for one in validate(file(example % "{三光: 6}"))] == ["example-failed"]
    assert [one.code for one in validate(file(example % "{三光: 5, 삼광: 5}"))] == ["duplicate-key"]


def test_a_plugin_may_use_names(tmp_path):
    (tmp_path / "named.py").write_text(
        """
from koikoi import Modifier, Yaku, hookimpl

@hookimpl
def koikoi_yaku():
    name = {"en": "Crane", "ko": "학"}
    return [Yaku("tsuru", name=name, needs=["crane"], points=1, replaces=["カス"])]

@hookimpl
def koikoi_modifiers():
    return [Modifier("again", add=lambda p: p.yaku("삼광") + p.yaku("花見酒"))]
""",
        "utf-8",
    )
    text = "plugins: {named: on}\ndoubling_threshold: off\nyaku: {학: {points: 2}, 花見酒: off}"
    variant = load_variant(file(text), plugin_path=[tmp_path])
    assert variant.yaku["tsuru"].replaces == ("chaff",)
    assert variant.score(["crane", "curtain", "moon"]).score == 5 + 2 + 5


def test_a_counter_goes_by_its_name():
    counters = rulebook(load_variant(mods=["sweep-bonus"])).counters
    sweeps = counters.row("sweeps")
    assert counters.row(render(sweeps.name, "ko")) is sweeps
    with pytest.raises(NotationError, match="there is no counter"):
        counters.row("없는 것")


def test_an_english_file_reads_no_catalogue():
    script = """
from koikoi import load_variant
from koikoi.util.languages import catalogue
catalogue("en")
rules = {"extends": "go-stop", "mods": ["no-viewing"], "may_call": "yaku('five-birds') == 0"}
load_variant(load_variant(rules, overrides=["yaku.five-birds.points=6"]).to_document())
assert catalogue.cache_info().currsize == 1
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_saved_rules_keep_their_name_in_each_language_under_a_mod():
    saved = load_variant("go-stop", mods=["half-year"]).to_document()
    assert saved["name"] == load_variant("go-stop").name
    assert render(name_in(saved), "ko") == render(load_variant(saved).name, "ko") == "고스톱"
