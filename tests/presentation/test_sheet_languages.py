"""A rule sheet and `diff`, in each reader's language."""

import html
import io
import re

import pytest
from rich.cells import cell_len

import koikoi
from koikoi.lint.diff import differences
from koikoi.loader.loading import load
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.presentation.sheets.formats import sheet_html, sheet_lines, sheet_markdown
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.messages import render
from support import GAMES, MODS, RULE_SETS, run, standard
from support.pseudo import PSEUDO, unmarked


def words_on(page):
    visible = re.sub(r"<style>.*?</style>|<!--.*?-->|<[^>]*>", " ", page, flags=re.DOTALL)
    return html.unescape(visible)


def markdown(variant, lang):
    return sheet_markdown(rule_sheet(variant), lang)


@pytest.mark.parametrize("name", RULE_SETS + GAMES + MODS)
def test_a_bundled_sheet_and_its_diff_are_wholly_translated(name):
    loaded, usual = load(name), standard()
    sheet, variant = rule_sheet(loaded.variant, loaded.parent), loaded.variant
    changes = [
        change_in_words(change, *pair)
        for pair in ((usual, variant), (variant, usual))
        for change in differences(*pair)
    ]
    told = [sheet_markdown(sheet, PSEUDO), words_on(sheet_html(sheet, PSEUDO))]
    told += [line.plain for line in sheet_lines(sheet, Screen(io.StringIO(), PSEUDO))]
    told += [render(change, PSEUDO) for change in changes]
    assert unmarked("\n".join(told)) == []


@pytest.mark.parametrize(
    "command",
    ["show matgo", "show matgo --origins", "diff go-stop matgo", "diff standard standard"],
)
def test_the_commands_follow_the_language(command):
    result = run(*command.split(), "--lang", PSEUDO)
    assert (result.exit_code, unmarked(result.stdout)) == (0, [])


@pytest.mark.parametrize("file", ["rules.txt", "rules.md", "rules.html"])
def test_a_file_is_written_in_the_language(file, tmp_path):
    run("show", "standard", "--lang", "ko", "--output", file)
    assert "비광을 뺀 광 3장." in (tmp_path / file).read_text("utf-8")


@pytest.mark.parametrize(
    ("lang", "row"),
    [
        ("en", "| Three Brights 三光 | 5 | 3 brights, not counting the rain man. |"),
        ("ja", "| 三光 | 5点 | 柳に小野道風を除く光3枚。 |"),
        ("ko", "| 삼광 三光 | 5점 | 비광을 뺀 광 3장. |"),
        ("zh", "| 三光 | 5分 | 3张光牌（不含柳间小野道风）。 |"),
    ],
)
def test_a_yaku_has_its_second_name_only_where_that_differs(lang, row):
    assert row in markdown(standard(), lang)


@pytest.mark.parametrize(
    ("second", "marked"),
    [("고도리", ' lang="ko"'), ("カス", ' lang="ja"'), ("五鸟", ""), ("Ours", "")],
)
def test_a_second_name_is_marked_only_with_a_language_that_its_script_proves(second, marked):
    page = sheet_html(rule_sheet(standard(yaku={"chaff": {"japanese": second}})), "zh")
    assert '<html lang="zh-Hans">' in page
    assert f'<span class="second"{marked}>{second}</span>' in page


@pytest.mark.parametrize(
    ("name", "lang", "last_two", "warning"),
    [
        ("standard", "en", ["11 Willow November", "12 Paulownia December"], None),
        ("standard", "ja", ["柳 11月", "桐 12月"], None),
        ("standard", "ko", ["오동 11월", "비 12월"], "비를 11월, 오동을 12월로"),
        ("min-hwatu", "ja", ["桐 11月", "柳 12月"], "柳を11月、桐を12月"),
        ("min-hwatu", "en", ["11 Paulownia November", "12 Willow December"], "as month 11"),
    ],
)
def test_the_deck_is_in_the_readers_order_and_the_cut_in_the_rules(name, lang, last_two, warning):
    page = sheet_html(rule_sheet(koikoi.load_variant(name)), lang)
    headings = [" ".join(words_on(h).split()) for h in re.findall("<h3>.*?</h3>", page)]
    assert headings[-2:] == last_two
    rules = page.partition('<section class="deck">')[0]
    assert warning in rules if warning else not re.search("month 11|11月", rules)


@pytest.mark.parametrize(
    "keys",
    [
        {"mods": ["month-cards"]},
        {"may_call": {"formula": "month < 12", "description": "Not at the year's end."}},
        {"modifiers": {"m": {"name": "Season", "add": 'captured("round-month")'}}},
    ],
)
def test_the_rounds_month_is_explained_wherever_a_rule_reads_it(keys):
    variant, usual = standard(first_dealer="random", **keys), standard(first_dealer="random")
    assert "January in round 1" in markdown(variant, "en")
    assert "비를 11월" in markdown(variant, "ko")
    assert "January" not in markdown(usual, "en")
    assert "11월" not in markdown(usual, "ko")


def test_a_run_of_months_brings_the_warning_too():
    assert "비를 11월" in markdown(standard(first_dealer="random", mods=["month-run"]), "ko")


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_the_text_fits_the_terminal_by_cells(lang):
    lines = run("show", "go-stop", "--lang", lang).stdout.splitlines()
    assert 70 < max(map(cell_len, lines)) <= 80


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_a_name_is_text_in_every_language(lang):
    name = "{n}을(를)(て)"
    variant = standard(call=name, yaku={"three-brights": {"name": name}})
    assert markdown(variant, lang).count(name) == markdown(variant, "en").count(name)


def test_like_cards_are_counted_in_one_sentence():
    assert rule_sheet(koikoi.load_variant("go-stop")).sections["Special cards"][1:] == [
        "Count the lightning, the yellow paulownia and each double joker as 2 chaff.",
        "Count the triple joker as 3 chaff.",
    ]
    one = rule_sheet(standard(cards={"pine-chaff-1": {"chaff": 2}})).sections["Special cards"]
    assert "Count the pine chaff 1 as 2 chaff." in one


def test_an_options_choice_goes_by_its_label():
    change = ("--set", "plugins.sakura.blocked_gaji=stays-on-the-field")
    assert run("diff", "sakura", "sakura", *change).stdout.endswith("hiki stays on the field\n")
    assert not re.search("[a-z]", run("diff", "sakura", "sakura", *change, "--lang", "ja").stdout)
