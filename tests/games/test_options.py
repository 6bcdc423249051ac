"""Each house rule in docs/games.md and go-stop.md, as written, beside the game without it."""

import io
import re
from functools import cache

import pytest
import yaml

import koikoi
from koikoi.testing import deal, finish
from support import ROOT
from support.naive_games.cards import DECK, months
from support.naive_games.layouts import (
    P2,
    P3,
    PINES,
    PLUMS,
    Q3,
    THREE_PINES,
    cards,
    changes,
    ending_with,
    field,
    game,
    last_turn,
    pile,
    ppeok_run,
    totals,
    turn,
)
from support.positions import POETRY, after, names, offered, run_out


def documented_rows():
    text = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    house_rules = text.split("\n## House rules\n")[1].split("\n## ")[0]
    korean = (ROOT / "docs" / "go-stop.md").read_text(encoding="utf-8")
    others = korean.split("\n### Other rules\n")[1].split("| Value |")[0]
    return {
        (section.split()[0], words): lines.strip("`")
        for section in [f"go-stop {others}", *house_rules.split("\n### ")[1:]]
        for words, lines in re.findall(r"^\| (.+?) \| (.+) \|$", section, re.MULTILINE)
        if words not in ("For", "---")
    }


ROWS = documented_rows()
TESTED = set()


@cache
def with_row(name, row, mods=()):
    lines = ROWS[row]
    # A row in braces holds several keys. Any other is read by koikoi just as it is written.
    lines = yaml.safe_dump(yaml.safe_load(lines)) if lines.startswith("{") else lines
    return koikoi.load_variant(io.StringIO(f"extends: {name}\n{lines}\n"), mods=mods)


def option(name, words):
    """Give the test `both`: the game as bundled, and with the row that has these words."""
    TESTED.add((name, words))
    return pytest.mark.parametrize("both", [(name, words)], indirect=True, ids=[name])


@pytest.fixture
def both(request):
    name, _ = request.param
    return game(name), with_row(name, request.param)


def changes_for(both, piles, **position):
    return [changes(ending_with(variant, piles, **position)) for variant in both]


def opening(both, **layout):
    """How a deal ends at once: whether it was void, the changes, and the next stake."""
    matches = [deal(variant, **layout) for variant in both]
    return [(m.results[0].void, changes(m), m.view(0).counter("stake")) for m in matches]


def test_every_row_has_a_test():
    assert set(ROWS) == TESTED


@pytest.mark.parametrize("row", [row for row in ROWS if row[0] == "go-stop"], ids=lambda r: r[1])
def test_the_rows_of_go_stop_fit_matgo(row):
    variant = with_row("matgo", row)
    assert variant.to_document() != game("matgo").to_document()
    assert sum(run_out(koikoi.Match(variant, seed=1)).payments) == 0


# Go-Stop

REDEAL, NAGARI = (True, (0, 0, 0), 1), (False, (0, 0, 0), 2)


@option("go-stop", "A minimum of 5: to stop, for bonuses and for a chongtong")
def test_a_minimum_of_5(both):
    assert [variant.stop_minimum for variant in both] == [3, 5]
    assert [changed for _, changed, _ in opening(both, hand=PINES)] == [(6, -3, -3), (10, -5, -5)]
    ppeok = {"hand": "crane", "field": "pine-chaff-1", "stock": "pine-ribbon"}
    assert [after(deal(v, **ppeok), "play crane").totals[0] for v in both] == [6, 10]


def scores_against(both, own, theirs):
    """What the next player owes."""
    sheets = [variant.score(own, opponent_captured=theirs) for variant in both]
    return [sheet.payers.get(1, sheet).score for sheet in sheets]


@option("go-stop", "Pi-bak with up to 6 chaff")
def test_pi_bak_up_to_6(both):
    chaff = [card for card in koikoi.DECK if "-chaff-" in card.id]
    assert scores_against(both, chaff[:12], chaff[12:18]) == [3, 6]


@option("go-stop", "Godori is worth 7")
def test_godori_is_worth_7(both):
    assert scores_against(both, "warbler cuckoo geese", "crane") == [5, 7]


@option("go-stop", "No loser's share is more than 100")
def test_no_share_is_more_than_100(both):
    brights, given = (
        "crane curtain moon rain-man phoenix",
        {"opponent_captured": "boar", "calls": 4},
    )
    # (15 + 4) x 4 for the Gos, and x 2 for gwang-bak
    sheets = [variant.score(brights, **given) for variant in both]
    assert [sheet.payers.get(1, sheet).score for sheet in sheets] == [152, 100]


@option("go-stop", "No jokers")
def test_no_jokers(both):
    deals = [koikoi.Match(variant, 1).record().deals[0] for variant in both]
    assert [len(dealt.stock) for dealt in deals] == [24, 21]
    assert names([*sum(deals[1].hands, ()), *deals[1].field, *deals[1].stock]) == DECK


@option("go-stop", "Four on the field is a nagari")
def test_a_field_four_is_a_nagari(both):
    assert opening(both, field=PINES) == [REDEAL, NAGARI]


@option("go-stop", "Four on the field wins for the dealer")
def test_a_field_four_wins_for_the_dealer(both):
    assert opening(both, field=PINES, dealer=1) == [REDEAL, (False, (-3, 6, -3), 1)]


def test_in_matgo_a_field_four_wins_matgos_minimum():
    check = {"then": "win", "points": '7 * counter("stake")'}
    variant = koikoi.load_variant({"extends": "matgo", "deal_checks": {"four-on-field": check}})
    assert changes(deal(variant, field=PINES)) == (7, -7)


@option("go-stop", "A chongtong pays 10")
def test_a_chongtong_pays_10(both):
    assert [changes(deal(variant, hand=PINES)) for variant in both] == [(6, -3, -3), (20, -10, -10)]


@option("go-stop", "Its holder may play on")
def test_the_holder_of_a_chongtong_may_win_or_play_on(both):
    wins, plays_on = (deal(both[1], hands=["", PINES]) for _ in range(2))
    assert (wins.seat, offered(wins)) == (1, {f"do win {PINES}", "do play-on"})
    assert changes(after(wins, f"do win {PINES}")) == (-3, 6, -3)
    assert (len(after(plays_on, "do play-on").results), plays_on.seat) == (0, 0)


@option("go-stop", "Its holder may play on")
def test_several_optional_chongtong_are_still_a_redeal(both):
    assert [[r.void for r in deal(v, hands=[PINES, PLUMS]).results[:1]] for v in both] == [
        [True]
    ] * 2


@option("go-stop", "Several chongtong are a nagari")
def test_several_chongtong_are_a_nagari(both):
    assert opening(both, hands=[PINES, PLUMS]) == [REDEAL, NAGARI]


@option("go-stop", "Of several, the first from the dealer wins")
@pytest.mark.parametrize(("dealer", "expected"), [(1, (-3, 6, -3)), (2, (6, -3, -3))])
def test_of_several_chongtong_the_first_from_the_dealer_wins(both, dealer, expected):
    assert opening(both, hands=[PINES, PLUMS], dealer=dealer) == [REDEAL, (False, expected, 1)]


@option("go-stop", "A last turn's ppeok takes all three")
def test_a_last_turns_ppeok_takes_all_three_and_steals_nothing(both):
    layout = {"cards_left": 1, "captured": ["", "plum-chaff-1"]}
    matches = [turn(v, "crane", "pine-ribbon moon", "pine-chaff-1", **layout) for v in both]
    piles = [pile(after(match, "play crane"), 0) for match in matches]
    assert piles == [{"crane", "pine-ribbon"}, cards(THREE_PINES)]


@option("go-stop", "The third ppeok of a run pays four times")
def test_the_third_ppeok_of_a_run_pays_four_times(both):
    assert [changes(ppeok_run(variant, 3)) for variant in both] == [(42, -21, -21), (48, -24, -24)]


@option("go-stop", "No bonuses")
def test_without_bonuses_only_the_third_ppeok_is_paid(both):
    assert [changes(ppeok_run(variant, 3)) for variant in both] == [(42, -21, -21), (6, -3, -3)]
    ttadak = {"hand": "crane", "field": "pine-chaff-1 pine-chaff-2", "stock": "pine-ribbon"}
    paid = [totals(after(deal(variant, **ttadak), "play crane")) for variant in both]
    assert paid == [(6, -3, -3), (0, 0, 0)]


@option("go-stop", "The cup counts the way that pays more, and is never stolen")
def test_the_cup_counts_the_better_way_unasked_and_is_never_stolen(both):
    piles = ["sake-cup triple-joker double-joker-1 double-joker-2 lightning plum-chaff-1"]
    asked, unasked = (turn(v, "crane", "moon", "deer", captured=piles) for v in both)
    assert offered(after(asked, "play crane")) == {"choose animal", "choose chaff"}
    assert after(unasked, "play crane").view().scoresheet.yaku == {"chaff": 3}

    # The cup is the lowest card of a pile in which it counts as chaff.
    piles = ["", "sake-cup triple-joker double-joker-1 double-joker-2 lightning yellow-paulownia"]
    match = after(turn(both[1], "crane", "moon", "pine-ribbon", captured=piles), "play crane")
    assert pile(match, 0) == {"crane", "pine-ribbon", "lightning"}


@option("go-stop", "The iris animal takes the cup's place")
def test_the_iris_animal_converts_and_the_cup_does_not(both):
    chaff = "triple-joker double-joker-1 double-joker-2 lightning plum-chaff-1"
    piles = [[f"{card} {chaff}", "boar", "geese"] for card in ("sake-cup", "bridge")]
    cup, iris = (turn(both[1], "crane", "moon", "deer", captured=held) for held in piles)
    assert after(cup, "play crane").seat == 1
    assert changes(after(iris, "play crane", "choose chaff", "stop")) == (6, -3, -3)


@option("go-stop", "Jokers steal")
@pytest.mark.parametrize(
    ("hand", "stock", "moves"),
    [
        ("crane triple-joker", "boar deer", ["play triple-joker", "play crane"]),
        ("crane", "triple-joker deer", ["play crane"]),
    ],
    ids=["laid down", "flipped"],
)
def test_a_captured_joker_steals_once_and_a_stolen_one_does_not(both, hand, stock, moves):
    piles = ["", "plum-chaff-1 plum-chaff-2", "double-joker-1"]
    taken = [pile(after(turn(v, hand, "moon", stock, captured=piles), *moves), 0) for v in both]
    assert taken == [{"triple-joker"}, {"triple-joker", "plum-chaff-1", "double-joker-1"}]


@option("go-stop", "Jokers steal")
def test_the_jokers_in_a_ppeok_steal_when_it_is_captured(both):
    hands, stock = ["crane", "pine-chaff-2"], "triple-joker pine-chaff-1 deer"
    piles = ["", "", "plum-chaff-1 plum-chaff-2 iris-chaff-1"]
    matches = [turn(v, hands, "pine-ribbon", stock, captured=piles) for v in both]
    left = [pile(after(match, "play crane", "play pine-chaff-2"), 2) for match in matches]
    assert left == [{"plum-chaff-2", "iris-chaff-1"}, {"iris-chaff-1"}]


@option("go-stop", "Two-card bombs")
def test_a_two_card_bomb_steals_once_and_gives_one_pass_without_doubling(both):
    piles = ["peony-ribbon chrysanthemum-ribbon maple-ribbon", "moon plum-chaff-1 plum-chaff-2"]
    layout = "crane pine-ribbon", "pine-chaff-1 pine-chaff-2", "deer"
    without, match = (turn(variant, *layout, captured=piles) for variant in both)
    assert offered(match) - offered(without) == {"do bomb crane pine-ribbon"}
    after(match, "do bomb crane pine-ribbon")
    assert pile(match, 0) == cards(f"{piles[0]} {PINES} plum-chaff-1")
    assert match.view(0).passes == 1
    assert changes(after(match, "stop")) == (3, -3, 0)


@option("go-stop", "The victim picks the stolen card")
def test_each_victim_picks_the_stolen_card(both):
    piles = ["", "plum-chaff-1 lightning warbler", "iris-chaff-1 triple-joker"]
    match = after(turn(both[1], "crane", "moon", "pine-ribbon", captured=piles), "play crane")
    assert (match.seat, offered(match)) == (1, {"do give plum-chaff-1", "do give lightning"})
    after(match, "do give lightning", "do give triple-joker")
    assert pile(match, 0) == {"crane", "pine-ribbon", "lightning", "triple-joker"}


def test_in_matgo_a_victim_who_picks_a_single_chaff_for_an_own_ppeok_gives_another():
    variant = with_row("matgo", ("go-stop", "The victim picks the stolen card"))
    hands, stock = ["crane pine-chaff-2", "moon"], "pine-chaff-1 deer bridge"
    piles = ["", "plum-chaff-1 lightning triple-joker"]
    match = turn(variant, hands, "pine-ribbon", stock, captured=piles)
    after(match, "play crane", "play moon", "play pine-chaff-2", "do give-first plum-chaff-1")
    assert offered(match) == {"do give lightning", "do give triple-joker"}


def stakes_after_nagari(both, stake):
    piles = [months(4, 5), {"deer"}, {"boar"}]
    matches = [ending_with(variant, piles, counters={"stake": stake}) for variant in both]
    return [match.view(0).counter("stake") for match in matches]


@option("go-stop", "The stake doubles only once")
def test_the_stake_doubles_only_once(both):
    assert (stakes_after_nagari(both, 1), stakes_after_nagari(both, 2)) == ([2, 2], [4, 2])


@option("go-stop", "The stake has no cap to speak of")
def test_the_stake_passes_8(both):
    assert stakes_after_nagari(both, 8) == [8, 16]


# Hachi-hachi


@option("hachi-hachi", "A kan of 10")
def test_a_kan_of_10(both):
    assert [finish(v, "stop", captured=[POETRY]).payments[1] for v in both] == [-84, -70]
    assert (both[1].sitting_out.drop_out_fee, both[1].sitting_out.drop_out_step) == (10, 5)


@option("hachi-hachi", "All new tokens multiply, and none is carried")
def test_all_new_tokens_multiply(both):
    layout = {"captured": [POETRY], "dealt_to_field": "moon phoenix"}
    assert [finish(v, "stop", **layout).payments[1] for v in both] == [-84 * 4, -84 * 8]


@option("hachi-hachi", "Boar-Deer-Butterflies is 7 kan")
def test_boar_deer_butterflies_is_7_kan(both):
    assert [variant.score("boar deer butterflies").points for variant in both] == [0, 84]


@option("hachi-hachi", "Three Pairs pays 5 kan")
def test_three_pairs_pays_5_kan(both):
    hand = "crane pine-ribbon warbler plum-ribbon curtain cherry-ribbon deer"
    layout = {"captured": list(map(sorted, Q3)), "dealt_hands": [hand]}
    # The second seat has 68 card points, against a par of 88.
    assert [finish(v, **layout).payments[1] for v in both] == [-20 - 48, -20 - 60]


@option("hachi-hachi", "The dealer pays for a sale too")
def test_the_dealer_pays_for_a_sale_too(both):
    assert [v.sitting_out.sales_paid_by for v in both] == ["non-dealers", "all-players"]
    assert both[1].sitting_out.drop_out_fee == 12


# Hana-awase


@option("hana-awase", "Ten cards each")
def test_ten_cards_each_in_hana_awase(both):
    views = [deal(variant).view(0) for variant in both]
    assert [(len(view.hand), len(view.field)) for view in views] == [(8, 8), (10, 8)]


@option("hana-awase", "Four of a month in hand is a redeal")
def test_four_in_hand_is_a_redeal(both):
    assert [[r.void for r in deal(v, hand=PINES).results[:1]] for v in both] == [[], [True]]


@option("hana-awase", "Just cards and your own yaku")
def test_just_cards_and_ones_own_yaku(both):
    assert changes_for(both, P2) == [(70, -70), (162 + 160, 102 + 120)]


@option("hana-awase", "Chaff is worth nothing")
def test_without_chaff_the_par_is_a_share_of_240(both):
    piles = [months(1, 2, 3, 8), DECK - months(1, 2, 3, 8)]  # yaku of 70 and 140
    assert changes_for(both, piles) == [(-99, 99), (95 - 120 - 70, 145 - 120 + 70)]


@option("hana-awase", "Nobody scores if anyone has 20 card points or fewer")
@pytest.mark.parametrize(("extra", "is_fuke"), [("", True), ("plum-chaff-1", False)])
def test_fuke(both, extra, is_fuke):
    poor = cards(f"crane {extra}")
    usual, changed = changes_for(both, [DECK - poor, poor])
    assert usual[0] > 0
    assert changed == ((0, 0) if is_fuke else usual)


@option("hana-awase", "All four willows cancel every yaku")
def test_the_willows_cancel_every_yaku(both):
    assert changes_for(both, P2) == [(70, -70), (30, -30)]
    usual, changed = changes_for(both, [P2[0] - {"lightning"}, P2[1] | {"lightning"}])
    assert usual == changed == (59, -59)


@option("hana-awase", "The rain man spoils the drink")
@pytest.mark.parametrize(
    ("drink", "points"), [("sake-cup moon", 20), ("sake-cup moon curtain", 40)]
)
def test_the_rain_man_spoils_his_owners_drink(both, drink, points):
    assert [variant.score([*drink.split(), "rain-man"]).points for variant in both] == [points, 0]
    assert both[1].score(drink.split(), opponent_captured=["rain-man"]).points == points


@option("hana-awase", "Mushi's wild lightning")
def test_a_wild_lightning_takes_a_card_and_sweeps(both):
    usual, wild = (turn(variant, "lightning", "moon swallow", "deer") for variant in both)
    assert pile(after(usual, "play lightning"), 0) == {"lightning", "swallow"}
    assert pile(after(wild, "play lightning"), 0) == {"lightning", "moon"}
    assert set().union(*map(names, run_out(koikoi.Match(both[1], 1)).captured)) == DECK


# Min-hwatu


@option("min-hwatu", "A par")
def test_a_par_of_an_even_share(both):
    assert changes_for(both, P2) == [(100, 140), (-20, 20)]
    three = with_row("min-hwatu", ("min-hwatu", "A par"), mods=("three-players",))
    assert changes(ending_with(three, P3)) == (35 - 80, 140 - 80, 65 - 80)


@option("min-hwatu", "Five Birds")
def test_five_birds(both):
    piles = [P2[0] | {"cuckoo"}, P2[1] - {"cuckoo"}]
    assert changes_for(both, piles) == [(110, 130), (160, 80)]


@option("min-hwatu", "Five Brights")
def test_five_brights(both):
    assert changes_for(both, P2) == [(100, 140), (150, 90)]
    assert both[1].score(["crane", "curtain", "moon", "phoenix"]).points == 0


@option("min-hwatu", "All the paulownia")
def test_all_the_paulownia(both):
    assert changes_for(both, P2) == [(100, 140), (120, 120)]


# Mushi


@option("mushi", "Four pairs on the field are a redeal")
def test_four_field_pairs_are_a_redeal(both):
    pairs = "crane pine-ribbon warbler plum-ribbon curtain cherry-ribbon moon geese"
    assert [[r.void for r in deal(v, field=pairs).results[:1]] for v in both] == [[], [True]]


@option("mushi", "No Five Brights")
def test_no_five_brights(both):
    assert changes_for(both, [P2[0], P2[1] - months(6, 7)]) == [(102, -102), (72, -72)]


# Sakura


@option("sakura", "A round ends with the hands")
def test_a_round_ends_with_the_hands(both):
    def flips(variant):
        match = koikoi.Match(variant, seed=1)
        run_out(match)
        return sum(event.kind == "draw" for event in match.events)

    assert [flips(variant) for variant in both] == [24, 16]


def blocked_gaji(variant):
    hands = ["lightning", "pine-ribbon pine-chaff-1 pine-chaff-2"]
    return after(turn(variant, hands, "crane moon", "deer"), "play lightning", "take crane")


@option("sakura", "A gaji that meets a hiki stays on the field")
def test_a_blocked_gaji_stays_on_the_field(both):
    usual, match = map(blocked_gaji, both)
    assert offered(usual) == {"do gaji moon"}
    assert (pile(match, 1), field(match)) == (cards(PINES), {"lightning", "moon", "deer"})


@option("sakura", "Or goes to the hand")
def test_a_blocked_gaji_returns_to_the_hand(both):
    match = blocked_gaji(both[1])
    assert (pile(match, 1), field(match)) == (cards(PINES), {"moon", "deer"})
    assert "lightning" in match.view(0).hand


@option("sakura", "The gaji's user gets all that is left")
def test_the_gajis_user_gets_the_odd_willow_too(both):
    matches = [last_turn(v, P2, "lightning", "deer swallow", "maple-ribbon") for v in both]
    results = [after(match, "play lightning", "take deer").results[0] for match in matches]
    assert ["swallow" in result.captured[0] for result in results] == [False, True]


@option("sakura", "Count rounds won, and a long lead as two or three")
@pytest.mark.parametrize(
    ("moved", "lead", "wins"),
    [
        ("", 40, 1),
        ("swallow", 50, 2),
        ("swallow phoenix", 90, 2),
        ("swallow phoenix rain-man", 100, 3),
    ],
)
def test_a_lead_of_50_is_two_wins_and_of_100_three(both, moved, lead, wins):
    usual, counted = changes_for(both, [P2[0] - cards(moved), P2[1] | cards(moved)])
    assert (usual[1] - usual[0], counted) == (lead, (0, wins))


# Roppyakken


@option("roppyakken", "Ten cards each")
def test_ten_cards_each_use_the_whole_stock(both):
    def flips(variant):
        match = deal(variant)
        run_out(match)
        return sum(event.kind == "draw" for event in match.events)

    assert [flips(variant) for variant in both] == [16, 20]


@option("roppyakken", "Only a willow takes the rain man from the field")
def test_only_a_willow_takes_the_rain_man(both):
    matches = [after(turn(v, "crane", "rain-man", "lightning"), "play crane") for v in both]
    assert [pile(m, 0) for m in matches] == [{"crane", "rain-man"}, {"lightning", "rain-man"}]


@option("roppyakken", "The highest total always wins")
def test_the_highest_total_beats_dry_four(both):
    assert [ending_with(v, P2, totals=[-2000, 0]).winners for v in both] == [(0,), (1,)]


@option("roppyakken", "The willow ribbon is not among the seven")
def test_the_willow_ribbon_is_not_among_the_seven(both):
    assert changes_for(both, [P2[1] | {"willow-ribbon"}, set()]) == [(1330, 0), (730, 0)]
    assert changes_for(both, [P2[1] | {"plum-ribbon"}, set()]) == [(1330, 0), (1330, 0)]


@option("roppyakken", "A target of 300")
@pytest.mark.parametrize(("before", "is_over"), [(259, False), (260, True)])
def test_a_target_of_300(both, before, is_over):
    matches = [ending_with(v, [months(5, 6), months(7)], totals=[before, 0]) for v in both]
    assert [match.is_over for match in matches] == [False, is_over]


@option("roppyakken", "Nobody scores if anyone's round is worth 30 or less")
@pytest.mark.parametrize(
    ("poor", "usual", "is_fuke"),
    [
        ("boar clover-ribbon swallow", 30, True),
        ("boar clover-ribbon swallow geese", 40, False),
        ("pine-ribbon plum-ribbon cherry-ribbon", 130, False),
    ],
)
def test_a_round_worth_30_or_less_voids_every_score(both, poor, usual, is_fuke):
    expected = [(40, usual), (0, 0) if is_fuke else (40, usual)]
    assert changes_for(both, [months(5, 6), cards(poor)]) == expected


@option("roppyakken", "Bonuses for the dealt hand")
@pytest.mark.parametrize(
    ("hand", "bonus"),
    [
        ("crane pine-ribbon moon geese boar deer cuckoo bridge", 0),
        (f"{THREE_PINES} moon boar deer cuckoo bridge", 200),
        (f"{THREE_PINES} warbler plum-ribbon plum-chaff-1 moon boar", 400),
        (" ".join(f"{f}-chaff-{n}" for f in ("pine", "plum", "iris", "maple") for n in "12"), 400),
    ],
    ids=["none", "one triple", "two triples", "nothing of worth"],
)
def test_bonuses_for_the_dealt_hand(both, hand, bonus):
    usual, changed = (run_out(deal(variant, hand=hand)).payments for variant in both)
    assert changed[0] - usual[0] == bonus
