"""Try it again: play from a position of a finished match, which stays as it was."""

import os
from dataclasses import replace

import pytest

import koikoi
from koikoi.game.store import games_folder, games_in_folder, latest_unfinished_game
from koikoi.web.refusals import RefusedError
from koikoi.web.tables import play_jobs, review_jobs, tries
from koikoi.web.tables.views import Viewer
from support import played
from support.serving import FIRST_SEAT_DEALS, Seat, save_of, saved_table

ANYWHERE = Viewer(frozenset(range(4)))


def finished(seats=("human", "greedy"), names=None, variant=None):
    variant = variant or koikoi.load_variant(overrides={"rounds": 2, **FIRST_SEAT_DEALS})
    record = played(variant).record()
    return saved_table(replace(record, seats=tuple(seats), players=tuple(names or seats)))


def start(place, deal, move):
    path = tries.path_of(save_of(place), None)
    review_jobs.start_try(save_of(place), path, deal, move)
    return path


def test_a_try_has_the_same_cards_and_past_but_other_shuffles_to_come():
    place = finished(
        ["human", "human", "easy", "gone:bot"],
        ["Aki", "Ben", "easy", "gone:bot"],
        koikoi.load_variant(mods=["teams"], overrides={"rounds": 3, **FIRST_SEAT_DEALS}),
    )
    real, tried = (koikoi.load_record(path) for path in (save_of(place), start(place, 0, 0)))
    assert tried.deals == (replace(real.deals[0], moves=(), payments=None),)
    assert tried.seats == ("human", "hard", "easy", "hard")
    assert tried.players[:2] == ("Aki", "Ben")
    match = koikoi.Match.resume(tried)
    for move in real.deals[0].moves:
        match.apply(move)
    again = match.record().deals
    assert (again[0], again[1].stock == real.deals[1].stock) == (real.deals[0], False)


def test_a_try_opens_on_its_own_deal_and_is_undone_no_further_than_its_start():
    path = start(finished(), 1, 0)
    now = play_jobs.look(path, [ANYWHERE])
    view = now.views[ANYWHERE]
    assert (view["deal"], view["may_undo"], view["own_seats"]) == (1, False, [now.mover])
    move = view["scene"]["decision"]["choices"][0]["move"]
    moved = play_jobs.move(path, [ANYWHERE], now.version, now.mover, move)
    back = play_jobs.undo(path, [ANYWHERE], moved.version, now.mover)
    assert back.views[ANYWHERE] == view
    with pytest.raises(RefusedError, match="no move that can be taken back"):
        play_jobs.undo(path, [ANYWHERE], back.version, now.mover)


@pytest.mark.parametrize("position", [(9, 0), (0, 99)])
def test_there_is_no_try_from_a_move_that_was_not_made(position):
    with pytest.raises(RefusedError, match="no such move"):
        start(finished(), *position)


def test_a_try_that_is_long_unplayed_makes_way():
    old, recent = start(finished(), 0, 0), start(finished(), 0, 0)
    os.utime(old, (0, 0))
    new = start(finished(), 0, 0)
    assert set(tries.folder().iterdir()) == {recent, new}


def test_a_plugin_that_watches_matches_is_not_told_of_a_try(plugin, monkeypatch, capsys):
    rules = plugin("""
        @hookimpl
        def koikoi_event(event):
            print("told")
    """)
    monkeypatch.setenv("KOIKOI_PLUGIN_PATH", str(*rules["plugin_path"]))
    variant = koikoi.load_variant(overrides={"rounds": 1, "plugins.house": {}})
    path = start(finished(variant=variant), 0, 0)

    def move():
        now = play_jobs.look(path, [ANYWHERE])
        choice = now.views[ANYWHERE]["scene"]["decision"]["choices"][0]
        play_jobs.move(path, [], now.version, now.mover, choice["move"])

    play_jobs.SavedMatch(path).save()  # The check of the plugin's purity tells it of a trial match.
    assert "told" in capsys.readouterr().out
    move()
    assert capsys.readouterr().out == ""


@pytest.mark.slow
def test_each_player_has_a_try_of_their_own_which_is_no_game(server):
    place = finished(["human", "greedy"])
    before = save_of(place).read_bytes()
    host = Seat(server, place)
    guest_key, watcher_key = host.invite(0), host.invite(None)
    url, position = f"{place}/try", {"deal": 1, "move": 0}
    assert server.guest.post(f"{url}?key={watcher_key}", json=position).status_code == 403
    assert server.guest.post(f"{url}?key={guest_key}", json=position).status_code == 200
    for key in (watcher_key, None):
        assert "no try" in server.socket(f"{url}/socket", key).until("closed")
    guest = Seat(server, url, guest_key)
    assert not any(seat["is_away"] for seat in guest.table["seats"])
    guest.play_out()
    assert server.owner.post(url, json={"deal": 0, "move": 0}).status_code == 200
    own = Seat(server, url)
    assert (own.table["deal"], Seat(server, url, guest_key).is_over) == (0, True)
    for action, details in (("rematch", {}), ("invite", {"seat": 0})):
        assert "malformed" in own.refusal(action, **details)
    assert save_of(place).read_bytes() == before
    assert (games_in_folder(), latest_unfinished_game()) == ([save_of(place)], None)
    assert not games_folder().with_name("latest.txt").exists()
    host.send("withdraw", seat=0)
    assert "withdrawn" in guest.until("closed")
