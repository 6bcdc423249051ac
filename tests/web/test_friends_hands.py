"""A friend's hand is shown to nobody else until the host gives the seat away."""

import subprocess
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import koikoi
from koikoi.game.store import games_folder
from koikoi.web.keys import Keys
from support import KOIKOI, played, run
from support.browsing import PHONE
from support.clicking import open_table
from support.serving import FIRST_SEAT_DEALS, Seat, laid_table, moves_saved, save_of, saved_table
from support.table_text import shows


def friends_table():
    """The friend, in the first seat, is to move. Gives the place and the friend's hand."""
    place = laid_table(names=["Ben", "greedy"], overrides=FIRST_SEAT_DEALS)
    return place, koikoi.load_record(save_of(place)).deals[0].hands[0]


def keys():
    return Keys(games_folder().with_name("keys"))


def test_a_seat_whose_link_is_withdrawn_waits_with_its_hand_hidden(server):
    place, hand = friends_table()
    keys().invite(place, 0)
    host = Seat(server, place)
    host.send("withdraw", seat=0)
    table = host.until("table", lambda table: not table["invitations"])
    assert (table["own_seats"], table["seats"][0]["is_vacant"]) == ([], True)
    at = {"version": table["version"], "seat": 0}
    for action, details in (("hint", at), ("undo", at), ("sit", {"seat": 0})):
        assert host.refusal(action, **details) == "That is not your seat."
    server.kill()
    server.start()
    again = Seat(server, place)
    key = again.invite(0)
    sent = [*host.heard, *again.heard, server.owner.get(f"{place}/frames?seat=0").text]
    assert not [card for card in hand if f'"{card}"' in "".join(sent)]
    assert [held["card"] for held in Seat(server, place, key).table["scene"]["hand"]] == list(hand)
    again.send("reseat", seat=0, kind="human")
    assert len(again.until("table", lambda table: table["own_seats"])["scene"]["hand"]) == 8


def test_a_seat_that_waits_is_not_the_hosts_in_the_rematch(server):
    record = played(koikoi.load_variant(overrides={"rounds": 1})).record()
    place = saved_table(replace(record, seats=("human", "human")))
    keys().withdraw(keys().invite(place, 1))
    host = Seat(server, place)
    host.send("rematch")
    assert Seat(server, host.until("go")).table["own_seats"] == [0]


def test_a_link_that_another_server_withdrew_is_sent_nothing_more(server):
    place, _ = friends_table()
    invitation = keys().invite(place, 0)
    guest = Seat(server, place, invitation.key)
    keys().withdraw(invitation)
    assert guest.refusal("move", move=guest.moves[0], **guest.at) == "That is not your seat."
    guest.send("look")
    assert "withdrawn" in guest.hear()["closed"]


@pytest.mark.parametrize("is_withdrawn", [False, True])
@pytest.mark.parametrize("more", [None, [], ["--players", "Aki,Ben"], ["--save", "copy.json"]])
def test_the_terminal_does_not_resume_a_friends_game(is_withdrawn, more):
    place, hand = friends_table()
    invitation, before = keys().invite(place, 0), save_of(place).read_bytes()
    if is_withdrawn:
        keys().withdraw(invitation)
    named = [] if more is None else [games_folder() / ".." / "games" / save_of(place).name, *more]
    result = run("play", "--resume", *named, typed="1\n")
    assert (result.exit_code, "a friend has a seat" in result.stderr) == (1, True)
    assert not [card for card in hand if shows(result.output, card)]
    assert save_of(place).read_bytes() == before


def test_the_terminals_replay_shows_no_friends_hand():
    place, hand = friends_table()
    assert any(shows(run("replay").stdout, card) for card in hand)
    keys().invite(place, 0)
    result = run("replay")
    assert (result.exit_code, [card for card in hand if shows(result.stdout, card)]) == (0, [])


def test_a_bare_resume_passes_over_a_friends_game_but_not_a_watched_one():
    own = laid_table(seed=2, overrides=FIRST_SEAT_DEALS)
    friends, _ = friends_table()
    keys().invite(own)
    keys().invite(friends, 0)
    assert run("play", "--resume", typed="1\n").exit_code == 0
    assert (bool(moves_saved(own)), moves_saved(friends)) == (True, [])


def test_a_terminal_stops_when_a_friend_is_invited_to_its_game():
    place = laid_table(["human", "human"], overrides=FIRST_SEAT_DEALS)
    command = [*KOIKOI, "play", "--resume", save_of(place)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as terminal:
        next(line for line in terminal.stdout if line.startswith("Hand"))
        keys().invite(place, 1)
        shown, errors = terminal.communicate("1\n1\n1\n")
    assert ("Pass the keyboard" in shown, "a friend has a seat" in errors) == (False, True)
    assert moves_saved(place) == []


@pytest.mark.slow
def test_a_seat_changes_hands_only_once_that_is_confirmed(server, visit):
    place, _ = friends_table()
    invitation = keys().invite(place, 0)
    page = open_table(visit, server, place, PHONE)
    page.locator("#field .face").first.wait_for()
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Invite").tap()
    who = page.get_by_label("Who plays Ben")
    expect(who).to_contain_text("Easy bot")
    who.press("ArrowDown")
    expect(page.get_by_role("dialog")).to_contain_text("Your friend's link will stop working.")
    assert keys().find(invitation.key)
    who.press("ArrowUp")
    expect(page.get_by_role("button", name="Give the seat")).to_have_count(0)
    page.get_by_role("button", name="Withdraw the link for Ben").tap()
    page.get_by_role("button", name="Make a new link").tap()
    expect(page.get_by_label("Link for Ben", exact=True)).to_be_visible()
    expect(page.locator(".held-card")).to_have_count(0)
    who.select_option("human")
    page.get_by_role("button", name="Give the seat").tap()
    expect(page.locator(".held-card")).to_have_count(8)


def test_undo_shows_no_card_that_a_bot_played_from_a_friends_hand(server):
    place = laid_table(["human", "human"], overrides={"rounds": 2, **FIRST_SEAT_DEALS})
    keys().invite(place, 1)
    host = Seat(server, place)
    host.send("reseat", seat=1, kind="greedy")
    host.until("table", lambda table: table["seats"][1]["bot"] and not table["invitations"])
    host.move()
    before = host.await_turn() and moves_saved(place)
    assert not host.table["may_undo"]
    assert "no move that can be taken back" in host.refusal("undo", **host.at)
    assert moves_saved(place) == before
    while host.await_turn().table["deal"] == 0:
        host.move()
    host.move()
    assert host.await_turn().table["may_undo"]
