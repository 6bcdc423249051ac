"""Matches played over sockets, and what becomes of their saves."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import koikoi
from koikoi.game.store import games_folder, latest_unfinished_game
from koikoi.web.readers import json_for
from koikoi.web.tables import play_jobs
from koikoi.web.tables.views import Viewer
from koikoi.web.workers import cache
from support import GAMES, MODS, ROOT, RULE_SETS, played, run
from support.serving import (
    FIRST_SEAT_DEALS,
    Seat,
    key_in,
    laid_table,
    moves_saved,
    save_of,
    saved_table,
)


@pytest.mark.parametrize("name", RULE_SETS + GAMES + MODS)
@pytest.mark.sweep
def test_every_bundled_rule_set_can_be_played_from_what_a_page_is_sent(name):
    path = save_of(laid_table(["human"] * koikoi.load_variant(name).players, name))
    viewers = [Viewer(frozenset([seat]), deal=10**6) for seat in range(4)]
    showing, made = play_jobs.look(path, viewers), []
    while showing.mover is not None and len(made) < 25:
        view = json.loads(json_for(showing.views[viewers[showing.mover]], "en"))
        made.append(view["scene"]["decision"]["choices"][-1]["move"])
        showing = play_jobs.move(path, viewers, showing.version, showing.mover, made[-1])
    assert [str(move) for _, move in koikoi.replay(koikoi.load_record(path))] == made


@pytest.mark.slow
def test_a_match_against_a_bot_is_the_one_that_the_library_plays(server):
    place = laid_table(["human", "search"], seed=5, overrides={"rounds": 2})
    Seat(server, place).play_out()
    match = koikoi.Match(koikoi.load_variant(overrides={"rounds": 2}), 5)
    match.play_out([lambda view, rng: view.legal_moves[0], koikoi.load_bot("search")])
    record = koikoi.load_record(save_of(place))
    assert (record.deals, record.totals) == (match.record().deals, match.totals)


@pytest.mark.slow
def test_a_game_goes_from_the_terminal_to_the_browser_and_back(server):
    run("play", "--seed", 3, "--players", "Aki,greedy", typed="1\n1\n")
    [listed] = server.owner.get("/games").json()["games"]
    assert (listed["players"], listed["rules"]) == (["Aki", "Greedy bot"], "standard")
    place = f"/tables/{listed['name']}"
    server.new_table()
    seat = Seat(server, place).await_turn()
    before, move = moves_saved(place), seat.moves[-1]
    seat.move(move)
    seat.await_turn().send("hint", **seat.at)
    seat.until("hint")  # by now it has also been noted as the latest game
    assert moves_saved(place)[: len(before) + 1] == [*before, move]
    assert latest_unfinished_game() == save_of(place)
    before = moves_saved(place)
    run("play", "--resume", typed="1\n")
    assert len(moves_saved(place)) > len(before)
    # The page that stayed open is behind now, and must not undo the terminal's move.
    at, after = seat.at, moves_saved(place)
    assert "moved on" in seat.refusal("move", move=seat.moves[0], **at)
    assert seat.at != at
    assert moves_saved(place) == after


@pytest.mark.slow
def test_a_round_waits_on_its_final_table_even_across_a_reload(server):
    place = laid_table(overrides={"rounds": 3})
    seat = Seat(server, place)
    while not seat.table["scene"]["outcome"]:
        seat.move() if seat.moves else seat.until("table")
    saved = moves_saved(place)
    reloaded = Seat(server, place)
    assert reloaded.table["scene"] == seat.table["scene"]
    assert moves_saved(place) == saved
    reloaded.next_deal()
    assert reloaded.table["deal"] == 1


@pytest.mark.slow
def test_a_seat_is_handed_to_a_bot_and_its_guest_is_told(server):
    place = laid_table(["human", "human"], names=["Aki", "Ben"], overrides={"rounds": 1})
    owner = Seat(server, place)
    guest = Seat(server, place, owner.invite(1))
    owner.send("reseat", seat=1, kind="greedy")
    assert "withdrawn" in guest.until("closed")
    owner.until("table", lambda table: not table["invitations"])
    owner.play_out()
    record = koikoi.load_record(save_of(place))
    assert (record.players, record.seats) == (("Aki", "Ben"), ("human", "greedy"))
    assert record.totals is not None


@pytest.mark.slow
def test_a_rematch_is_one_game_and_each_guest_keeps_the_same_seat(server):
    record = played(koikoi.load_variant(overrides={"rounds": 1})).record()
    place = saved_table(replace(record, seats=("human", "human"), players=("Aki", "Ben")))
    owner = Seat(server, place)
    key, spectator = owner.invite(1), Seat(server, place, owner.invite(None))
    assert "Only a player" in spectator.refusal("rematch")
    owner.send("rematch")
    rematch = owner.until("go")
    server.kill()
    server.start()
    guest = Seat(server, place, key)
    assert guest.table["has_rematch"]
    guest.send("rematch")
    link, _, new_key = guest.until("go").partition("?key=")
    assert (link, len(list(games_folder().iterdir()))) == (rematch, 2)
    table = Seat(server, link, new_key).table
    assert (table["scene"]["seat"], table["seats"][1]["name"]) == (1, "Ben")
    assert koikoi.load_record(save_of(link)).seed != record.seed


@pytest.mark.slow
def test_a_friends_seat_is_never_shown_to_the_owner(server):
    place = server.new_table(["human", "friend"])
    table = Seat(server, place).table
    [invitation] = table["invitations"]
    assert (table["own_seats"], invitation["seat"], table["seats"][1]["is_away"]) == ([0], 1, True)
    assert Seat(server, place, key_in(invitation)).table["own_seats"] == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on another process's files")
@pytest.mark.slow
def test_a_full_disk_is_told_and_loses_nothing(server):
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    seat = Seat(server, place)
    seat.move()
    seat.await_turn()
    saved, shown = save_of(place).read_bytes(), seat.table

    def allow(size):
        root = psutil.Process(server.process.pid)
        for process in (root, *root.children()):
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    allow(20)
    words = seat.refusal("move", move=seat.moves[0], **seat.at)
    assert words.startswith("The game cannot be saved: file too large.")
    assert "cannot be saved" in seat.refusal("invite", seat=None)
    assert seat.table == shown
    assert [path.read_bytes() for path in games_folder().iterdir()] == [saved]
    allow(psutil.RLIM_INFINITY)
    before, move = moves_saved(place), seat.moves[0]
    seat.move(move)
    assert moves_saved(place)[: len(before) + 1] == [*before, move]


def test_an_idle_match_leaves_memory_and_comes_back_from_its_save():
    path, viewers = save_of(laid_table(overrides=FIRST_SEAT_DEALS)), [Viewer(frozenset([0]))]
    first = play_jobs.look(path, viewers)
    move = first.views[viewers[0]]["scene"]["decision"]["choices"][0]["move"]
    moved = play_jobs.move(path, viewers, first.version, 0, move)
    cache.sweep(idle_seconds=3600)
    assert cache.get(path) is not None
    cache.sweep(idle_seconds=0)
    assert cache.get(path) is None
    assert play_jobs.look(path, viewers) == moved


@pytest.mark.slow
def test_a_table_that_nobody_has_open_is_not_counted(serve):
    server = serve(limits={"OPEN_TABLES": 1})
    Seat(server, laid_table(["human", "human"])).socket.close()
    assert Seat(server, laid_table()).table["deal"] == 0


@pytest.mark.slow
def test_records_are_opened_from_files_however_they_were_saved(server):
    frozen = sorted((ROOT / "tests/compatibility/format-1/records").glob("*.json"))
    text = json.dumps(played(koikoi.load_variant(), 2).record().to_document(), indent=1)
    contents = [text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode("utf-16")]
    contents += [path.read_bytes() for path in frozen if path.stem != "with-plugins"]
    assert len(contents) > 2
    for content in contents:
        place = server.owner.post("/games", content=content).json()["go"]
        Seat(server, place)
        sent, kept = json.loads(content)["deals"], json.loads(save_of(place).read_bytes())["deals"]
        assert kept[: len(sent) - 1] == sent[:-1]
    answer = server.owner.post("/games?name=cut.json", content=text[:900])
    assert answer.json()["refused"].startswith("cut.json:")


def test_a_record_with_no_seed_or_seats_is_saved_before_it_is_played_on(server):
    record = played(koikoi.load_variant(), 2).record()
    place = saved_table(koikoi.Record(record.variant, record.deals[:1], ("Aki", "Ben")))
    table = Seat(server, place).table
    kept = koikoi.load_record(save_of(place))
    assert (kept.players, kept.seats) == (("Aki", "Ben"), ("human", "search"))
    assert kept.seed is not None
    assert kept.deals[0] == record.deals[0]
    assert table["scene"]["outcome"]


@pytest.mark.slow
def test_the_list_of_games_is_paged_and_shows_damaged_ones(server):
    places = [laid_table() for _ in range(13)]
    for text in ("{", "[]", '{"variant": 1, "players": 2}'):
        save_of(places.pop()).write_text(text)
    pages = [server.owner.get(f"/games?start={start}").json() for start in (0, 12)]
    assert [(len(page["games"]), page["has_more"]) for page in pages] == [(12, True), (1, False)]
    sound = [game["name"] for page in pages for game in page["games"] if not game["is_damaged"]]
    assert sorted(sound) == sorted(Path(place).name for place in places)


def test_a_replay_has_a_frame_for_the_deal_and_for_each_move(server):
    record = played(koikoi.load_variant(overrides={"rounds": 2}), 4).record()
    place = saved_table(record)
    for number, deal in enumerate(record.deals):
        frames = server.owner.get(f"{place}/frames?deal={number}").json()["frames"]
        assert len(frames) == len(deal.moves) + 1
        assert frames[0]["scene"]["field"] == list(deal.field)
        assert frames[-1]["scene"]["outcome"]
