"""The review of a match in the browser, and who may have it."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import koikoi
from koikoi.reviews.reviewer import Reviewer
from koikoi.testing import deal as laid_deal
from koikoi.web.refusals import RefusedError
from koikoi.web.tables import review_jobs
from koikoi.web.tables.review_jobs import Progress
from koikoi.web.tables.review_views import review_view
from support import played
from support.browsing import PHONE, serious_faults
from support.clicking import answer, moment, open_table
from support.serving import FIRST_SEAT_DEALS, Seat, eventually, laid_table, save_of, saved_table

GO_ON = {"goes_on": True}
MARKUP = "<b>{Aki}</b>"


def blundered():
    """One round. The first seat throws a card away, where its Moon would win it at once."""
    variant = koikoi.load_variant(overrides={"rounds": 1, **FIRST_SEAT_DEALS})
    match = laid_deal(
        variant,
        hands=["moon chrysanthemum-chaff-1 pine-chaff-1", ""],
        field="sake-cup geese",
        stock="iris-chaff-1",
    )
    match.apply("play pine-chaff-1")
    match.play_out(koikoi.load_bot("normal"))
    return match.record()


def one_round(**options):
    record = played(koikoi.load_variant(overrides={"rounds": 1}, **options)).record()
    return replace(record, seats=("human",) * record.variant.players)


@pytest.mark.slow
def test_a_match_in_play_is_reviewed_and_tried_for_nobody(server):
    place = laid_table(["human", "human"], overrides=FIRST_SEAT_DEALS)
    host = Seat(server, place)
    host.send("sit", seat=0)
    keys = [server.secret, host.invite(1), host.invite(None)]
    host.await_turn().move()
    for key in keys:
        for method, part, body in (
            ("GET", "review", None),
            ("POST", "judge", GO_ON),
            ("POST", "judge", {"goes_on": False}),
            ("POST", "try", {"deal": 0, "move": 0}),
        ):
            told = server.guest.request(
                method, f"{place}/{part}?key={key}", json=body, follow_redirects=True
            )
            assert (told.status_code, list(told.json())) == (403, ["refused"])
        assert "no try" in server.socket(f"{place}/try/socket", key).until("closed")
    assert not server.owner.get(f"{place}/frames").json()["is_over"]


def test_what_was_judged_is_not_given_out_once_the_save_is_in_play_again():
    path = save_of(saved_table(one_round()))
    known, _ = review_jobs.advance(path, Progress(), 0.001, "en")
    koikoi.Match(koikoi.load_variant(), 1).record().save(path)
    with pytest.raises(RefusedError, match="waits for the end"):
        review_jobs.advance(path, known, 0, "en")


def test_what_was_judged_is_kept_until_the_save_changes():
    path = save_of(saved_table(one_round()))
    known, _ = review_jobs.advance(path, Progress(), 0.001, "en")
    assert review_jobs.advance(path, known, 0, "ja")[0].steps == known.steps != ()
    os.utime(path, ns=(0, 0))
    assert review_jobs.advance(path, known, 0, "ja")[0].steps == ()


def test_nothing_reopens_a_match_whose_review_could_have_been_read(server):
    record = replace(one_round(), seats=("human", "greedy"))
    host = Seat(server, place := saved_table(record))
    before = save_of(place).read_bytes()
    assert "undo only" in host.refusal("undo", **host.at)
    assert host.refusal("reseat", seat=1, kind="human") == "The match is over."
    assert save_of(place).read_bytes() == before


@pytest.mark.slow
def test_a_visitor_has_only_so_many_reviews_at_once(serve, plugin):
    rules = plugin("""
        import os, time

        @hookimpl
        def koikoi_may_stop(position):
            while os.path.exists("hold"):
                open("held", "w").close()
                time.sleep(0.02)
    """)
    rules["overrides"]["rounds"] = 1
    record = played(koikoi.load_variant(**rules)).record()
    place = saved_table(replace(record, seats=("human", "human")))
    server = serve("--plugin-path", "plugins", limits={"REVIEWS_AT_ONCE": 1, "READY_FOR_BOTS": 0})
    other = Seat(server, laid_table(overrides=FIRST_SEAT_DEALS))
    Path("hold").touch()
    with ThreadPoolExecutor() as threads:
        first = threads.submit(server.owner.post, f"{place}/judge", json=GO_ON)
        try:
            eventually(Path("held").exists)
            second = server.owner.post(f"{place}/judge", json=GO_ON)
            other.move()
        finally:
            Path("hold").unlink()
    assert (second.status_code, "at once" in second.text) == (429, True)
    assert first.result().status_code == 200


def test_a_mistake_in_a_long_match_is_marked_on_the_line_within_its_round():
    match = played(koikoi.load_variant(overrides={"rounds": 2}))
    reviewer = Reviewer(match.record(), [0])
    # Without the chances after moves, as a long match is reviewed
    steps = [reviewer.step(n) for n, place in enumerate(reviewer.places) if place.deal < 1]
    steps = [step._replace(chances=()) if step.decision else step for step in steps]
    [seat] = review_view(reviewer.review(steps), match)["seats"]
    start, *marks, end = seat["points"]
    mistakes = [n for n, one in enumerate(seat["decisions"]) if one["verdict"] == "mistake"]
    assert [mark["decision"] for mark in marks] == mistakes != []
    for mark in marks:
        on_line = start["chance"] + mark["at"] * (end["chance"] - start["chance"])
        assert (0 < mark["at"] < 1, mark["chance"]) == (True, pytest.approx(on_line))


@pytest.mark.slow
def test_a_guest_reviews_their_own_seat_tries_a_move_again_and_comes_back(server, visit):
    record = replace(blundered(), seats=("human", "human"), players=(MARKUP, "Ben"))
    place = saved_table(record)
    before, key = save_of(place).read_bytes(), Seat(server, place).invite(0)
    page = visit(f"{server.origin}{place}?key={key}", PHONE)
    page.get_by_role("link", name="Review").tap()
    expect(page.locator("#headline")).to_contain_text(MARKUP)
    blunder = page.locator("article", has_text="Round 1, turn 1")
    expect(blunder.locator(".move.mistake")).to_contain_text("Pine chaff")
    expect(blunder.locator(".hand .face")).to_have_count(8)
    expect(blunder.locator(".marked.mistake .face")).to_have_attribute("data-card", "pine-chaff-1")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert serious_faults(page) == []

    chart = page.get_by_role("slider")
    chart.press("Home")
    expect(page.locator("#reading")).to_contain_text("At the start")
    page.locator(".diamond").first.tap(force=True)
    expect(page.locator("#reading")).to_contain_text(re.compile("turn 1: .*mistake"))

    blunder.get_by_role("button", name="Try it again").tap()
    expect(page.locator("#tutorial")).to_contain_text("hidden cards lie as they did")
    while (kind := moment(page)) != "ended":
        answer(page, kind)
    expect(page.locator("#tutorial")).to_be_hidden()
    with page.expect_response("**/judge*") as first:
        page.locator("#panel").get_by_role("link", name="Back to the review").tap()
    assert first.value.json()["review"]["is_complete"]
    expect(blunder).to_be_focused()
    assert save_of(place).read_bytes() == before

    page.get_by_label("Whose moves to review").select_option("1")
    expect(page.locator("#headline")).to_contain_text("Ben")
    page.locator("#rounds > details > summary").first.tap()
    page.locator("#rounds details details > summary").first.tap()
    page.locator("#rounds").get_by_role("link", name="See it in Replay").tap()
    expect(page.locator("#seat")).to_have_value("1")
    page.get_by_role("link", name="Review").tap()
    expect(page.locator("#headline")).to_contain_text("Ben")


@pytest.mark.slow
def test_a_review_from_the_front_page_is_cancelled_and_goes_on(server, visit):
    record = played(koikoi.load_variant()).record()
    place = saved_table(replace(record, seats=("human", "easy"), players=("human", "easy")))
    page = open_table(visit, server, "/")
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#notes")).to_contain_text("only part of the match")
    expect(page.get_by_role("heading", name="No clear mistakes")).to_be_hidden()

    def done():
        return server.owner.post(f"{place}/judge", json={"goes_on": False}).json()["done"]

    stopped_at = done()
    assert done() == stopped_at
    with page.expect_response("**/judge") as step:
        page.get_by_role("button", name="Go on").click()
    assert step.value.json()["done"] > stopped_at
    # In one step, since a job may read the save at any moment
    damaged = save_of(place).with_suffix(".damaged")
    damaged.write_text("{")
    damaged.replace(save_of(place))
    expect(page.locator("#trouble")).to_contain_text("JSON")
