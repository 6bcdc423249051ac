"""`koikoi.review` and `koikoi review`."""

import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

import koikoi
from koikoi.game.replay import before_move
from koikoi.game.store import games_folder, new_path
from koikoi.reviews import reviewer
from koikoi.reviews.reviewer import Reviewer
from koikoi.testing import deal
from support import GAMES, OUTSIDE_RECORDS, ROOT, needed, played, run
from support.positions import after
from support.pseudo import PSEUDO, unmarked

STORED = ROOT / "tests" / "compatibility" / "format-1"
# Seat 0 can take the moon at once. The sake cup beside it would make Moon Viewing.
VIEWING = {"hand": "pampas-chaff-1 crane", "field": "moon sake-cup"}


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    monkeypatch.setattr(reviewer, "usual_playouts", lambda variant: 64)
    monkeypatch.setattr(reviewer, "_FEWEST_MATCHES", 10)


@pytest.fixture
def careful(monkeypatch):
    monkeypatch.setattr(reviewer, "usual_playouts", lambda variant: 4000)
    monkeypatch.setattr(reviewer, "_INTERPRETED_CUT", 1)


def rules(name="standard", **overrides):
    return koikoi.load_variant(name, overrides=overrides)


def recorded(variant, seats=None, seed=1):
    record = played(variant, seed).record()
    return replace(record, seats=seats, players=seats or record.players)


def last_decision(match):
    return koikoi.review(match.record(), 0, reveal=True).decisions[-1]


def test_a_planted_blunder_is_found(careful):
    match = after(deal(rules(), **VIEWING), "play crane")
    review = koikoi.review(match.record(), 0, reveal=True)
    [found] = review.decisions
    assert (found.verdict, str(found.best)) == ("mistake", "play pampas-chaff-1")
    assert 0 < found.loss.low < found.loss.mean < found.loss.high
    assert "can take the moon" in found.reason or "A discard of the crane" in found.reason
    assert review.seats[0].costliest == (found,)


def test_a_sound_move_is_not_blamed_for_how_the_cards_fell(careful):
    # Seat 1 then takes the cup, and turns the curtain onto a cherry, for Flower Viewing.
    layout = {"hand": "pampas-chaff-1", "field": "moon sake-cup cherry-chaff-1"}
    match = deal(rules(), **layout, opponent_hand="chrysanthemum-chaff-1", stock="crane curtain")
    after(match, "play pampas-chaff-1", "play chrysanthemum-chaff-1", "stop")
    assert match.results[0].winner == 1
    review = koikoi.review(match.record(), 0)
    assert [one.verdict for one in review.decisions] == ["best"]
    luck = review.seats[0].luck
    assert luck.own_mistakes == 0
    assert luck.luck < 0


@pytest.mark.parametrize("name", ["standard", "matgo", "teams"])
@pytest.mark.sweep
def test_shuffling_the_hidden_cards_changes_nothing(name):
    match, bot = koikoi.Match(rules(name), seed=2), koikoi.load_bot("greedy")
    seat = match.seat
    for _ in range(6):
        match.apply(match.ask(bot))
    record, hidden = match.record(), list(match.view(seat).unseen)
    swap = dict(zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True))
    *earlier, last = record.deals
    *hands, stock = (tuple(swap.get(c, c) for c in pile) for pile in (*last.hands, last.stock))
    other = replace(record, deals=(*earlier, replace(last, hands=tuple(hands), stock=stock)))
    assert other != record
    first, second = (koikoi.review(one, seat, reveal=True) for one in (record, other))
    assert first.decisions
    assert first == second


def test_the_last_round_is_played_for_the_match_and_not_for_points(careful):
    def choice(rounds, move):
        # Moon Viewing comes at once, and the crane and the curtain are there for the taking.
        layout = {
            "hand": "pampas-chaff-1 pine-chaff-1 cherry-chaff-1",
            "field": "moon sake-cup crane curtain",
            "stock": "chrysanthemum-chaff-1",
        }
        return last_decision(
            after(deal(rules(rounds=rounds), **layout), "play pampas-chaff-1", move)
        )

    early = choice(12, "stop")
    assert early.verdict == "mistake"
    assert early.reason.startswith("Stopping gains 5 for sure")
    stop, call = choice(1, "stop"), choice(1, "koikoi")
    assert (stop.verdict, stop.loss.high) == ("best", 0)
    assert stop.reason.startswith("Stopping wins the match. If play goes on")
    assert (str(call.best), call.chance_lost > 0) == ("stop", True)


def test_the_reason_says_when_a_capture_could_have_waited(careful):
    field = "moon sake-cup plum-ribbon plum-chaff-1 plum-chaff-2"
    match = deal(rules(), hand="warbler chrysanthemum-chaff-1", field=field)
    found = last_decision(after(match, "play warbler"))
    assert found.reason.startswith(
        "The chrysanthemum chaff can take the sake cup. The capture with the warbler can wait"
    )


def test_a_near_tie_is_no_mistake(careful):
    # The two chaff are alike under these rules.
    layout = {"hand": "pampas-chaff-1 pampas-chaff-2", "field": "moon sake-cup"}
    for card in layout["hand"].split():
        found = last_decision(after(deal(rules(), **layout), f"play {card}"))
        assert found.verdict != "mistake"
        assert found.loss.mean < 0.1


def check_whole(record, review):
    """What holds of any review of every seat of a finished match."""
    choices = [(v.seat, m) for v, m in koikoi.replay(record) if len(v.legal_moves) > 1]
    assert [(one.seat, one.move) for one in review.decisions] == choices
    for one in review.decisions:
        assert record.deals[one.deal].moves[one.index] == one.move
        assert 0 <= one.loss.low <= one.loss.mean <= one.loss.high
        assert (one.verdict == "best") == (one.best == one.move)
        assert one.reason
    end = koikoi.Match.resume(record)
    for summary in review.seats:
        luck = summary.luck
        assert luck.own_mistakes + luck.others_mistakes + luck.luck == pytest.approx(luck.result)
        if not record.variant.teams:
            listed = [one for one in review.decisions if one.seat == summary.seat]
            lost = sum(round(one.loss.mean, 1) for one in listed if one.verdict == "mistake")
            assert luck.own_mistakes == pytest.approx(-lost)
        assert [c.at for c in summary.chances] == sorted({c.at for c in summary.chances})
        if end.winners:
            assert summary.chances[-1].chance == (summary.seat in end.winners)
    json.dumps(review.to_document())


@pytest.mark.parametrize("name", ["three-players", "teams", *GAMES])
@pytest.mark.sweep
def test_every_game_is_reviewed(name):
    record = recorded(rules(name, rounds=1))
    review = koikoi.review(record)
    check_whole(record, review)
    assert sum(summary.luck.result for summary in review.seats) == pytest.approx(0, abs=0.11)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        STORED / "records" / "plugin-moves.json",
        STORED / "corrected" / "records" / "sweep-by-tags.json",
        OUTSIDE_RECORDS / "001.json",
    ],
    ids=lambda path: path.stem,
)
def test_stored_records_are_reviewed(path):
    needed(path.exists(), "the outside records")
    record = koikoi.load_record(path)
    review = koikoi.review(replace(record, seats=None, players=("a", "b")))
    check_whole(record, review)
    assert len(review.notes) == sum(found.due is None for found in record.differences)


def test_steps_give_the_same_review_in_any_order_and_for_any_seats():
    record = recorded(rules(rounds=2))
    count = len(Reviewer(record).places)
    steps = [pickle.dumps(Reviewer(record).step(n)) for n in reversed(range(count))]
    review = Reviewer(record).review([pickle.loads(step) for step in reversed(steps)])
    assert review == koikoi.review(record)
    alone = koikoi.review(record, 1)
    assert alone.seats == review.seats[1:]
    assert koikoi.review(record, seed=1) != review


@pytest.mark.slow
def test_the_command_reviews_the_people_in_the_latest_game():
    record = recorded(rules(rounds=2), ("random", "human"))
    record.save(new_path())
    document = json.loads(run("review", "--format", "json").stdout)
    assert document == koikoi.review(record).to_document()
    assert {one["seat"] for one in document["decisions"]} == {1}
    assert run("review", "--seat", "0").stdout.startswith("Random bot made ")
    assert run("review", "--seat", "2").exit_code == 2


def test_the_end_of_a_match_mentions_the_review():
    flags = ("--set", "rounds=1", "--players", "human,random", "--seed", 1, "--save", "g.json")
    assert "\n  koikoi review g.json\n" in run("play", *flags, typed="1\n" * 99).stdout


@pytest.mark.slow
def test_a_review_has_no_unmarked_english(careful):
    recorded(rules(rounds=1), ("human", "random"), seed=3).save("g.json")
    printed = [run("review", "g.json", "--lang", PSEUDO, *flags) for flags in ([], ["--all"])]
    assert [result.exit_code for result in printed] == [0, 0]
    assert unmarked("".join(result.output for result in printed)) == []


def test_ctrl_c_prints_what_is_done(monkeypatch):
    recorded(rules(rounds=2)).save("g.json")
    whole, step = json.loads(run("review", "g.json", "--format", "json").stdout), Reviewer.step

    def interrupted(self, number):
        if number == 4:
            raise KeyboardInterrupt
        return step(self, number)

    monkeypatch.setattr(Reviewer, "step", interrupted)
    result = run("review", "g.json", "--format", "json")
    part = json.loads(result.stdout)
    assert (result.exit_code, part["is_complete"]) == (130, False)
    assert part["decisions"] == whole["decisions"][:3]


def unfinished(seats):
    record = recorded(rules(rounds=2), seats)
    return before_move(record, len(record.deals) - 1, 2)


def test_the_deal_in_play_is_left_out():
    record = unfinished(("human", "random"))
    in_play = len(record.deals) - 1
    for seat in (0, 1):
        review = koikoi.review(record, seat)
        assert max(one.deal for one in (*review.decisions, *review.seats[0].chances)) < in_play
        assert review.notes == ("The deal that is still in play is left out.",)
    assert koikoi.review(record, reveal=True).decisions[-1].deal == in_play


def test_a_match_between_people_waits_until_it_is_over():
    record = unfinished(("human", "human"))
    with pytest.raises(koikoi.KoikoiError, match="once it is over"):
        koikoi.review(record)
    record.save("g.json")
    assert run("review", "g.json").exit_code == 1
    assert run("review", "g.json", "--reveal").exit_code == 0


def test_a_match_with_a_friend_in_it_waits_too():
    path = new_path()
    unfinished(("human", "random")).save(path)
    keys = Path(games_folder().with_name("keys"))
    keys.mkdir()
    invitation = {"key": "k", "place": f"/tables/{path.stem}", "seat": 0}
    (keys / "k.json").write_text(json.dumps(invitation))
    assert "once it is over" in run("review", "--seat", "1").stderr


@pytest.mark.parametrize(
    "wrong", [{"seat": 2}, {"seat": "0"}, {"seed": 1.5}, {"lang": "xx"}, {"progress": 3}]
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(koikoi.KoikoiError):
        koikoi.review(koikoi.Match(rules(), seed=1).record(), **wrong)


def test_a_record_with_no_deals_has_an_empty_review():
    review = koikoi.review(koikoi.Record(rules(), ()))
    assert (review.decisions, review.seats[0].luck) == ((), None)
