"""A plugin's `Paragraph` in the place of a built-in sentence, and its `RuleTable`."""

import io

import pytest

import koikoi
from koikoi.hooks.rule_text import REPLACEABLE
from koikoi.presentation.sheets.formats import sheet_html, sheet_lines, sheet_markdown
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.terminal.screen import Screen

PLUGINS = "House rules from plugins"
# Rules under which every key has something to say
FULL = {
    "extends": "teams",
    "hand_size": 4,
    "team_hand_size": 4,
    "leave_out": ["peony"],
    "jokers": ["triple-joker"],
    "cards": {"lightning": {"chaff": 2}},
    "either_or_card": "sake-cup",
    "dealer_after_redeal": "passes",
    "play_until": "stock-empty",
    "modifiers": {"tax": {"name": "Tax", "add": -1}},
    "card_values": {"bright": 10},
    "target_score": 500,
    "plugins": {"carried-stake": True},
}


@pytest.fixture
def saying(write):
    """The arguments that switch on a plugin whose `koikoi_rule_text` has some body."""

    def arguments(body):
        source = "from koikoi import Paragraph, RuleTable, hookimpl\n\n"
        source += f"@hookimpl\ndef koikoi_rule_text():\n    {body}\n"
        return {"overrides": {"plugins.house": True}, "plugin_path": [write("house.py", source)]}

    return arguments


def test_a_paragraph_stands_where_the_sentence_stood(saying):
    body = "yield Paragraph({'en': 'Most chaff wins.', 'ja': 'カス勝負。'}, replaces='exhausted')"
    usual = rule_sheet(koikoi.load_variant()).sections
    variant = koikoi.load_variant("standard", **saying(body))
    assert usual["The score"][-1].startswith("If the hands run out")
    usual["The score"][-1] = "Most chaff wins."
    assert rule_sheet(variant).sections == usual
    assert "- カス勝負。" in sheet_markdown(rule_sheet(variant), "ja")


def test_every_key_has_a_place_of_its_own(saying):
    body = f"return [Paragraph(f'<{{key}}>', replaces=key) for key in {REPLACEABLE}]"
    sections = rule_sheet(koikoi.load_variant(FULL, **saying(body))).sections
    text = str([lines for title, lines in sections.items() if title != PLUGINS])
    assert {key: text.count(f"<{key}>") for key in REPLACEABLE} == dict.fromkeys(REPLACEABLE, 1)


def test_one_paragraph_for_several_keys_and_rows_is_told_once(saying):
    keys = ["Doubling Threshold", "deal_checks.four-in-hand", "rounds"]
    body = f"yield Paragraph('Ours.', replaces={keys}); yield Paragraph('', replaces='last_card')"
    text = str(rule_sheet(koikoi.load_variant("standard", **saying(body))).sections)
    assert text.count("Ours.") == 1
    for gone in ("double the score", "a hand has four of a month", "Play 12", "must stop"):
        assert gone in str(rule_sheet(koikoi.load_variant()).sections)
        assert gone not in text


def test_a_paragraph_with_no_sentence_to_replace_is_not_lost(saying):
    arguments = saying("yield Paragraph('Ours.', replaces=['par', 'yaku.chaff'])")
    arguments["overrides"]["yaku.chaff"] = False
    sheet = rule_sheet(koikoi.load_variant("standard", **arguments))
    assert sheet.sections[PLUGINS] == ["house: Ours."]


def test_a_table_stays_text_in_every_format(saying):
    body = "yield RuleTable('<i>{x}', ['[red]A', {'en': 'B'}], [['<b>|*c*', 12], ['d\\ne', -3]])"
    sheet = rule_sheet(koikoi.load_variant("standard", **saying(body)))
    lines = [line.plain.split() for line in sheet_lines(sheet, Screen(io.StringIO()))]
    at = lines.index(["<i>{x}"])
    assert lines[at + 1 : at + 4] == [["[red]A", "B"], ["<b>|*c*", "12"], ["d", "e", "-3"]]
    assert (
        "**&lt;i&gt;{x}**\n\n| \\[red\\]A | B |\n| --- | ---: |\n| &lt;b&gt;\\|\\*c\\* | 12 |\n"
        in sheet_markdown(sheet)
    )
    page = sheet_html(sheet)
    assert "<caption>&lt;i&gt;{x}</caption>" in page
    assert '<td>&lt;b&gt;|*c*</td><td class="number">12</td>' in page


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("yield Paragraph('A', replaces='exausted')", "rule sheet. Did you mean 'exhausted'?"),
        ("yield Paragraph('A', replaces='yaku.chaf')", "Did you mean 'yaku.chaff'?"),
        ("yield Paragraph('A', replaces=['name'])", "'name', which is not a key with a sentence"),
        ("yield Paragraph('A', replaces=3)", "returned 3, and must return a key or a list"),
        ("yield Paragraph(None)", "returned None, and must return text"),
        ("yield RuleTable('T', 'AB', [])", "one or more headings"),
        ("yield RuleTable('T', ['A', 'B'], [[1]])", "returned [1], and must return a list of 2"),
        ("yield RuleTable('T', ['A', 'B'], ['ab'])", "a list of 2 cells"),
        ("yield RuleTable('T', ['A'], None)", "a list of 1 cell"),
        ("yield RuleTable('T', ['A'], [[1.5]])", "returned 1.5, and must return text"),
    ],
)
def test_a_wrong_part_is_the_plugins_error(saying, body, problem):
    variant = koikoi.load_variant("standard", **saying(body))
    with pytest.raises(koikoi.PluginError) as raised:
        rule_sheet(variant)
    assert problem in str(raised.value)
