import pytest

import koikoi
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.scoring import RowWords
from support import run, standard

BEATEN = {"beaten": {"name": "Beaten", "when": "opponent_calls", "times": 2, "per_payer": True}}

EACH_DEAL = "a count for each player, which starts each deal at 0"
WHOLE_MATCH = "a count for the whole table, which starts at 1 and lasts the match"


def sheet_lines(variant):
    return [line for part in rule_sheet(variant).sections.values() for line in part]


@pytest.mark.parametrize(
    ("mods", "formula", "words"),
    [
        ([], 'counter("sweeps") > 0', "your count of Sweeps is over 0"),
        ([], 'not opponent_counter("Sweeps")', "your opponent's count of Sweeps is 0"),
        ([], 'opponent_counter("stake")', "the table's Stake is not 0"),
        (["teams"], 'counter("sweeps") == 0', "your team's count of Sweeps is 0"),
        (
            ["teams"],
            'opponent_counter("sweeps") < 2',
            "the other team's count of Sweeps is under 2",
        ),
        (
            ["three-players"],
            'opponent_counter("sweeps") == 1',
            "all your opponents' count of Sweeps is 1",
        ),
    ],
)
def test_a_counter_in_a_formula(mods, formula, words):
    variant = standard(mods=["sweep-bonus", "carried-stake", *mods])
    assert FormulaWords(variant).condition(formula) == words


def test_a_modifier_tells_payers_apart_only_where_there_are_several():
    assert (
        "Beaten: for each opponent's share separately, if that opponent has called koi-koi, "
        "multiply by 2."
    ) in sheet_lines(standard(mods=["three-players"], modifiers=BEATEN))
    assert "Beaten: if your opponent has called koi-koi, multiply by 2." in sheet_lines(
        standard(modifiers=BEATEN)
    )


@pytest.mark.parametrize(("name", "differs"), [("standard", False), ("three-players", True)])
def test_per_payer_is_a_difference_only_where_there_are_several(write, name, differs):
    write("a.yaml", f"extends: {name}\nmodifiers: {{tip: {{name: Tip, add: opponent_calls}}}}")
    told = run("diff", "a.yaml", "a.yaml", "--set", "modifiers.tip.per_payer=on").stdout
    assert ("each opponent's share" in told, "No differences" in told) == (differs, not differs)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("show sweep-bonus", EACH_DEAL),
        ("show sweep-bonus --format markdown", EACH_DEAL),
        ("show sweep-bonus --format html", EACH_DEAL),
        ("diff standard carried-stake", WHOLE_MATCH),
        ("plugins list", WHOLE_MATCH),
    ],
)
def test_a_counter_is_described(command, words):
    assert words in " ".join(run(*command.split()).stdout.split())


def test_the_sheet_leaves_out_a_plugins_own_notes(plugin):
    arguments = plugin("""
        from koikoi.effects import Counter

        @hookimpl
        def koikoi_counters():
            return [Counter("memo", shown=False), Counter("shakes", description="One a shake.")]
    """)
    assert rule_sheet(koikoi.load_variant("teams", **arguments)).sections["Counts to keep"] == [
        "Shakes: a count for each team, which starts each deal at 0. One a shake."
    ]


def test_a_plugins_sentences_keep_their_order():
    [rule] = rule_sheet(koikoi.load_variant("bombs")).sections["House rules from plugins"]
    assert rule.index("two or three cards") < rule.index("beyond the first")


def test_a_yaku_with_no_cards_to_aim_for_gives_its_rule():
    variant = koikoi.load_variant("first-bright")
    aim = RowWords(variant).aim(variant.yaku["first-bright"])
    assert aim == "Capture the round's first bright."
