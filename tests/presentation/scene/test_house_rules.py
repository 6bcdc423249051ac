"""A scene tells of handicaps, forgiven debts, declared hands and card points as they were paid."""

import koikoi
from koikoi.presentation.scene.scores import scoreboard_of
from koikoi.testing import deal, play, variant_with
from koikoi.web.tables.steps import steps_of
from support.house import write_house

NAMES = ("Aki", "Ben", "Chie")
TRIPLE = {"in": "hand", "then": "pay", "months": [3], "points": 2, "name": "Triple"}
PINE = "crane pine-ribbon pine-chaff-1 pine-chaff-2"
TWICE = {"times": 2, "applies_to": "everything", "name": "Big field"}


def rules(*mods, **overrides):
    return koikoi.load_variant("standard", mods=mods, overrides=overrides)


def scene_of(match, seat=0, **keywords):
    return koikoi.describe(match, seat, names=NAMES[: match.variant.players], **keywords)


def rows(score):
    return [(line.label, line.amount) for line in score.lines]


def with_three_brights(variant, **keywords):
    """Seat 0 has just made Three Brights, worth 5, and may stop."""
    match = deal(variant, hand="moon", field="geese", captured=["crane curtain"], **keywords)
    play(match, "play moon")
    return match


def test_a_handicap_is_the_last_step_before_the_cap_and_stopping_promises_it():
    handicap = {"first-seat": {"start": 10, "add": 1, "times": 3}}
    match = with_three_brights(rules(handicaps=handicap, score_cap=15), totals=[10, 0])
    steps = [("Handicap", "+1"), ("Handicap", "x3"), ("Held to the cap", "15")]
    decision = scene_of(match).decision
    assert (rows(decision.score)[1:], decision.score.score) == (steps, 15)
    assert decision.choices[0].detail == "win 15"
    play(match, "stop")
    scene = scene_of(match, deal=0)
    assert rows(scene.outcome.scores[0])[1:] == steps
    assert [side.handicap for side in scene.sides] == ["Handicap: start +10, wins +1, then x3", ""]
    assert [row[:3] for row in scoreboard_of(scene)[1:]] == [
        ["Start", "10", "0"],
        ["1", "+15", "-"],
        ["Total", "25", "0"],
    ]


def test_a_handicap_is_part_of_what_a_stop_takes_off_the_other_side():
    variant = rules(handicaps={"first-seat": {"times": 2}}, payment="deduct")
    score = scene_of(with_three_brights(variant)).decision.score
    assert rows(score)[-2:] == [("Score", "(10)"), ("These take 10 off Ben", "")]


def test_a_failed_call_is_said_to_cost_the_score_without_the_handicap():
    variant = rules(handicaps={"first-seat": {"times": 2}}, unfinished_call="lose")
    assert "you lose 5 points" in scene_of(with_three_brights(variant)).decision.risks[-1]


def test_a_lucky_hand_that_something_changed_is_told_step_by_step():
    variant = rules("last-round-double", rounds=1, handicaps={"first-seat": {"add": 1}})
    [score] = scene_of(deal(variant, hand=PINE), deal=0).outcome.scores
    assert ([amount for _, amount in rows(score)], score.score) == (["6", "x2", "+1"], 13)
    assert scene_of(deal(rules(), hand=PINE), deal=0).outcome.scores == ()


def test_what_is_forgiven_is_told_and_is_not_promised():
    variant = rules(payment="transfer", shortfall="forgiven", starting_points=3)
    match = with_three_brights(variant)
    decision = scene_of(match).decision
    assert decision.choices[0].detail == "win 3"
    assert [amount for _, amount in rows(decision.score)] == ["5", "-2"]
    play(match, "stop")
    paid = scene_of(match, deal=0).outcome.notes[0]
    assert paid.startswith("Ben paid 3 to Aki: 5 for the yaku; less 2 ")
    assert "nobody pays more than they have" in paid


def test_a_declared_hand_is_seen_by_all_through_the_round():
    match = deal(rules(deal_checks={"triple": TRIPLE}), hand="crane pine-ribbon pine-chaff-1")
    play(match, "play crane")
    for seat in (0, 1, None):
        scene = scene_of(match, seat)
        assert list(map(str, scene.players[0].declared)) == ["Triple = 2"]
        assert any("for Triple, worth 2" in told.text for told in scene.log)


def test_a_declared_hand_is_paid_in_a_sentence_of_its_own():
    house = {"deal_checks": {"triple": TRIPLE}, "modifiers": {"big": TWICE}, "payment": "transfer"}
    match = deal(rules("three-players", **house), hand="crane pine-ribbon pine-chaff-1")
    while not match.results:
        match.apply(match.legal_moves[0])
    told = "Ben and Chie each paid 4 to Aki for Triple (2, with Big field x2)."
    assert told in scene_of(match, deal=0).outcome.notes


def test_a_joker_that_leaves_a_pile_for_a_stack_is_told_and_goes_to_the_field():
    source = """
    def koikoi_stack(table, stack):
        return stack | [card for card in table.taken if not card.month]
    """
    joker = "triple-joker"
    house = {"capture": "after-flip", "jokers": [joker]}
    variant = variant_with(write_house(source), overrides=house)
    cards = {"field": "pine-ribbon", "stock": "boar pine-chaff-1", "cards_left": 3}
    match = deal(variant, hand=f"{joker} crane", **cards)
    play(match, f"play {joker}", "play crane")
    scene = scene_of(match)
    assert f"; gave {joker} back from the pile; left " in scene.log[-1].text
    assert (scene.sides[0].piles, joker in scene.field) == ((), True)
    moves = [step["to"] for step in steps_of(match.events) if joker in step["cards"]]
    assert moves == ["play", "pile", "field"]


def ran_out(variant, **keywords):
    """The last card of the round is played, and takes nothing."""
    last = variant.players - 1
    hands = [*[""] * last, "iris-chaff-1"]
    match = deal(variant, hands=hands, stock="peony-chaff-1", seat=last, cards_left=1, **keywords)
    play(match, "play iris-chaff-1")
    return scene_of(match, deal=0).outcome


def by_cards(**overrides):
    values = {"card_values": {"bright": 20}, "par": 10, "card_points_paid": "when-exhausted"}
    return rules(**values, modifiers={"big": TWICE}, payment="transfer", **overrides)


def test_card_points_are_told_with_their_factor_in_the_ending_that_pays_them():
    outcome = ran_out(by_cards(), captured=["crane", ""])
    aki, ben = outcome.scores
    assert outcome.headline == "The hands ran out, and Aki won on card points."
    assert rows(aki) == [("Card points", "20"), ("Par", "-10"), ("Big field", "x2")]
    assert (aki.score, ben.score) == (20, -20)
    aki, _ = ran_out(by_cards(who_scores="everyone"), captured=["crane", ""]).scores
    assert rows(aki)[1:] == [
        ("From the bank for card points (20, with Big field x2)", "+40"),
        ("To the bank for par (10, with Big field x2)", "-20"),
    ]
    match = with_three_brights(by_cards())
    play(match, "stop")
    [score] = scene_of(match, deal=0).outcome.scores
    assert ([amount for _, amount in rows(score)], score.score) == (["5", "x2"], 10)


def test_every_caller_collects_and_the_first_wins():
    variant = rules(unfinished_call="all-collect")
    piles = ["crane curtain moon", "boar deer butterflies"]
    outcome = ran_out(variant, captured=piles, calls=[1, 1])
    assert "every caller collected" in outcome.headline
    assert {score.name for score in outcome.scores} == {"Aki", "Ben"}
    risks = scene_of(with_three_brights(variant)).decision.risks
    assert risks[-1].endswith("Without that, you score only if nobody stops.")
