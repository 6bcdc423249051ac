"""A game that today's rules score otherwise opens as it was saved, and can be scored again."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import koikoi
from koikoi.game.store import new_path
from koikoi.web.tables import history_jobs, play_jobs
from koikoi.web.tables.views import Viewer
from support import run
from support.browsing import PHONE
from support.clicking import moment, open_table, sticking_out
from support.serving import Seat, save_of

# Matgo with the cup as an animal only. Rounds 1 and 2 cost Aki 12 and 8, and round 3 has begun.
# Release 1.1 missed a pi-bak in round 1, which doubles it.
SAVED = Path(__file__).with_name("matgo-saved-by-1.1.json").read_bytes()
TOLD = "Round 1: Today's rules give -24, +24. The deal counts as it was saved: -12, +12."


def old_table(content=SAVED):
    (path := new_path()).write_bytes(content)
    return f"/tables/{path.stem}"


def points_saved(place):
    return [deal.get("points") for deal in json.loads(save_of(place).read_bytes())["deals"]]


def test_play_goes_on_from_the_saved_totals_and_only_the_host_may_change_them(server):
    place = old_table()
    assert server.owner.get("/games").json()["games"][0]["totals"] == [-20, 20]
    host = Seat(server, place).await_turn()
    host.move()
    assert [side["total"] for side in host.table["scene"]["sides"]] == [-20, 20]
    assert host.table["differences"] == [{"deal": 0, "words": TOLD}]
    answer = server.guest.post(f"{place}/rescore?key={host.invite(None)}", json={})
    assert (answer.status_code, points_saved(place)) == (403, [[-12, 12], [-8, 8], None])


def test_the_terminal_tells_of_it_and_keeps_the_saved_points():
    result = run("play", "--resume", save_of(place := old_table()), typed="1\n")
    said = " ".join(result.stderr.split())
    assert (TOLD in said, "koikoi replay --rescore" in said) == (True, True)
    assert "Aki: -20" in result.stdout
    assert points_saved(place) == [[-12, 12], [-8, 8], None]


def test_looking_at_moves_that_are_no_longer_allowed_keeps_them_and_invents_no_ending():
    document = json.loads(SAVED)
    document["deals"][0]["moves"][2] = "stop"
    document["deals"][2]["moves"] = ["stop"]
    path = save_of(old_table(content := json.dumps(document).encode()))
    viewer = Viewer(frozenset([0]))
    view = play_jobs.look(path, [viewer]).views[viewer]
    assert ([one["deal"] for one in view["differences"]], view["may_rescore"]) == ([0, 2], False)
    frames = json.loads(history_jobs.replay(path, viewer.seats, 0, 0, "en"))["frames"]
    outcome = frames[-1]["scene"]["outcome"]
    assert outcome["headline"] == "Round 1 counts as it was saved."
    assert path.read_bytes() == content


@pytest.mark.slow
def test_the_pages_tell_of_it_at_that_round_and_score_it_again(server, visit):
    page = open_table(visit, server, place := old_table(), PHONE)
    moment(page)
    expect(page.locator("#notices")).to_contain_text("Today's rules differ")
    page.get_by_role("button", name="OK").tap()
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Scores").tap()
    expect(page.get_by_role("dialog")).to_contain_text(TOLD)

    page.goto(f"{server.origin}{place}/replay")
    page.locator("#field .face").first.wait_for()
    page.get_by_role("button", name="Result").tap()
    expect(page.locator("#panel")).to_contain_text(TOLD)
    expect(page.locator("#panel")).to_contain_text("Aki: -12")
    assert sticking_out(page) == []
    page.get_by_role("button", name="Score it again").tap()
    assert save_of(place).read_bytes() == SAVED
    page.get_by_role("button", name="Replace the points").tap()
    expect(page.locator("#panel")).to_contain_text("Aki: -24")
    assert points_saved(place) == [[-24, 24], [-8, 8], None]
    assert koikoi.load_record(save_of(place)).differences == ()
