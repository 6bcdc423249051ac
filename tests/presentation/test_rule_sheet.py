import re
from collections import Counter
from dataclasses import fields

import pytest

import koikoi
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from support import GAMES, MODS, RULE_SETS, run, standard

OTHER_VALUES = {
    "notes": ["The loser shuffles."],
    "players": 3,
    "teams": True,
    "first_dealer": "random",
    "tied_cut": "higher-card",
    "packet_size": 4,
    "deal_order": ["field", "others", "dealer"],
    "either_or_card": False,
    "either_or_choice": "best",
    "play_until": "stock-empty",
    "may_stop": "is_dealer",
    "who_scores": "everyone",
    "yaku_paid": "best",
    "dealer_after_redeal": "passes",
    "after_last_round": "draw",
    "extra_rounds": 2,
    "hand_size": 3,
    "field_size": 6,
    "cards": {"lightning": {"chaff": 2}},
    "deal_checks": {"four-in-hand": {"points": 9}},
    "both_lucky": "play",
    "draw": "after-miss",
    "yaku": {"chaff": {"alone": False}},
    "stop_minimum": 3,
    "may_call": "calls < 1",
    "last_card": "choose",
    "after_call": "new-yaku",
    "doubling_threshold": 9,
    "modifiers": {"m": {"name": "Tax", "add": -1}},
    "score_cap": 20,
    "exhausted": "draw",
    "dealer_privilege": 2,
    "unfinished_call": "collect",
    "dealer_after_win": "loser",
    "dealer_after_draw": "passes",
    "rounds": 5,
    "starting_points": 20,
    "payment": "transfer",
    "knockout": True,
    "target_score": 50,
    "tie": "draw",
    "plugins": {"must-capture": True},
    "game": "Ours",
    "call": "Again",
    "eleventh_month": "paulownia",
    "leave_out": ["peony"],
    "jokers": ["triple-joker"],
    "capture": "after-flip",
    "card_values": {"bright": 20},
    "par": 10,
    "card_points_paid": "when-exhausted",
    "liable_caller": "first",
    "handicaps": {"second-seat": {"add": 1}},
    "shortfall": "forgiven",
    "winnings_limit": 2,
    "payment_cap": 30,
    "sitting_out": {"drop_out_fee": 1},
}
# Counters are no key: plugins bring them.
NOT_RULES = ("name", "description", "source", "descriptions", "warnings", "counters")
# A sheet has the hand that is dealt, whichever key gave it.
NOT_RULES += ("team_hand_size",)


@pytest.mark.parametrize(
    "key", [f.name for f in fields(koikoi.Variant) if f.name not in NOT_RULES and f.name[0] != "_"]
)
def test_every_key_shows_on_the_sheet(key):
    base = {"exhausted": "dealer-wins", "both_lucky": "draw", "starting_points": 10}
    base |= {"players": 4, "hand_size": 4, "either_or_card": "sake-cup", "tie": "extra-round"}
    base |= {"card_values": {"bright": 10}, "payment": "caller-pays"}
    changed = base | {key: OTHER_VALUES[key]}
    assert rule_sheet(standard(**changed)) != rule_sheet(standard(**base))


@pytest.mark.parametrize("name", RULE_SETS + GAMES + MODS)
def test_each_example_hand_makes_its_yaku(name):
    variant = koikoi.load_variant(name)
    for yaku, entry in zip(variant.yaku.values(), rule_sheet(variant).yaku, strict=True):
        company = [] if yaku.alone else ["boar", "deer", "butterflies"]
        counters = dict.fromkeys(variant.counters, 1)
        sheet = variant.score([*entry.example, *company], counters=counters)
        assert yaku.id in {*sheet.yaku, *sheet.unpaid}


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('on_field("willow") == 0', "only if the field has no willow cards"),
        ("calls and not is_dealer", "you have called koi-koi and you did not deal"),
        ("3 <= month <= 5", "the round's month is from 3 to 5"),
    ],
)
def test_a_formula_is_put_into_words(formula, words):
    assert (
        words.lower()
        in rule_sheet(standard(yaku={"chaff": {"when": formula}})).yaku[-1].rule.lower()
    )


def test_the_page_draws_every_card_and_uses_no_picture_that_it_lacks():
    page = run("show", "extra-sets", "--format", "html").stdout
    used, drawn = set(re.findall(r'href="#([^"]+)"', page)), set(re.findall(r' id="([^"]+)"', page))
    assert {f"card-{card.id}" for card in koikoi.DECK} <= used <= drawn


def sheet_text(variant):
    return " ".join(line for lines in rule_sheet(variant).sections.values() for line in lines)


@pytest.mark.parametrize(
    ("checks", "field_size", "has_stacks"),
    [
        ([], 8, True),
        ([], 2, False),
        ([{"months": [3]}], 8, False),
        ([{"months": [2]}], 8, False),
        ([{"months": [3], "then": "win", "points": 2}], 8, False),
        ([{"months": [3, 1]}], 8, False),
        ([{"months": [3, 1]}], 3, True),
        ([{"months": [3, 3]}], 8, True),
        ([{"months": [3, 1, 1, 1]}], 8, True),  # three, three and a pair are played
        ([{"months": [3], "in": "hand"}], 8, True),
        ([{"needs": [{"count": 3, "of": "pine"}]}], 8, True),
        ([{"needs": [{"count": 3, "of": card.flower}]} for card in koikoi.DECK[::4]], 8, False),
    ],
)
def test_stacks_are_mentioned_only_if_one_can_be_played(checks, field_size, has_stacks):
    rows = {f"c{n}": {"in": "field", "then": "redeal"} | row for n, row in enumerate(checks)}
    text = sheet_text(standard(deal_checks=rows, field_size=field_size))
    assert text.lower().count("stack") == 2 * has_stacks


@pytest.mark.parametrize(
    ("hook", "keys", "claim"),
    [
        ("payments", {}, "The winner adds the score"),
        ("payments", {}, "Only the winner scores"),
        ("payments", {"payment": "transfer"}, "The loser pays"),
        ("next_dealer", {}, "The winner deals the next"),
        ("next_dealer", {"exhausted": "draw"}, "After a drawn round"),
        ("match_over", {}, "Play 12 rounds"),
        ("captures", {}, "Each card captures"),
        ("captures", {}, "With no match"),
        ("playable", {}, "Play a card from your hand."),
        ("may_stop", {}, "If you have a yaku"),
        ("may_stop", {}, "To stop after calling"),
        ("may_call", {}, "If you score with your last card"),
        ("may_call", {"may_call": False}, "Nobody may call"),
    ],
)
def test_a_rule_that_a_plugin_can_replace_is_not_stated_flatly(plugin, hook, keys, claim):
    arguments = plugin(f"@hookimpl\ndef koikoi_{hook}(): return None")
    assert claim in sheet_text(standard(**keys))
    text = sheet_text(koikoi.load_variant({"extends": "standard", **keys}, **arguments))
    assert (claim in text, "house rule" in text) == (False, True)


def test_nobody_collects_for_a_call_where_nobody_calls():
    assert "who called" not in sheet_text(standard(may_call=False, unfinished_call="collect"))


def test_options_of_any_shape_are_put_into_words(plugin):
    plugin("@hookimpl\ndef koikoi_yaku(): return []")
    options = "{wild_cards: [moon], pay: {per_card: 2, on_months: [1, 3]}, bans: [], loud: true}"
    flags = ("--set", f"plugins.house={options}", "--plugin-path", "plugins")
    sheet = run("show", "standard", "--format", "markdown", *flags).stdout
    assert "Wild cards: moon. Pay: per card 2, on months (1 and 3). Bans: none. Loud: yes." in sheet
    origins = run("show", "standard", "--origins", *flags).stdout
    assert "plugins.house.pay: {per_card: 2, on_months: [1, 3]}" in origins


def test_an_option_goes_by_its_description():
    assert "The rounds that a player must win: 3." in sheet_text(koikoi.load_variant("round-wins"))
    assert "pampas" not in sheet_text(koikoi.load_variant("wild-lightning"))


@pytest.mark.parametrize("mod", ["three-players", "four-players", "teams"])
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_larger_table_is_not_told_of_two_players(name, mod):
    keys = {"dealer_after_win": "loser", "both_lucky": "play", "unfinished_call": "lose"}
    sheet = rule_sheet(koikoi.load_variant(name, mods=[mod], overrides=keys))
    told = str([sheet.sections, sheet.yaku]).lower()
    assert not re.findall(r"both players|the loser|your opponent\b|the other player\b", told)


def test_a_description_takes_the_place_of_the_sentence():
    variant = standard(
        notes=["The loser shuffles."],
        yaku={"chaff": {"description": "Ten plain cards."}},
        modifiers={"m": {"name": "Tax", "add": -1, "description": "One for the pot."}},
        deal_checks={"four-in-hand": {"description": "Show them, and take 6."}},
        may_call={"formula": "calls < 1", "description": "One call each."},
    )
    text = sheet_text(variant)
    assert rule_sheet(variant).yaku[-1].rule == "Ten plain cards."
    for words in ("Tax: One for the pot.", "Hand: Show them", "One call each.", "loser shuffles"):
        assert words in text
    assert not re.findall("take away|its holder|may call only", text.lower())


@pytest.mark.parametrize(("months", "sizes"), [([4], [4]), ([3, 2, 2], [2, 2, 3])])
def test_a_yaku_of_months_has_an_example_of_just_those_cards(months, sizes):
    variant = standard(yaku={"mine": {"months": months, "points": 2, "for_each": True}})
    entry = rule_sheet(variant).yaku[-1]
    assert sorted(Counter(card.month for card in entry.example).values()) == sizes
    assert (entry.points, dict(variant.score(entry.example).yaku)) == ("2+", {"mine": 2})


@pytest.mark.parametrize(
    ("keys", "said", "unsaid"),
    [
        ({"rounds": False, "target_score": 50}, "no limit of rounds", "early"),
        ({"who_scores": "everyone"}, "Every player scores", "Only the winner"),
        ({"may_stop": False, "who_scores": "everyone"}, "Nobody stops", "To stop after calling"),
        ({"draw": "first"}, "play any two cards", "turn the top card"),
        ({"play_until": "stock-empty"}, "on your last turn", "your last card"),
        ({"yaku_paid": "best"}, "only the best", "Add up"),
        ({"yaku": {"chaff": {"prompts": False}}}, "a yaku other than Chaff", "a yaku after"),
        ({"either_or_card": "sake-cup"}, "animal or chaff", "animal and chaff"),
        (
            {"deal_checks": {"four-on-field": {"then": "draw"}}},
            "After a drawn round",
            "month, deal",
        ),
    ],
)
def test_a_house_rule_takes_the_place_of_the_usual_one(keys, said, unsaid):
    usual, text = sheet_text(standard()), sheet_text(standard(**keys))
    assert (said in usual, said in text, unsaid in text) == (False, True, False)


def test_origins_tell_of_notes_descriptions_and_defaults_that_a_line_set(write):
    lines = "notes: [Bow.]\nmay_call: {formula: calls < 1, description: Once.}\nplayers: 2"
    shown = run("show", write("v.yaml", f"extends: standard\n{lines}\n"), "--origins").stdout
    for value, line in [("notes: Bow.", 2), ("may_call.description: Once.", 3), ("players: 2", 4)]:
        assert re.search(rf"{value}\s.*v.yaml:{line}", shown)


def test_any_of_a_few_named_cards_pictures_them_all():
    birds = ["crane", "warbler", "geese", "swallow"]
    row = {"needs": [{"count": 3, "of": birds}], "points": 5}
    entry = rule_sheet(koikoi.load_variant(overrides={"yaku.birds": row})).yaku[-1]
    assert list(entry.example) == birds
