"""Three or four players, and teams. The values are worked out by hand from the rules."""

import pytest

import koikoi
from koikoi.testing import deal
from support import played, refusal, replayed, standard
from support.positions import POETRY, after, moon_taken, names, offered, run_out

PINES = "crane pine-ribbon pine-chaff-1 pine-chaff-2"
PLUMS = "warbler plum-ribbon plum-chaff-1 plum-chaff-2"


def table(seating, **keys):
    return standard(mods=[seating, "counter-double"], **keys)


@pytest.mark.parametrize(
    ("seating", "hands", "field"),
    [("three-players", [7] * 3, 6), ("four-players", [5] * 4, 8), ("teams", [4] * 4, 8)],
)
def test_the_deal_and_the_order_of_play(seating, hands, field):
    match = deal(table(seating, may_stop=False), dealer=1)
    [dealt] = match.record().deals
    assert (list(map(len, dealt.hands)), len(dealt.field)) == (hands, field)
    run_out(match)
    movers = [event.seat for event in match.events if event.kind == "play"]
    assert movers == [(1 + turn) % len(hands) for turn in range(sum(hands))]


@pytest.mark.parametrize(
    ("payment", "cup", "calls", "paid"),
    [
        ("bank", "", [], (0, 5, 0)),
        ("transfer", "", [], (-5, 10, -5)),
        ("deduct", "", [], (-5, 0, -5)),
        ("bank", "sake-cup", [1, 0, 1], (0, 60, 0)),  # two callers double once
        ("caller-pays", "", [1, 0, 0], (-20, 20, 0)),
        ("caller-pays", "", [], (-5, 10, -5)),
    ],
)
def test_the_second_of_three_stops(payment, cup, calls, paid):
    variant = table("three-players", payment=payment)
    [result] = after(moon_taken(variant, 1, f"crane curtain {cup}", calls=calls), "stop").results
    assert (result.payments, result.winner, result.winners) == (paid, 1, (1,))


def test_the_latest_losing_caller_pays():
    match = deal(
        table("three-players", payment="caller-pays"),
        hands=["moon", "boar", "cherry-ribbon"],
        captured=["crane curtain", "deer butterflies", "pine-ribbon plum-ribbon"],
        field="pampas-chaff-1 clover-chaff-1 cherry-chaff-1",
        stock="iris-chaff-1 wisteria-chaff-1 lightning",
        dealer=2,
    )
    after(match, "play cherry-ribbon", "koikoi", "play moon", "koikoi", "play boar", "stop")
    assert match.results[0].payments == (-20, 20, 0)


def partners_add_up(**keys):
    match = deal(
        table("teams", **keys),
        hands=["cherry-ribbon", "lightning", "boar"],
        captured=["pine-ribbon plum-ribbon deer butterflies"],
        field="cherry-chaff-1 clover-chaff-1",
        stock="iris-chaff-1 wisteria-chaff-1 phoenix",
    )
    return after(match, "play cherry-ribbon", "koikoi", "play lightning", "play boar", "stop")


def test_one_partner_calls_and_the_other_stops_and_deals():
    match = partners_add_up()
    [result] = match.results
    assert (result.payments, result.winner, result.winners) == ((20, 0, 20, 0), 2, (0, 2))
    pile = set(f"{POETRY} boar deer butterflies cherry-chaff-1 clover-chaff-1".split())
    assert list(map(names, result.captured)) == [pile, set(), pile, set()]
    assert match.view(2).is_dealer


def test_a_match_won_by_a_team_names_its_lower_seat():
    match = partners_add_up(payment="deduct", starting_points=15, knockout=True)
    assert (match.totals, match.winner, match.winners) == ((15, -5, 15, -5), 0, (0, 2))


def test_a_partner_must_beat_the_points_at_the_sides_call():
    match = deal(
        table("teams"),
        hands=["moon", "lightning", "boar"],
        captured=["crane curtain"],
        field="pampas-chaff-1",
        stock="iris-chaff-1 wisteria-chaff-1 phoenix",
    )
    after(match, "play moon", "koikoi", "play lightning", "play boar")
    assert (match.seat, match.results) == (3, ())


def test_the_stop_is_forced_only_when_the_side_has_no_turn_left():
    assert offered(moon_taken(table("teams"), 0, cards_left=1)) == {"stop", "koikoi"}
    assert moon_taken(table("teams"), 2, cards_left=1).results[0].payments == (5, 0, 5, 0)
    assert moon_taken(table("four-players"), 0, cards_left=1).results[0].payments == (5, 0, 0, 0)


@pytest.mark.parametrize(
    ("seating", "hands", "paid", "winner"),
    [
        ("three-players", ["", "", PINES], (0, 0, 6), 2),
        ("three-players", [PLUMS, "", PINES], (0, 0, 0), None),
        ("teams", [PLUMS, "", PINES], (6, 0, 6, 0), 2),  # the third seat is nearer the dealer
        ("teams", [PLUMS, PINES], (0, 0, 0, 0), None),
    ],
)
def test_lucky_hands(seating, hands, paid, winner):
    match = deal(table(seating), hands=hands, dealer=1)
    result, next_deal = match.results[0], match.record().deals[1]
    assert (result.payments, result.winner, result.void) == (paid, winner, winner is None)
    assert next_deal.dealer == (1 if winner is None else winner)


def test_the_dealers_award_is_paid_like_a_score():
    keys = {"may_stop": False, "exhausted": "dealer-wins", "payment": "transfer"}
    assert run_out(deal(table("three-players", **keys), dealer=2)).payments == (-6, -6, 12)


def test_the_deal_goes_to_the_next_seat():
    won = deal(table("four-players", dealer_after_win="alternate"), dealer=3, hands=["", PINES])
    keys = {"may_stop": False, "exhausted": "draw", "dealer_after_draw": "passes"}
    run_out(drawn := deal(table("four-players", **keys), dealer=3))
    assert [match.record().deals[1].dealer for match in (won, drawn)] == [0, 0]


def test_the_opponent_names_cover_all_other_sides():
    view = deal(
        table("three-players"),
        captured=["", POETRY, "crane curtain moon phoenix"],
        calls=[0, 1, 2],
        totals=[1, 9, 4],
        cards_left=3,
    ).view()
    assert names(view.opponent_captured) == set(f"{POETRY} crane curtain moon phoenix".split())
    assert (view.opponent_calls, view.opponent_cards_left) == (3, 6)
    assert (view.opponent_points, view.opponent_total) == (8, 9)
    apart = [(side.seats, side.calls, side.points, side.total) for side in view.others]
    assert apart == [((1,), 1, 5, 9), ((2,), 2, 8, 4)]


@pytest.mark.parametrize(
    ("lines", "code", "line", "mend"),
    [
        ("players: 3", "deal-does-not-fit", 2, "Lower hand_size to 6, or field_size to 0"),
        ("mods: [four-players]\nhand_size: 6", "deal-does-not-fit", 3, "Lower hand_size to 5"),
        ("mods: [three-players]\nteams: on", "bad-seats", 3, "Use the mod teams"),
        ("first_dealer: third-seat", "bad-seats", 2, "up to second-seat"),
        ("rounds: off", "endless-match", 2, "target_score"),
        ("starting_points: 9\nknockout: on\nrounds: off", "endless-match", 4, "payment: transfer"),
        ("rounds: off\ntarget_score: 9\npayment: deduct", "endless-match", 4, "payment: bank"),
    ],
)
def test_a_table_that_cannot_play_is_refused_with_its_place_and_mend(
    write, lines, code, line, mend
):
    [error] = refusal(write("v.yaml", f"extends: standard\n{lines}\n"))
    assert (error.code, error.line) == (code, line)
    assert mend in error.hint


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda record: record["deals"][0]["hands"].pop(), "deal 1.*hands"),
        (lambda record: record["deals"][0]["hands"].append([]), "deal 1.*hands"),
        (lambda record: record["deals"][0]["points"].pop(), "deal 1.*points"),
        (lambda record: record["deals"][0].update(dealer=3), "deal 1.*dealer"),
        (lambda record: record["totals"].append(0), "totals"),
        (lambda record: record.update(players=["Aki", "Ben"]), "players"),
        (lambda record: record.update(seats=["human", "greedy"]), "seats"),
    ],
)
def test_a_record_needs_an_entry_for_each_seat(change, fault):
    record = played(table("three-players", rounds=1)).record().to_document()
    replayed(record)
    change(record)
    with pytest.raises(koikoi.RecordError, match=fault):
        koikoi.load_record(record)
