"""What cards count as: the either-or card's better reading, and tags that a house has changed."""

import json

import pytest

import koikoi
from koikoi.testing import deal
from support import run
from support.naive_games.layouts import changes, field, game, pile, turn
from support.positions import after, offered
from support.scorekeeper import Keeper

SINGLES = [card.id for card in koikoi.DECK if "-chaff-" in card.id]
SEVEN_ANIMALS = ["warbler", "cuckoo", "geese", "bridge", "boar", "deer", "sake-cup"]
BEST = {"either_or_choice": "best"}


def matgo(*mods, **keys):
    return koikoi.load_variant({"extends": "matgo", "mods": list(mods), **keys})


@pytest.mark.parametrize("keys", [{}, BEST, {"either_or_choice": "owner"}])
def test_the_better_reading_is_the_one_that_is_paid_more(keys):
    # As an animal: (5 + 3 + 1) x 2 for seven animals. As chaff: 5 + 2 + 3.
    sheet = matgo(**keys).score(SEVEN_ANIMALS + SINGLES[:10], opponent_captured=SINGLES[10:18])
    assert (sheet.score, sheet.counted_as) == (18, {"sake-cup": "animal"})


def test_the_command_and_the_scorebook_take_the_better_reading():
    typed = run("score", "matgo", *SEVEN_ANIMALS, "10 chaff", "--format", "json")
    assert json.loads(typed.stdout)["score"] == 18
    sides = [{"captured": SEVEN_ANIMALS, "chaff": 10}, {"chaff": 8}]
    assert Keeper("matgo").add(0, sides=sides).result.payments == (18, -18)


def test_play_pays_the_better_reading():
    held = [card for card in SEVEN_ANIMALS if card != "deer"] + SINGLES[:9]
    piles = [held, SINGLES[10:18]]
    match = turn(matgo(**BEST), "deer", "maple-chaff-1 crane", "phoenix", captured=piles)
    assert match.view(0).captured("chaff") == 9
    assert changes(after(match, "play deer", "stop")) == (18, -18)


def test_each_payers_baks_count_toward_the_better_reading():
    # Either way it is 4 points, and as chaff both losers have pi-bak.
    held = "pine-ribbon plum-ribbon cherry-ribbon sake-cup bridge butterflies boar deer"
    sides = [{"captured": held.split(), "chaff": 8}, {"chaff": 3}, {"chaff": 4}]
    assert Keeper("go-stop").add(0, sides=sides).result.payments == (16, -8, -8)


def test_a_reading_with_too_few_points_to_stop_is_not_paid():
    # As an animal it is 3 + 1, which would be doubled to 8. As chaff it is 2 + 3.
    animals = ["bridge", "butterflies", "boar", "deer", "swallow", "geese", "sake-cup"]
    piles = {"captured": animals + SINGLES[:10], "opponent_captured": SINGLES[10:18]}
    assert matgo(stop_minimum=4).score(**piles).score == 8
    assert matgo(stop_minimum=5).score(**piles).score == 5


def test_an_owner_who_was_never_asked_is_paid_for_the_better_reading():
    pets = {"pets": {"name": "Pets", "add": 'captured("animal")'}}
    rules = koikoi.load_variant({"extends": "cup-by-choice", "modifiers": pets})
    piles = ["sake-cup pine-ribbon plum-ribbon", ""]
    match = turn(rules, "cherry-ribbon", "cherry-chaff-1", "phoenix", captured=piles)
    assert changes(after(match, "play cherry-ribbon", "stop")) == (6, 0)


def test_a_losers_cup_is_read_again_after_a_theft():
    pets = {"pets": {"name": "Pets", "add": 'opponent_captured("animal")'}}
    rules = matgo(**BEST, modifiers=pets, plugins={"go-stop": {"cup_is_safe": True}})
    piles = [["warbler", "cuckoo", "geese", "crane", "curtain", "moon"], ["sake-cup", *SINGLES[:8]]]
    hands = ["maple-chaff-1", "iris-ribbon"]
    stock = "peony-ribbon maple-chaff-2"
    match = turn(rules, hands, "phoenix", stock, captured=piles, seat=1)
    assert after(match, "play iris-ribbon").view(1).counted_as == "chaff"
    [result] = after(match, "play maple-chaff-1", "stop").results
    own, theirs = result.captured
    # Godori and Three Brights, with gwang-bak. The loser owes less if the cup is no animal.
    assert result.score == rules.score(own, opponent_captured=theirs).score == (5 + 3) * 2


def test_a_losers_cup_is_of_one_kind_and_converts_only_if_that_lowers_the_payment():
    def score(modifier, **keys):
        rules = matgo(modifiers={"ours": {"name": "Ours", **modifier}}, **keys)
        return rules.score(SINGLES[:16], opponent_captured=["sake-cup", *SINGLES[16:22]]).score

    # As an animal the loser has pi-bak, and as chaff no animal.
    assert score({"when": 'not opponent_captured("animal")', "times": 2}) == 14
    assert score({"when": 'not opponent_captured("animal")', "times": 3}) == 14
    assert score({"add": 'opponent_captured("animal")'}) == 7


def test_an_owners_choice_stands_though_it_brings_pi_bak():
    piles = {"captured": SINGLES[:16], "opponent_captured": ["sake-cup", *SINGLES[16:22]]}
    assert matgo(either_or_choice="owner").score(**piles, counted_as="animal").score == 14


FIVE_ANIMALS = ["sake-cup", "warbler", "cuckoo", "bridge", "geese"]


def test_what_a_plugin_pays_counts_toward_the_better_reading(plugin):
    arguments = plugin("""
        @hookimpl
        def koikoi_payments(result, table):
            return [paid * (10 if table.captured("animal") >= 5 else 1) for paid in result.payments]
    """)
    arguments["overrides"]["cards.sake-cup.chaff"] = 2
    keeper = Keeper(koikoi.load_variant("cup-best-reading", **arguments))
    assert keeper.add(0, " ".join(FIVE_ANIMALS + SINGLES[:10])).result.payments == (20, 0)


def test_only_whoever_stops_needs_the_points_to_stop():
    zoo = {"name": "Zoo", "when": 'captured("animal") >= 5', "times": 10}
    keys = {"cards.sake-cup.chaff": 2, "modifiers.zoo": zoo}
    keeper = Keeper("cup-best-reading", ["both-score", "three-to-stop"], **keys)
    sides = [{}, {"captured": FIVE_ANIMALS, "chaff": 10}]
    assert keeper.add(0, "crane curtain phoenix", sides=sides).result.payments == (5, 20)


@pytest.mark.parametrize(
    ("cards", "victim", "stolen"),
    [
        ({"bridge": {"animal": False, "chaff": 2}}, "bridge", {"bridge"}),
        ({"pine-chaff-1": {"chaff": False}}, "pine-chaff-1", set()),
        ({"pine-chaff-1": {"chaff": 3}}, "pine-chaff-1 lightning", {"lightning"}),
        ({"lightning": {"chaff": 1}}, "lightning paulownia-chaff-1", {"lightning"}),
    ],
)
def test_a_theft_goes_by_the_variants_tags_and_weights(cards, victim, stolen):
    match = turn(matgo(cards=cards), "deer", "crane", "maple-ribbon", captured=["", victim])
    assert pile(after(match, "play deer"), 0) == {"deer", "maple-ribbon"} | stolen


@pytest.mark.parametrize(
    ("rules", "spare", "score"),
    [
        (matgo, "sake-cup", 3),
        (lambda: matgo("cup-animal-only"), "sake-cup", 6),
        (lambda: matgo(cards={"sake-cup": {"chaff": 1}}), "sake-cup", 6),
        (lambda: matgo(either_or_card="bridge", cards={"bridge": {"chaff": 2}}), "bridge", 3),
    ],
)
def test_pi_bak_is_escaped_only_by_a_card_that_can_become_enough_chaff(rules, spare, score):
    assert rules().score(SINGLES[:12], opponent_captured=[spare, *SINGLES[12:18]]).score == score


def test_a_month_run_goes_by_tags():
    def yaku(cards, pile):
        return koikoi.load_variant({"extends": "month-run", "cards": cards}).score(pile).yaku

    assert yaku({"bridge": {"animal": False}}, "cuckoo bridge butterflies swallow") == {}
    assert yaku({"curtain": {"animal": 1}}, "warbler curtain cuckoo") == {"month-run": 3}


@pytest.mark.parametrize(
    ("cards", "is_lucky"),
    [({}, False), ({"swallow": {"animal": False, "chaff": 1}}, True)],
)
def test_a_chaff_hand_goes_by_tags(cards, is_lucky):
    rules = koikoi.load_variant({"extends": "chaff-hand", "cards": cards})
    match = deal(rules, hands=[["swallow", *SINGLES[:14:2]]])
    assert [result.deal_check for result in match.results] == ["chaff-hand"] * is_lucky


def test_the_oni_spares_what_the_variant_calls_chaff():
    cards = {"bridge": {"animal": False, "chaff": 1}, "pine-chaff-1": {"chaff": False, "animal": 1}}
    rules = koikoi.load_variant({"extends": "oni", "cards": cards})
    match = turn(rules, "phoenix", "bridge pine-chaff-1 deer", "geese")
    assert offered(after(match, "play phoenix")) == {"take pine-chaff-1", "take deer"}


def test_a_sweep_steals_what_the_variant_calls_chaff():
    keys = {"cards.bridge": {"animal": False, "chaff": 1}, "plugins.sweep-bonus.steal": True}
    rules = koikoi.load_variant("sweep-bonus", overrides=keys)
    match = turn(rules, "crane", "pine-ribbon deer", "maple-ribbon", captured=["", "bridge"])
    assert "bridge" in pile(after(match, "play crane"), 0)


def test_a_card_dealt_to_the_field_keeps_all_its_kinds_for_a_plugin(plugin):
    arguments = plugin("""
        @hookimpl
        def koikoi_modifiers():
            return [Modifier("pets", add=lambda position: position.dealt_to_field("animal"))]
    """)
    rules = koikoi.load_variant("cup-by-choice", **arguments)
    sheet = rules.score(["sake-cup", *SINGLES[:9]], dealt_to_field="sake-cup", counted_as="chaff")
    assert sheet.added == {"pets": 1}


@pytest.mark.parametrize(("played", "turned"), [("lightning", "swallow"), ("swallow", "lightning")])
def test_a_wild_card_has_its_choice_when_its_own_month_comes_with_it(played, turned):
    def start():
        rules = game("matgo", "wild-lightning")
        match = turn(rules, played, "crane deer", turned, captured=["", "pine-chaff-1"])
        return after(match, f"play {played}")

    assert offered(start()) == {"take crane", "take deer", "take swallow"}
    match = after(start(), "take crane")
    assert (pile(match, 0), field(match)) == ({"lightning", "crane"}, {"deer", "swallow"})
    # Taking the other card of the pair is a jjok, which steals.
    assert pile(after(start(), "take swallow"), 0) == {"lightning", "swallow", "pine-chaff-1"}


def test_two_captures_beside_a_wild_card_are_no_jjok():
    rules, piles = game("matgo", "wild-lightning"), ["", "pine-chaff-1"]
    match = turn(rules, "lightning", "crane deer willow-ribbon", "swallow", captured=piles)
    after(match, "play lightning", "take crane")
    assert pile(match, 0) == {"lightning", "crane", "swallow", "willow-ribbon"}


def test_other_months_still_make_a_ppeok_while_a_wild_card_is_about():
    match = turn(game("matgo", "wild-lightning"), "crane", "pine-ribbon lightning", "pine-chaff-1")
    assert after(match, "play crane").view(0).counter("ppeok") == 1


TWO_WILD = """
    @hookimpl
    def koikoi_wild_cards():
        return {listed}

    @hookimpl
    def koikoi_captures(position, card, captures):
        if card in ("lightning", "phoenix"):
            return {choices}
"""


@pytest.mark.parametrize("listed", [["lightning"], []])
@pytest.mark.parametrize(
    "choices",
    [
        "[[other] for other in position.field] or None",
        "[position.field]",
        "[*captures, []]",
        "[[]]",
    ],
)
def test_a_wild_card_that_is_not_listed_is_an_error_that_names_it(plugin, listed, choices):
    [found] = koikoi.validate("standard", **plugin(TWO_WILD.format(listed=listed, choices=choices)))
    assert found.severity == "error"
    assert "phoenix" in found.message
    assert "koikoi_wild_cards" in found.message


@pytest.mark.parametrize(("listed", "errors"), [(["lightning"], 1), (["lightning", "phoenix"], 0)])
def test_a_card_that_is_wild_on_the_field_must_be_listed_too(plugin, listed, errors):
    source = f"""
        @hookimpl
        def koikoi_wild_cards():
            return {listed}

        @hookimpl
        def koikoi_captures(position, captures):
            return [*captures, *([wild] for wild in position.field & "lightning phoenix")]
    """
    found = koikoi.validate("standard", **plugin(source))
    assert ["take phoenix" in one.message for one in found] == [True] * errors


def test_a_hook_may_rely_on_being_asked_only_about_its_wild_cards(plugin):
    source = """
        @hookimpl
        def koikoi_wild_cards():
            return ["lightning"]

        @hookimpl
        def koikoi_captures(position):
            if "lightning" not in position.field:
                return [[other] for other in position.field.weights("bright")] or None
    """
    assert koikoi.validate("standard", **plugin(source)) == ()


@pytest.mark.parametrize(("name", "card"), [("sakura", "lightning"), ("oni", "phoenix")])
def test_a_wild_card_that_is_left_out_of_the_deck_is_warned_of(name, card):
    found = koikoi.validate({"extends": name, "leave_out": [card], "field_size": 6})
    assert any(one.code == "no-effect" and f"has no {card}" in one.message for one in found)
