"""A study's report in each language."""

import csv
import html
import json
import re
from pathlib import Path

import pytest
import yaml
from rich.cells import cell_len

import koikoi
from koikoi.util import messages
from support import run, standard
from support.pseudo import PSEUDO, unmarked

FAMILY = """
    name: 우리집 {규칙}
    extends: standard
    score_cap: 3
    payment: transfer
    knockout: on
    starting_points: 10
    target_score: 18
    yaku:
      birds: {name: {ja: 鳥, ko: 새}, needs: [crane, cuckoo], points: 3}
      chaff: off
    modifiers:
      always: {name: 倍, times: 2}
"""


def report(command, *flags):
    result = run("simulate", "--seed", 1, "--jobs", 1, *command.split(), *flags)
    assert result.exit_code == 0, result.output
    return result.stdout


def page_text():
    page = re.sub(r"(?s)<style>.*?</style>", "", Path("page.html").read_text("utf-8"))
    return html.unescape(re.sub(r"<[^>]*>", " ", page))


@pytest.mark.parametrize(
    "command",
    [
        "family.yaml --matches 40",
        "standard --matches 1",
        "standard --against family.yaml --players greedy,random --matches 60",
        "family.yaml --against standard --matches 40",
        "standard --sweep score_cap=90,80,1,50,40 --matches 30",
        "teams --players greedy,random,greedy,random --matches 20",
        "three-players --players greedy,random,greedy --matches 20",
        "standard --against teams --against three-players --matches 20",
        "go-stop --matches 10",
        "matgo --players easy,normal --fixed-seats --matches 10",
        "standard --mod survival --matches 20",
    ],
)
def test_the_report_and_the_page_are_all_translated(write, command):
    write("family.yaml", FAMILY)
    text = report(command, "--lang", PSEUDO, "--html", "page.html")
    assert (unmarked(text), unmarked(page_text())) == ([], [])


@pytest.mark.parametrize(
    ("lang", "tag", "words"),
    [
        ("ja", "ja", ["親", "猪鹿蝶", "配り直し", "「鳥」"]),
        ("ko", "ko", ["첫 선", "홍단", "족보", "'새'는"]),
        ("zh", "zh-Hans", ["庄家", "猪鹿蝶", "重新发牌", "“鳥”"]),
    ],
)
def test_the_report_and_the_page_follow_the_locale(write, monkeypatch, lang, tag, words):
    write("family.yaml", FAMILY)
    monkeypatch.setenv("LANGUAGE", lang)
    text = report("standard --against family.yaml --matches 100 --html page.html")
    for said in (text, page_text()):
        assert [word for word in [*words, "우리집 {규칙}"] if word not in said] == []
    assert f'<html lang="{tag}">' in Path("page.html").read_text("utf-8")
    assert max(map(cell_len, text.splitlines())) <= 80


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
def test_the_figures_line_up_behind_double_width_labels(lang):
    table = report("standard --matches 200 --lang", lang).split("\n\n", 6)[-1]
    ends = [re.match(r".+?  -?\d+\.\d+%?(?= )", line) for line in table.splitlines()]
    columns = [cell_len(found[0]) for found in ends if found]
    assert (len(columns) > 40, len(set(columns))) == (True, 1)


@pytest.mark.parametrize("form", ["json", "csv"])
def test_data_does_not_follow_the_locale(monkeypatch, form):
    def data():
        return re.sub(r'"seconds": .*', "", report("go-stop --matches 3 --format", form))

    english = data()
    monkeypatch.setenv("LANGUAGE", "ko")
    assert data() == english


def test_lang_changes_only_the_titles_and_the_note_in_data():
    command = "go-stop --matches 3 --format"
    english, korean = (json.loads(report(command, "json", "--lang", lang)) for lang in ("en", "ko"))
    assert english["note"] != korean["note"]
    [before], [after] = english["results"], korean["results"]
    assert after | {"seconds": 0} == before | {"seconds": 0, "variant": "고스톱"}
    english, korean = (
        list(csv.DictReader(report(command, "csv", "--lang", lang).splitlines()))
        for lang in ("en", "ko")
    )
    assert korean == [row | {"variant": "고스톱"} for row in english]


def test_the_librarys_document_is_plain_data():
    document = koikoi.simulate(standard(), matches=2).to_document()
    assert yaml.safe_load(yaml.safe_dump(document)) == document


def test_no_message_is_made_for_each_match(monkeypatch):
    made, make = [], messages._made
    monkeypatch.setattr(messages, "_made", lambda *a, **k: made.append(a) or make(*a, **k))
    variant, counts = standard(), []
    for matches in (1, 10, 1000):  # the first fills the caches
        made.clear()
        koikoi.simulate(variant, matches=matches, seed=1)
        counts.append(len(made))
    assert counts[1] == counts[2]
