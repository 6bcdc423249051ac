"""The words that a plugin has on a rule sheet."""

import pytest

import koikoi
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.testing import variant_with

HOUSE = '''
"""A rule of the house."""
from koikoi import Schema, hookimpl

@hookimpl
def koikoi_options_schema():
    return Schema(fee=Schema.number("The fee", 2), side=Schema.choice("The side", "left", "right"))

@hookimpl
def koikoi_may_call():
    """Calling costs a fee."""
'''


def house_rules(variant):
    return " ".join(rule_sheet(variant).sections.get("House rules from plugins", ()))


def with_text(write, body):
    hook = f"@hookimpl\ndef koikoi_rule_text(options, variant):\n    {body}\n"
    return write("house.py", HOUSE + hook)


def test_by_default_the_text_is_the_docstrings_and_the_options(write):
    assert house_rules(variant_with(write("house.py", HOUSE), {"side": "right"})) == (
        "house: A rule of the house. Calling costs a fee. The fee: 2. The side: right."
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return f\"Pay {options['fee']}.\"", "house: Pay 5."),
        ("yield 'Pay.'; yield ''; yield f'Hold {variant.hand_size}.'", "house: Pay. Hold 8."),
        ("return {'ko': '내세요.', 'en': 'Pay.'}", "house: Pay."),
        ("return [{'ko': '내세요.', 'ja': '払う。'}]", "house: 내세요."),
        ("return []", ""),
    ],
)
def test_koikoi_rule_text_replaces_them(write, body, expected):
    assert house_rules(variant_with(with_text(write, body), {"fee": 5})) == expected


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return 3", "returned 3, and must return text"),
        ("yield {'en': 3}", "returned {'en': 3}, and must return text"),
        ("yield options['fie']", "raised KeyError"),
    ],
)
def test_validate_reports_text_that_fails(write, body, problem):
    flags = {"overrides": {"plugins.house": True}, "plugin_path": [with_text(write, body)]}
    [found] = koikoi.validate("standard", **flags)
    assert (found.severity, problem in found.message) == ("error", True)


@pytest.mark.parametrize(
    ("base", "options", "now", "no_longer"),
    [
        ("go-stop", {"base_points": 5}, "pays you 5 at once", "pays you 3"),
        ("go-stop", {"third_bonus": 4}, "and 12 in the third", "and 9 in the third"),
        ("go-stop", {"bonuses": False, "two_card_bombs": True}, "for one pass", "pays you"),
        ("go-stop", {"victim_picks": True}, "The victim picks", "counts for least"),
        ("sakura", {"gaji_sweeps_all": True}, "every card left", "only the field cards"),
        ("roppyakken", {"target": 800, "safe_on_field": True}, "on 800", "may take it instead"),
    ],
)
def test_a_bundled_game_states_only_the_options_in_force(base, options, now, no_longer):
    usual = house_rules(koikoi.load_variant(base))
    changed = house_rules(variant_with(base, options, base=base))
    assert (now in usual, no_longer in usual) == (False, True)
    assert (now in changed, no_longer in changed) == (True, False)
