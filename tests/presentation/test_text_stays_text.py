"""A user's words are never markup, a formula or a control code, in any output."""

import csv
import html
import io
import json
import re
import unicodedata

import pytest
from markdown_it import MarkdownIt  # rich depends on it

from support import run, run_process

NASTY = "=1+1 [bold]<script>a|b</script> *x* \x1b[31m\n::error::%0A"


@pytest.fixture
def nasty(write):
    row = {"name": NASTY, "japanese": NASTY, "description": NASTY, "needs": ["moon"], "points": 1}
    modifier = {"name": NASTY, "add": 1}
    document = {"extends": "standard", "name": NASTY, "description": NASTY, "source": NASTY}
    rules = {"rounds": 2, "yaku": {NASTY: row}, "modifiers": {"m": modifier}}
    return write("v.json", json.dumps(document | rules))


@pytest.mark.parametrize(
    "command",
    [
        "show v.json",
        "show v.json --origins",
        "score v.json moon",
        "diff standard v.json",
        "play v.json --players greedy,greedy --seed 1",
        "simulate standard --against v.json --matches 4 --jobs 1",
    ],
)
def test_the_terminal(nasty, command):
    output = run(*command.split()).stdout
    assert "[bold]" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    "command", ["show v.json --output page.html", "simulate v.json --matches 4 --html page.html"]
)
def test_a_page(nasty, command, tmp_path):
    run(*command.split())
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<script" not in page
    assert "\x1b" not in page
    assert "=1+1 [bold]<script>a|b</script>" in html.unescape(page)
    assert not re.search(r'(src|href)="[^#]|url\((?!#)|@import', page), "not self-contained"


def test_markdown(nasty):
    page = MarkdownIt().enable("table").render(run("show", nasty, "--format", "markdown").stdout)
    assert set(re.findall(r"<(\w+)", page)) <= {*"h1 h2 p ul li table thead tbody tr th td".split()}  # noqa: SIM905
    assert page.count("<td") == 4 * 13
    assert "<td>=1+1 [bold]&lt;script&gt;a|b&lt;/script&gt; *x*" in page


def test_csv(nasty):
    output = run("simulate", nasty, "--matches", 4, "--format", "csv").stdout
    header, *rows = csv.reader(io.StringIO(output))
    assert {len(row) for row in rows} == {len(header)}
    assert all(row[0].startswith("'=1+1") for row in rows)


def test_a_github_annotation_is_one_command(write):
    path = write("a,b.json", json.dumps({"extends": "standard", NASTY: 1}))
    [line] = run("validate", path, "--format", "github").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb.json,line=1,col=25,title=unknown-key::")
    assert "%250A" in line
    assert "\x1b" not in line


def width(text):
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def test_japanese_and_english_names_line_up():
    lines = run("score", "standard", "crane curtain moon sake-cup").stdout.splitlines()
    assert any("三光" in line for line in lines)
    assert len({width(line) for line in lines}) == 1


def test_the_mark_stands_under_its_spot_after_wide_characters(write):
    write("v.yaml", "extends: standard\nyaku: {花見: {needs: [鶴], points: calsl}}\n")
    source, marks = run("validate", "v.yaml").stdout.splitlines()[1:3]
    assert width(source[: source.index("calsl")]) == marks.index("^^^^^")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", ["show v.yaml", "play v.yaml --players human,random --seed 1"])
@pytest.mark.sweep
def test_a_locale_without_japanese(write, monkeypatch, encoding, command):
    write("v.yaml", "extends: standard\nrounds: 1\nyaku: {花見: {needs: [moon], points: 1}}\n")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    result = run_process(*command.split(), input="rules\n鶴\n".encode() + b"1\n" * 99)
    assert (result.returncode, result.stderr) == (0, b"")
    assert "Three Brights" in result.stdout.decode(encoding)
