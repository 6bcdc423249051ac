"""Every code has a bad file that brings it, at the right line, and an entry in the manual."""

import re

import pytest

import koikoi
from koikoi.loader.layers import sources
from koikoi.loader.report import CODES
from support import ROOT

# Each follows the line `extends: standard`, and its fault is on its last line.
CASES = {
    "syntax": "rounds = 6",
    "bad-character": "yaku:\n\tchaff: off",
    "several-documents": "---\nrounds: 6",
    "yaml-tag": "rounds: !!python/object:os.system 6",
    "bad-alias": "rounds: *six",
    "limit": "may_call: 1" + "+1" * 500,
    "newer-format": "format: 2",
    "duplicate-key": "rounds: 6\nRounds: 7",
    "unknown-key": "ruonds: 6",
    "missing-key": "examples:\n- score: 5",
    "no-value": "rounds:",
    "bad-value": "rounds: 0",
    "bad-formula": "may_call: calls = 0",
    "unknown-name": "may_call: calsl > 0",
    "unknown-card": "cards: {crain: {chaff: 1}}",
    "unknown-set": "yaku: {chaff: {needs: [birds]}}",
    "unknown-id": "yaku: {three-brigts: off}",
    "unknown-variant": "mods: [half-yaer]",
    "layer-cycle": "mods: [v.yaml]",
    "incomplete-row": "yaku: {birds: {needs: [crane]}}",
    "deal-does-not-fit": "hand_size: 11",
    "replacement-cycle": "yaku: {three-brights: {replaces: [five-brights]}}",
    "no-yaku": "yaku: off",
    "knockout-at-start": "knockout: on",
    "target-reached": "starting_points: 30\ntarget_score: 30",
    "bad-seats": "teams: on",
    "endless-match": "rounds: off",
    "stale-description": "mods: [told.yaml]\nyaku: {chaff: {when: is_dealer}}",
    "unknown-plugin": "plugins: {nowhere: on}",
    "plugin-failed": "plugins: {house: on}",
    "plugin-problem": "plugins: {month-run: {length: 9}}",
    "bad-example": "examples:\n- {captured: [moon, moon], score: 0}",
    "example-failed": "examples:\n- captured: [moon, sake-cup]\n  score: 6",
    "trial-failed": "modifiers: {m: {name: M, times: 1000000 * points * points}}",
    "skipped-patch": "mods: [no-viewing, v-mod.yaml]",
    "mod-clash": "mods: [cheap-viewing, v-mod.yaml]",
    "impossible-yaku": "yaku: {six: {needs: [{count: 6, of: bright}], points: 1}}",
    "always-replaced": "yaku: {mine: {needs: [moon], points: 1, replaces: [moon-viewing]}}",
    "twin-yaku": "yaku: {three-bright: {needs: [{count: 3, of: bright}], points: 6}}",
    "impossible-deal-check": "deal_checks: {c: {in: hand, months: [3, 3, 3], then: redeal}}",
    "unused-tag": "cards: {crane: {bird: 1}}",
    "no-effect": "dealer_privilege: 3",
    "misread-text": "name: Table #1",
    "shadowed-name": "mods: [birds.yaml]\ncards: {boar: {tane: 1}}",
}
WHOLE_FILES = {
    "encoding": "name: 花見で一杯".encode("shift_jis"),
    "not-a-mapping": b"- rounds: 6",
    "not-a-variant": b'{"variant": "standard", "deals": []}',
}


def test_every_code_is_explained_and_tested():
    explained = re.findall(r"^\| `([\w-]+)` \|", (ROOT / "docs/diagnostics.md").read_text(), re.M)
    assert sorted(explained) == sorted(CODES) == sorted([*CASES, *WHOLE_FILES, "unreadable-file"])


@pytest.mark.parametrize("code", CASES)
def test_a_fault_gets_its_code_its_line_and_a_mend(write, plugin, code):
    plugin("raise ValueError")
    write("v-mod.yaml", "yaku: {moon-viewing: {points: 4}}")
    write("told.yaml", "yaku: {chaff: {description: Ten plain cards., points: 2}}")
    write("birds.yaml", "yaku: {birds: {needs: [{count: 1, of: tane}], points: 4}}")
    path = write("v.yaml", f"extends: standard\n{CASES[code]}\n".encode())
    [found] = koikoi.validate(path, plugin_path=["plugins"])
    in_mod = "v-mod" in CASES[code]
    line = 1 if in_mod else 2 if code == "several-documents" else 2 + CASES[code].count("\n")
    assert (found.code, found.file, found.line) == (code, "v-mod.yaml" if in_mod else path, line)
    assert found.hint


@pytest.mark.parametrize("code", WHOLE_FILES)
def test_a_fault_of_the_whole_file(write, code):
    [found] = koikoi.validate(write("v.yaml", WHOLE_FILES[code]))
    assert (found.code, found.line) == (code, 1)


def test_a_file_that_cannot_be_opened(write, monkeypatch):
    def denied(*_arguments):  # permissions would not stop a test that is run as root
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(sources, "read_start", denied)
    [found] = koikoi.validate(write("v.yaml", "rounds: 6"))
    assert (found.code, "permission denied" in found.message) == ("unreadable-file", True)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("mods:\n  • half-year\n  • one-call", "a plain hyphen and a space"),
        ("mods:\n  * half-year", "a hyphen and a space"),
        ("mods:\n  half-year\n  one-call", "[half-year, one-call]"),
        ("half-year: on", "mods: [half-year]"),
        ("Tuesday Club Rules\nrounds: 6", "key: value"),
        ("name: 'Grandma's table'", "double quotes"),
        ("name: “Tuesday: club”", "straight"),
        ("```\nrounds: 6", "Delete the ``` lines"),
        ("yaku:\n    chaff: off\n\tanimals: off", "ordinary spaces"),
        ("yaku: {a: {name: “Crane”, needs: [crane], points: 3}", "end with }"),
        ("players: [Aki, Ben]", "--players"),
        ("teams: 2", "teams: on"),
        ("rounds: unlimited", "write off, and let knockout"),
        ("seats: 3", "'players'"),
        ("description: Rule one: be kind", "'quotes'"),
        ("notes:\n- Rule one: be kind", "'quotes'"),
        ("notes:\n- We sit at table #1", "'quotes'"),
        ("may_stop:\n  description: See rule #1", "'quotes'"),
        ("either_or_card: [sake-cup, moon]", "one card"),
        ("score_cap: none", "write off"),
        ("cards: {lightning: 2}", "lightning: {chaff: 2}"),
        ("yaku: {animals: {extra: 2}}", "needs: [{count: 5"),
        ("yaku: {猪鹿蝶々: {points: 6}}", "'boar-deer-butterflies'"),
        ("yaku: {chaff: {needs: {crane, moon}}}", "[crane, moon]"),
        ("yaku:\n  chaff:\n    needs: (crane, moon)", "[crane, moon]"),
        ("yaku: {chaff: {needs: [crane or moon]}}", "{count: 1, of: [crane, moon]}"),
        ("yaku: {chaff: {needs: [松に鶴、梅に鶯]}}", "plain commas"),
        ("yaku: {chaff: {when: month == may}}", "by number: 5"),
        ("modifiers: {m: {name: M, times: 1.5}}", "add: points // 2"),
        ("modifiers: {m: {name: M, add: –1}}", "plain hyphen"),
    ],
)
def test_an_ordinary_mistake_gets_one_message_with_its_mend(write, lines, words):
    [found] = koikoi.validate(write("v.yaml", f"extends: standard\n{lines}\n".encode()))
    assert words in found.hint


def test_a_tag_named_like_a_key_does_not_get_that_keys_hint():
    [found] = koikoi.validate("standard", overrides={"cards.crane.teams": "many"})
    assert "whole number" in found.hint
