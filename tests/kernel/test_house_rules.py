"""House rules for turns, calls, scores and the match. The values come from the rules, by hand."""

import pytest

import koikoi
from koikoi.testing import deal
from support import CHAFF, standard
from support.positions import FOUR_ANIMALS, POETRY, after, moon_taken, names, offered, run_out

CALL = {"stop", "koikoi"}
NINE_CHAFF = " ".join(CHAFF[:9])
FIVE_ANIMALS = "warbler cuckoo butterflies swallow deer"


def mod(name, **keys):
    return standard(mods=[name], **keys)


def cup_taken(variant, pile):
    cards = {"hand": "sake-cup", "field": "chrysanthemum-ribbon", "stock": "lightning"}
    return after(deal(variant, captured=[pile], **cards), "play sake-cup")


@pytest.mark.parametrize(("kind", "yaku"), [("animal", "animals"), ("chaff", "chaff")])
def test_the_cup_scores_one_way_or_the_other(kind, yaku):
    match = cup_taken(mod("cup-by-choice"), f"{FOUR_ANIMALS} {NINE_CHAFF}")
    assert offered(match) == {"choose animal", "choose chaff"}
    assert after(match, f"choose {kind}").view().scoresheet.yaku == {yaku: 1}
    assert after(match, "stop").results[0].payments == (1, 0)


@pytest.mark.parametrize(("name", "points"), [("standard", 2), ("cup-best-reading", 1)])
def test_the_cup_with_no_choice_to_make(name, points):
    match = cup_taken(koikoi.load_variant(name), f"{FOUR_ANIMALS} {NINE_CHAFF}")
    assert after(match, "stop").results[0].payments == (points, 0)


def test_the_cup_serves_viewing_and_asks_nothing_until_it_matters():
    match = cup_taken(mod("cup-by-choice"), "moon")
    assert (offered(match), match.view().scoresheet.yaku) == (CALL, {"moon-viewing": 5})


def test_the_choice_of_the_cup_lasts_the_round():
    match = deal(
        mod("cup-by-choice"),
        hands=["sake-cup boar", "rain-man"],
        captured=[FOUR_ANIMALS],
        field="chrysanthemum-ribbon clover-ribbon",
        stock="phoenix crane curtain",
    )
    after(match, "play sake-cup", "choose chaff", "play rain-man", "play boar")
    assert (offered(match), match.view().scoresheet.yaku) == (CALL, {"animals": 1})


def test_draw_first_hides_the_card_and_checks_yaku_once():
    match = deal(
        mod("draw-first"),
        hand="moon",
        captured=["crane curtain"],
        field="pampas-chaff-1 clover-chaff-1",
        stock="boar",
    )
    assert (len(match.view().hand), "boar" in match.view(1).unseen) == (9, True)
    assert "play boar" in offered(after(match, "play moon"))
    assert offered(after(match, "play boar")) == CALL
    assert (len(match.view().hand), names(match.view().field)) == (7, set())


def test_an_unmatched_flip_joins_the_hand_and_a_second_card_is_played():
    match = deal(mod("miss-to-hand"), hand="moon deer", field="maple-ribbon", stock="boar", seat=0)
    assert {"play boar", "play deer"} <= offered(after(match, "play moon"))
    view = after(match, "play deer").view()
    assert (view.seat, view.opponent_cards_left, names(view.field)) == (1, 7, {"moon"})
    assert names(view.shown[0]) == {"boar"}


def test_a_matching_flip_captures_as_usual():
    match = deal(mod("miss-to-hand"), hand="moon", field="clover-ribbon", stock="boar")
    view = after(match, "play moon").view()
    assert (view.seat, names(view.opponent_captured)) == (1, {"boar", "clover-ribbon"})


def test_playing_on_gives_four_more_turns_each_and_writes_no_move_for_them():
    match = deal(mod("play-out-stock", may_stop=False))
    result = run_out(match)
    assert [event.seat for event in match.events if event.kind == "draw"] == [0, 1] * 12
    assert sum(move.kind == "play" for move in match.record().deals[0].moves) == 16
    assert sum(map(len, result.captured)) == 48


def test_playing_on_does_not_force_a_stop_on_the_last_card():
    assert offered(moon_taken(mod("play-out-stock"), 1, cards_left=1)) == CALL


@pytest.mark.parametrize(("rule", "seat"), [("any-better-yaku", 0), ("standard", 1)])
def test_a_new_yaku_may_let_a_caller_stop_with_no_more_points(rule, seat):
    variant = koikoi.load_variant(rule, overrides={"yaku.rainy-four-brights.points": 5})
    match = deal(
        variant,
        hands=["moon rain-man", "boar"],
        captured=["crane curtain"],
        field="pampas-chaff-1 lightning",
        stock="iris-chaff-1 deer cuckoo",
    )
    assert after(match, "play moon", "koikoi", "play boar", "play rain-man").seat == seat


@pytest.mark.parametrize(("cards", "score"), [("sake-cup", 5), ("sake-cup phoenix", 16)])
def test_only_the_best_yaku_is_paid_and_doubled(cards, score):
    assert mod("best-yaku-only").score(f"crane curtain moon {cards}").score == score


@pytest.mark.parametrize(("payment", "paid"), [("bank", (5, 1)), ("transfer", (4, -4))])
def test_every_side_scores_its_own_yaku(payment, paid):
    match = moon_taken(mod("both-score", payment=payment), others={1: FIVE_ANIMALS}, calls=[0, 1])
    assert after(match, "stop").results[0].payments == paid


def both_call_and_run_out(variant, second_pile):
    """The first seat calls on 5, and the second on what its pile makes with the boar."""
    match = deal(
        variant,
        hands=["moon lightning", "boar phoenix"],
        captured=["crane curtain", second_pile],
        field="pampas-chaff-1 clover-chaff-1",
        stock="iris-chaff-1 wisteria-chaff-1 pine-chaff-1 plum-chaff-1",
        cards_left=2,
    )
    after(match, "play moon", "koikoi", "play boar", "koikoi", "play lightning", "play phoenix")
    return match.results[0].payments


@pytest.mark.parametrize(
    ("rule", "second_pile", "paid"),
    [
        ("forfeit", FOUR_ANIMALS, (0, 0)),
        ("collect", FOUR_ANIMALS, (0, 1)),
        ("highest-collects", FOUR_ANIMALS, (5, 0)),
        ("highest-collects", "deer butterflies", (0, 5)),
        ("lose", FOUR_ANIMALS, (1, 0)),
    ],
)
def test_calls_that_are_open_when_the_hands_run_out(rule, second_pile, paid):
    assert both_call_and_run_out(standard(unfinished_call=rule), second_pile) == paid


def test_stopping_only_with_a_named_yaku():
    variant = standard(may_stop='yaku("moon-viewing")')
    assert offered(moon_taken(variant, pile="sake-cup")) == CALL
    view = moon_taken(variant).view()
    assert (view.seat, view.opponent_points, view.opponent_calls) == (1, 5, 0)


def test_a_yaku_that_never_prompts_is_still_paid():
    variant = standard(yaku={"moon-viewing": {"prompts": False}, "flower-viewing": False})
    assert moon_taken(variant, pile="sake-cup").seat == 1
    match = moon_taken(variant, pile="crane curtain sake-cup")
    assert after(match, "stop").results[0].payments == (20, 0)


def test_a_yaku_that_never_prompts_does_not_reach_the_minimum():
    yaku = {"moon-viewing": {"prompts": False}, "flower-viewing": False}
    assert moon_taken(standard(yaku=yaku, stop_minimum=6), pile="crane curtain sake-cup").seat == 1


@pytest.mark.parametrize(
    ("for_each", "months", "points"), [(False, 2, 3), (True, 2, 6), (True, 0, 0)]
)
def test_a_yaku_for_all_four_of_any_month(for_each, months, points):
    variant = standard(yaku={"month": {"months": [4], "points": 3, "for_each": for_each}})
    assert variant.score(koikoi.DECK[: 4 * months + 3]).yaku.get("month", 0) == points


@pytest.mark.parametrize(
    ("times", "calls", "score"),
    [("2 ** calls", 0, 5), ("3 ** calls", 2, 45), ("2 ** -calls", 1, 5)],
)
def test_a_factor_for_each_call(times, calls, score):
    variant = standard(modifiers={"stakes": {"name": "Stakes", "times": times}})
    assert variant.score(POETRY, calls=calls).score == score


def test_a_power_stays_within_the_value_limit():
    variant = standard(modifiers={"stakes": {"name": "Stakes", "times": "10 ** calls"}})
    with pytest.raises(koikoi.RuleError, match="stakes"):
        variant.score(POETRY, calls=64)


@pytest.mark.parametrize(("total", "is_over"), [(44, False), (45, True)])
def test_with_no_limit_of_rounds_the_target_ends_the_match(total, is_over):
    match = moon_taken(standard(rounds=False, target_score=50), round=1000, totals=[total, 0])
    assert after(match, "stop").is_over == is_over


@pytest.mark.parametrize(("round", "is_over"), [(12, False), (13, False), (14, True)])
def test_a_tie_adds_only_so_many_rounds(round, is_over):
    match = moon_taken(standard(tie="extra-round", extra_rounds=2), round=round, totals=[0, 5])
    assert (after(match, "stop").is_over, match.winners) == (is_over, ())


@pytest.mark.parametrize(("left", "winners"), [(6, ()), (5, (0,))])
def test_a_knockout_match_that_reaches_its_limit_is_drawn(left, winners):
    variant = standard(
        payment="transfer", starting_points=30, knockout=True, after_last_round="draw"
    )
    match = after(moon_taken(variant, round=12, totals=[60 - left, left]), "stop")
    assert (match.is_over, match.winners) == (True, winners)


@pytest.mark.parametrize(
    ("cards", "yaku"),
    [
        ("crane curtain moon phoenix rain-man", {"five-brights": 10}),
        ("crane curtain moon phoenix", {"four-brights": 8}),
        ("crane curtain moon rain-man", {"rainy-four-brights": 7}),
        ("crane curtain moon", {"three-brights": 6}),
        ("boar deer butterflies cuckoo geese", {"boar-deer-butterflies": 5, "animals": 1}),
        (f"{POETRY} iris-ribbon maple-ribbon", {"poetry-ribbons": 5, "ribbons": 1}),
        ("peony-ribbon chrysanthemum-ribbon maple-ribbon", {"blue-ribbons": 5}),
    ],
)
def test_the_yaku_of_yakuza(cards, yaku):
    assert koikoi.load_variant("yakuza").score(cards).yaku == yaku


def test_the_rest_of_yakuza():
    variant = koikoi.load_variant("yakuza")
    assert [variant.score(koikoi.DECK[4:8], round=n).points for n in (1, 2)] == [0, 4]
    assert offered(cup_taken(variant, FOUR_ANIMALS)) == {"choose animal", "choose chaff"}
    assert variant.rounds == 3
