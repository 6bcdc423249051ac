"""Games that are played to the end, and Go-Stop. Piles are given as whole months."""

import pytest

import koikoi
from koikoi.scorebook.forms import form_of
from koikoi.scorebook.settlement import ImpossibleError
from support.scorekeeper import Keeper

P2 = [[1, 2, 3, 8, 11, 12], [4, 5, 6, 7, 9, 10]]
P3 = [[1, 2, 3, 8], [4, 5, 7, 11], [6, 9, 10, 12]]
Q3 = [[1, 4, 6, 8, 12], [2, 5, 7, 9], [3, 10, 11]]
P4 = [[3, 8, 9], [6, 7, 10], [1, 2, 12], [4, 5, 11]]
THREE, FOUR, REST = ["three-players"], ["four-players"], {"rest": True}


def pile(keeper, months, *more, **facts):
    """As it would be tapped: plain chaff are only counted."""
    cards = [card.id for card in keeper.variant.deck if card.month in months] + list(more)
    named = [card for card in cards if card not in form_of(keeper.variant).plain_chaff]
    return {"captured": named, "chaff": len(cards) - len(named), **facts}


def piles(keeper, months):
    return [pile(keeper, own) for own in months]


def asked(draft):
    return [(q.key, q.whose) for q in draft.questions if not q.is_rare]


@pytest.mark.parametrize(
    ("name", "mods", "months", "changes"),
    [
        ("hana-awase", [], P2, [70, -70]),
        ("hana-awase", THREE, P3, [65, -41, -24]),
        ("hana-awase", FOUR, P4, [80, -25, -49, -6]),
        ("min-hwatu", [], P2, [100, 140]),
        ("min-hwatu", THREE, P3, [35, 140, 65]),
        ("min-hwatu", FOUR, P4, [10, 65, 0, 165]),
        ("mushi", [], P2, [102, -102]),
        ("sakura", [], P2, [-50, -10]),
        ("sakura", THREE, P3, [-100, -135, -125]),
        ("sakura", FOUR, P4, [70, -5, 25, 0]),
        ("sakura", ["teams"], [P4[0] + P4[2], P4[1] + P4[3]], [45, -55]),
        ("roppyakken", THREE, P3, [690, 480, 320]),
        ("roppyakken", THREE, Q3, [570, 170, 450]),
    ],
)
def test_piles_are_settled_whichever_is_left_as_the_rest(name, mods, months, changes):
    keeper = Keeper(name, mods)
    whole = piles(keeper, months)
    assert form_of(keeper.variant).last_pile_follows
    for sides in ([REST, *whole[1:]], [*whole[:-1], REST]):
        assert list(keeper.draft(sides=sides).outcome.result.payments[: keeper.sides]) == changes
    keeper.add(sides=whole)
    assert keeper.totals == changes


def test_card_points_par_and_yaku_are_shown_line_by_line():
    keeper = Keeper("mushi")
    tapped = "crane curtain warbler geese swallow pine-ribbon plum-ribbon cherry-ribbon"
    own = {"captured": [*tapped.split(), "lightning", "yellow-paulownia"], "chaff": 8}
    draft = keeper.draft(sides=[own, REST])
    assert asked(draft) == [("captured", 0), ("captured", 1)]
    assert draft.outcome.result.payments == (-5, 5)
    [score] = [score for score in draft.scores if score.name == "Aiko"]
    assert [(line.label, line.amount) for line in score.lines] == [
        ("Spring", "25"),
        ("From the bank for card points", "+95"),
        ("To the bank for par", "-115"),
        ("To Ben for the yaku", "-10"),
    ]


def test_a_plugin_sweeps_up_what_is_left_on_the_field():
    keeper = Keeper("mushi")
    keeper.add(sides=[pile(keeper, P2[0], "deer"), REST], field=["maple-chaff-1"])
    assert keeper.totals == [113, -113]


def test_cards_that_are_left_out_are_neither_offered_nor_counted():
    keeper = Keeper("mushi")
    offered = {card.flower for card in keeper.draft().questions[0].cards}
    assert (len(offered), offered & {"peony", "clover"}) == (10, set())
    assert (
        "only 14 are left" in keeper.draft(sides=[{"chaff": 15}, {}]).problem
    )  # 20, less 6 tapped
    with pytest.raises(koikoi.NotationError, match="boar is not in the deck"):
        keeper.add(sides=[{"captured": ["boar"]}, {}])


def test_cards_that_nobody_captured_are_asked_for_where_there_can_be_some():
    keeper = Keeper("sakura")
    sides = [pile(keeper, P2[1]), REST]
    assert asked(keeper.draft(sides=sides)) == [("captured", 0), ("captured", 1), ("field", None)]
    keeper.add(sides=sides, field=["willow-ribbon"])
    assert keeper.totals == [-10, -60]
    assert not form_of(koikoi.load_variant("roppyakken")).last_pile_follows  # 8 are never seen


def test_chaff_with_a_value_or_a_yaku_of_their_own_are_tapped():
    assert "yellow-paulownia" not in form_of(koikoi.load_variant("sakura")).plain_chaff
    flowers = {card.flower for card in form_of(koikoi.load_variant("roppyakken")).plain_chaff}
    assert flowers == {"iris", "peony", "clover", "chrysanthemum"}


def test_piles_that_do_not_make_up_the_deck_are_remarked_on():
    keeper = Keeper("hana-awase")
    assert keeper.draft(sides=piles(keeper, P2)).slips == ()
    short = keeper.draft(sides=piles(keeper, [P2[0][1:], P2[1]]))
    assert short.slips == ("Cards worth 27 points are in nobody's pile.",)


def test_nobody_stops_or_calls_in_a_game_that_is_played_to_the_end():
    for deal in ({"winner": 0, "cards": "crane warbler curtain"}, {"calls": [0]}):
        with pytest.raises(ImpossibleError, match="nobody stops or calls"):
            Keeper("hana-awase").add(**deal)


def test_a_race_goes_on_until_the_target_and_a_deciding_yaku_beats_a_higher_total():
    keeper = Keeper("roppyakken", THREE)
    keeper.add(sides=piles(keeper, Q3))
    assert not keeper.tally.is_over
    dry_four = {"captured": ["crane", "curtain", "moon", "phoenix"]}  # 200 + 600 + 150
    keeper.add(sides=[pile(keeper, [6, 7, 10, 11]), dry_four, {}])  # 130 + 300 + 200 + 50
    assert (keeper.totals, keeper.tally.winners) == ([1250, 1120, 450], (1,))
    keeper.correct(0, sides=piles(keeper, P3))
    assert (keeper.totals, keeper.tally.winners) == ([690, 480, 320], (0,))


def test_a_race_that_is_tied_on_the_target_plays_another_round():
    keeper = Keeper("roppyakken")
    even = [{"captured": ["crane", "moon"]}, {"captured": ["curtain", "phoenix"]}]
    for _ in range(6):
        keeper.add(sides=even)
    assert (keeper.totals, keeper.tally.is_over) == ([600, 600], False)
    keeper.add(sides=[{}, {"captured": ["deer"]}])
    assert keeper.tally.winners == (1,)


@pytest.mark.parametrize(
    ("name", "months", "calls", "shakes", "changes"),
    [
        ("go-stop", [[1, 2, 3, 8], [4], [12]], [0], 0, [21, -14, -7]),
        ("go-stop", [[1, 4, 6, 8, 12], [2, 5], [3, 10, 11]], [0] * 3, 1, [180, -144, -36]),
        ("go-stop", [[1, 2, 3, 8], [4, 5, 7], [12]], [1], 0, [18, -18, 0]),
    ],
)
def test_gos_shakes_and_baks(name, months, calls, shakes, changes):
    keeper = Keeper(name)
    sides = piles(keeper, months)
    keeper.add(0, calls=calls, sides=[sides[0] | {"counters": {"shakes": shakes}}, *sides[1:]])
    assert keeper.totals == changes


def test_a_converted_cup_and_a_joker():
    keeper = Keeper("matgo")
    sides = piles(keeper, [P2[1], [1, 2, 3]])
    assert ("counted_as", None) in asked(keeper.draft(0, sides=sides))
    assert keeper.add(0, sides=sides, calls=[0, 0], counted_as="chaff").result.payments == (32, -32)
    sides = [pile(keeper, Q3[0], "double-joker-1"), pile(keeper, [2, 3, 5, 7, 9, 10, 11])]
    assert keeper.add(0, sides=sides, calls=[1]).result.payments == (16, -16)


def test_a_nagari_doubles_the_next_win_even_one_at_the_deal():
    keeper = Keeper("matgo")
    keeper.add()
    sides = [pile(keeper, P2[0], counters={"shakes": 1}), pile(keeper, [4])]
    assert keeper.add(0, sides=sides, calls=[0] * 4).result.payments == (1728, -1728)
    keeper.add()
    assert keeper.add(1, ending="deal-check", deal_check="chongtong").result.payments == (-14, 14)
    assert keeper.add(1, ending="deal-check", deal_check="chongtong").result.payments == (-7, 7)


def test_a_bonus_is_kept_in_a_nagari_and_beside_a_fixed_win():
    keeper, bonus = Keeper("go-stop"), [{"paid": 6}, {"paid": -3}, {"paid": -3}]
    assert asked(keeper.draft()) == [("paid", 0), ("paid", 1), ("paid", 2)]
    assert "add up to +6" in keeper.draft(sides=[{"paid": 6}, {}, {}]).slips[0]
    assert keeper.draft(sides=bonus).slips == ()
    assert keeper.add(sides=bonus).result.payments == (6, -3, -3)
    assert "Stake 2" in keeper.draft(0, ending="plugin").questions[0].help
    assert keeper.add(0, ending="plugin", score=6, sides=bonus).result.payments == (18, -9, -9)


def test_questions_use_the_games_word_offer_its_jokers_and_pass_over_hidden_counters():
    questions = Keeper("matgo").draft(0, "crane curtain moon warbler cuckoo geese").questions
    assert {q.label for q in questions if q.key == "calls"} == {"Calls of Go"}
    jokers = [card.id for card in questions[0].cards if not card.month]
    assert jokers == ["double-joker-1", "triple-joker"]
    assert {q.id for q in questions if q.key == "counters" and not q.is_rare} == {"shakes"}
