"""Diagnostics in other languages."""

import errno
import io

import pytest

import koikoi
from koikoi.presentation.terminal.diagnostics import as_annotation, show_diagnostics
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.files import reason
from koikoi.util.messages import as_text, render
from support.pseudo import PSEUDO, unmarked


def problems(lines, **options):
    return koikoi.validate(io.StringIO(f"extends: standard\n{lines}"), **options)


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("ja", ["エラー", "役「ribons」", "ヒント", "「ribbons」"]),
        ("ko", ["오류", "족보 'ribons'가", "힌트", "'ribbons'"]),
        ("zh", ["错误", "役“ribons”", "提示", "“ribbons”"]),
    ],
)
def test_the_terminal_shows_a_diagnostic_in_the_readers_language(lang, words):
    [found] = problems("yaku: {ribons: {points: 2}}")
    show_diagnostics([found], Screen(shown := io.StringIO(), lang))
    for expected in (*words, "[unknown-id]", "yaku: {ribons: {points: 2}}"):
        assert expected in shown.getvalue()
    assert words[1] in as_annotation(found, lang)


@pytest.mark.parametrize("lang", ["ja", "ko", "zh"])
@pytest.mark.parametrize(
    ("lines", "sample"),
    [
        ("yaku: {chaff: 2}", "chaff: {points: 2}"),
        ("rounds：6", "rounds: 6"),
        ("half-year: on", "mods: [half-year]"),
        ("may_call: captured(moon)", 'captured("moon")'),
    ],
)
def test_a_sample_of_yaml_is_the_same_in_every_language(lines, sample, lang):
    [found] = problems(lines)
    assert sample in render(found.hint, lang) != found.hint


def test_only_a_likely_typo_is_reported_beside_a_layer_that_failed():
    found = problems("mods: [nowhere]\nyaku: {ribons: off, zzz: off}")
    assert [one.code for one in found] == ["unknown-variant", "unknown-id"]
    assert "'ribons'" in found[1].message


@pytest.mark.parametrize(
    ("part", "value", "words"),
    [
        ({"type": "string", "minLength": 1}, "''", "x must not be empty"),
        ({"type": "string", "minLength": 3}, "ab", "at least 3 characters"),
        ({"type": "string", "maxLength": 1}, "ab", "the most is 1 character"),
        ({"type": "string", "pattern": "^a"}, "b", "text that matches ^a"),
        ({"type": "array", "uniqueItems": True}, "[1, 1]", "the same item twice"),
        ({"type": "number", "exclusiveMinimum": 0}, "0", "a number above 0"),
        ({"type": "number", "exclusiveMaximum": 1}, "1", "a number below 1"),
        ({"type": "integer", "multipleOf": 5}, "7", "a multiple of 5, not 7"),
        ({"not": {"const": 3}}, "3", "x is not allowed"),
    ],
)
def test_the_validators_complaints_are_in_our_own_words(plugin, part, value, words):
    schema = {"properties": {"x": part}}
    folder = plugin(f"@hookimpl\ndef koikoi_options_schema():\n    return {schema}")["plugin_path"]
    [found] = problems(f"plugins: {{house: {{x: {value}}}}}", plugin_path=folder)
    assert words in found.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: standard\n@rounds: 3", "start with this character"),
        ("{extends: standard}\nrounds: 3", "to have ended before this"),
    ],
)
def test_the_parsers_complaints_are_in_our_own_words(text, words):
    [found] = koikoi.validate(io.StringIO(text))
    assert words in found.message


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EXDEV, None])
def test_the_systems_reason_is_translated_or_quoted(number):
    assert not unmarked(render(reason(OSError(number, "Some English")), PSEUDO))


@pytest.mark.parametrize(
    "position",
    [
        {"captured": "double-joker-1"},
        {"captured": "moon", "calls": -1},
        {"captured": "moon", "counted_as": "chaff"},
        {"captured": "moon", "counters": {"sweeps": 1}},
    ],
)
def test_a_position_is_refused_in_any_language(position):
    with pytest.raises(koikoi.NotationError) as raised:
        koikoi.load_variant().score(**position)
    assert not unmarked(render(as_text(raised.value), PSEUDO))
