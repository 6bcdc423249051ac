"""Files as people really save and type them."""

import json

import pytest
import yaml

import koikoi
from koikoi.loader.layers import sources
from koikoi.loader.text import parser
from support import refusal

CLEAN = "name: 花札\nextends: standard\nrounds: 6\nyaku:\n  three-brights: {points: 6}\n"


@pytest.fixture(autouse=True, params=["libyaml", "pure Python"])
def _either_parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(parser, "Loader", yaml.BaseLoader)
        monkeypatch.setattr(sources, "_parse_text", sources._parse_text.__wrapped__)


@pytest.fixture
def load(write):
    return lambda text: koikoi.load_variant(write("v.yaml", f"extends: standard\n{text}\n"))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        b"\0\0\xfe\xff" + CLEAN.encode("utf-32-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.rstrip().encode(),
        f"---\n{CLEAN}---\n".encode(),
        CLEAN.replace("\n", "  \n\t\n\u3000\n\t# note\n").encode(),
        json.dumps(yaml.safe_load(CLEAN), indent="\t").encode(),
    ],
    ids=range(12),
)
def test_saved_forms_read_like_a_clean_file(write, data):
    assert koikoi.load_variant(write("odd.yml", data)) == koikoi.load_variant(
        write("clean.yaml", CLEAN)
    )


def test_json_with_escaped_emoji(write):
    assert (
        koikoi.load_variant(write("v.json", json.dumps({"name": "🎴", "extends": "standard"}))).name
        == "🎴"
    )


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (CLEAN.encode("cp932"), (1, 7)),
        ("rounds: 6\nname: Café\n".encode("cp1252"), (2, 10)),
        (b"\xef\xbb\xbfname: Caf\xe9", (1, 10)),
        (b"\x89PNG\r\n", (1, 1)),
    ],
)
def test_a_file_that_is_not_unicode_is_told_to_be_saved_as_utf_8(write, data, place):
    [error] = refusal(write("v.yaml", data))
    assert (error.code, (error.line, error.column)) == ("encoding", place)
    assert "encoding" in error.message
    assert "as UTF-8" in error.hint


@pytest.mark.parametrize(
    "chat", ["Here you go!", "Sure, here it is:", "Rules: ours", "どうぞ：", ""]
)
def test_a_pasted_fence_is_named_whatever_stands_above_it(write, chat):
    [error] = refusal(write("v.yaml", f"{chat}\n```yaml\n{CLEAN}```\nEnjoy!\n"))
    assert (error.line, "Markdown fence" in error.message) == (2, True)


@pytest.mark.parametrize("chat", ["Our rules", "🎴 Our rules", "(from https://example.org)"])
def test_a_line_of_prose_above_the_rules_is_named(write, chat):
    [error] = refusal(write("v.yaml", f"{chat}\n\n{CLEAN}"))
    assert (error.line, error.message) == (1, "this line has no colon")


@pytest.mark.parametrize(
    "line",
    ["rounds: 6", "payment: bank", "mods: half-year", "mods: [one-call]", "may_call: calls < 2"],
)
@pytest.mark.parametrize(
    ("start", "cause"),
    [("\u00a0#", "no-break space"), ("\u3000#", "full-width space"), (" ＃", "U+FF03")],
)
def test_a_comment_that_yaml_misses_is_named_as_the_cause(write, line, start, cause):
    [error] = refusal(write("v.yaml", f"extends: standard\n{line}{start} six\n"))
    assert (error.code, error.line, error.column) == ("bad-character", 2, len(line) + 2)
    assert cause in error.message


@pytest.mark.parametrize(
    ("text", "number"), [("012", 12), ("08", 8), ("8.0", 8), ('"8"', 8), ("８", 8)]
)
def test_numbers_are_never_octal_or_floats(load, text, number):
    rounds = load(f"rounds: {text}").rounds
    assert (rounds, type(rounds)) == (number, int)


@pytest.mark.parametrize("text", ["No", "no", "off", "null", "2026-01-05", "1889", "1.10", "012"])
def test_a_name_is_text_as_typed(load, text):
    assert load(f"name: {text}").name == text


def test_a_null_name_in_json_is_no_name(write):
    document = {"extends": "standard", "name": None}
    assert koikoi.load_variant(write("club.json", json.dumps(document))).name == "club"
    assert koikoi.load_variant(document).name == "custom"
    assert koikoi.load_variant(document | {"name": "null"}).name == "null"


def test_ids_are_text_as_typed(load):
    variant = load(
        "yaku:\n  on: {needs: [crane], points: 1, name: No}\n  7: {needs: [crane], points: 2}"
    )
    assert variant.score(["crane"]).yaku == {"on": 1, "7": 2}
    assert variant.yaku["on"].name == "No"


def test_spelling_is_loose(load):
    variant = load(
        "Hand Size: 7\nfield-size: 6\npayment: Transfer\nmods: Half Year\n"
        "cards: {Sake Cup: {Chaff: 2}}"
    )
    assert (variant.hand_size, variant.field_size, variant.payment, variant.rounds) == (
        7,
        6,
        "transfer",
        6,
    )
    assert variant.cards == {"sake-cup": {"chaff": 2}}


def test_anchors_aliases_and_merges_work(load):
    variant = load("yaku:\n  a: &a {needs: [crane], points: 2}\n  b: {<<: *a, Points: 3}\n  c: *a")
    assert variant.score(["crane"]).yaku == {"a": 2, "b": 3, "c": 2}


def test_a_block_of_text_may_hold_any_space(load):
    assert load("description: |\n  \u3000一\n  \t二").description == "\u3000一\n\t二\n"


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("rounds: 1:30", "bad-value", (2, 9), "whole number"),
        ("hand_size: 7.5", "bad-value", (2, 12), "whole number"),
        ("hand_size: yes", "bad-value", (2, 12), "whole number"),
        ("hand_size: 13", "bad-value", (2, 12), "1 to 12"),
        ("payment: transfr", "bad-value", (2, 10), "'transfer'"),
        ("yaku:\n  chaff: 2", "bad-value", (3, 10), "chaff: {points: 2}"),
        ("yaku:\n  chaff: {points: off}", "bad-value", (3, 19), "number"),
        ("rounds: 6\nRounds: 7", "duplicate-key", (3, 1), "line 2 and line 3"),
        ("rounds: 6\nrounds: 7", "duplicate-key", (3, 1), "line 2 and line 3"),
        ("cards: {moon: {chaff: 1}, tsuki: {chaff: 1}}", "duplicate-key", (2, 27), "twice"),
        ("yaku:\n\tchaff: off", "bad-character", (3, 1), "tab"),
        ("yaku:\n\u3000chaff: off", "bad-character", (3, 1), "full-width space"),
        ("rounds:\u30006", "bad-character", (2, 8), "full-width space"),
        ("rounds：6", "bad-character", (2, 7), "full-width colon"),
        ("name: a\x1b[31m", "bad-character", (2, 8), "escape"),
        ("may_call: on_field(“willow”) == 0", "bad-formula", (2, 20), "curly quote"),
        ("rounds: 6# six", "bad-character", (2, 10), "no space before its #"),
        ("yaku:\n  chaff: {name: カス、points: 2}", "syntax", (3, None), "ideographic comma"),
        ("name: #1 club", "no-value", (2, 1), "# starts a comment"),
        ("may_call: month == 09 pts", "bad-formula", (2, None), "'month == 09 pts'"),
        ("hand_size = 8", "syntax", (2, 11), "'='"),
        ("hand_size:8\nrounds: 6", "syntax", (2, 10), "no space"),
        ("yaku:\n  chaff: {points:2}", "syntax", (3, 17), "no space"),
        ("mods: [one-call\nrounds: 6", "syntax", (2, 7), "bracket"),
        ("name: Friday: late", "syntax", (2, 13), "quotes"),
        ("rounds: 6\n  hand_size: 7", "syntax", (3, 12), "indented"),
        ("---\nrounds: 6", "several-documents", (2, 1), "second"),
        ("name: !!python/object:os.system x", "yaml-tag", (2, 7), "!!python/object"),
        ("name: !!str x", "yaml-tag", (2, 7), "!!str"),
        ("yaku: &y {a: *y}", "bad-alias", (2, 14), "cycle"),
        ("name: *stars*", None, (2, None), "quotes"),
        ("rounds:", "no-value", (2, 1), "indent"),
        ("yaku:\n  chaff: {pionts: 5}", "unknown-key", (3, 11), "'points'"),
        ("yaku:\n  three-brigts: {points: 5}", "unknown-id", (3, 3), "'three-brights'"),
        ("may_call: calsl > 0", "unknown-name", (2, 11), "'calls'"),
        ("may_call: opponent-calls == 0", "unknown-name", (2, 11), "'opponent_calls'"),
        ("yaku:\n  new: {needs: [crane, curtian], points: 1}", "unknown-set", (3, 24), "'curtain'"),
        ("yaku:\n  new: {needs: [{count: 2}], points: 1}", "missing-key", (3, 17), "of"),
        ("yaku:\n  new: {needs: [crane]}", "incomplete-row", (3, 3), "points"),
        ("cards: {sake-cpu: {chaff: 1}}", "unknown-card", (2, 9), "'sake-cup'"),
        ("hand_size: 11", "deal-does-not-fit", (2, 12), "52 cards needed of 48"),
        ("knockout: on", "knockout-at-start", (2, 11), "starting_points"),
        ("starting_points: 50\ntarget_score: 50", "target-reached", (3, 15), "50"),
        (
            "yaku:\n  three-brights: {replaces: [five-brights]}",
            "replacement-cycle",
            (3, 30),
            "cycle",
        ),
        ("yaku: off", "no-yaku", (2, 1), "no yaku"),
        ("format: 2\nfuture: 1", "newer-format", (2, 9), "newer"),
    ],
)
def test_a_mistake_gets_one_located_error(write, text, code, place, words):
    [error] = refusal(write("v.yaml", f"extends: standard\n{text}\n"))
    assert (error.code, error.file) == (code or error.code, "v.yaml")
    assert (error.line, error.column) == (place[0], place[1] or error.column)
    assert words in f"{error.message} {error.hint}"


@pytest.mark.parametrize(
    ("text", "words"), [("", "empty"), ("# a\n", "empty"), ("- a\n", "list"), ("hello", "text")]
)
def test_a_file_that_is_no_mapping_says_what_it_is(write, text, words):
    [error] = refusal(write("v.yaml", text))
    assert error.code == "not-a-mapping"
    assert words in error.message


def test_all_the_problems_come_in_one_run(write):
    text = "extends: standrad\nrounds = 6\nhand_size: 99\nmay_call: calsl\n"
    text += "yaku:\n  chaff: {pionts: 2}\n"
    found = [(error.line, error.code) for error in refusal(write("v.yaml", text))]
    assert found == [
        (1, "unknown-variant"),
        (2, "syntax"),
        (3, "bad-value"),
        (4, "unknown-name"),
        (6, "unknown-key"),
    ]


def test_a_comment_as_other_programs_write_it_in_json(write):
    [found] = koikoi.validate(write("v.json", '// Our rules\n{\n"extends": "standard"\n}'))
    assert (found.line, found.message) == (1, "// does not start a comment in YAML or JSON")
