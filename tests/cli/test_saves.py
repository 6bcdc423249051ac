import json
import random
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import koikoi
from koikoi.game import record as record_module
from koikoi.game.store import SaveFile
from support import KOIKOI, run
from support.table_text import shows

GAME = ("play", "--set", "rounds=3", "--players", "human,search:20", "--seed", 5)
TO_THE_END = "1\n" * 500


def moves_in(path):
    return sum(len(deal.moves) for deal in koikoi.load_record(path).deals)


def test_a_seed_gives_the_same_match_every_time():
    command = ("play", "ten-hand", "--players", "greedy,random", "--seed", 1)
    first = run(*command)
    assert (first.exit_code, "won the match" in first.stdout) == (0, True)
    assert first.stdout == run(*command).stdout
    assert not Path(".data").exists(), "two bots are saved only when asked"


@pytest.mark.parametrize("leaving", ["quit\n", ""])
def test_the_latest_game_resumes_and_ends_as_an_unbroken_one_does(leaving):
    run(*GAME, "--save", "whole.json", typed=TO_THE_END)
    left = run(*GAME, typed="1\n" * 7 + leaving)
    assert (left.exit_code, "koikoi play --resume" in left.stdout) == (0, True)
    run("play", "--resume", typed="1\nhint\n1\n" + leaving)
    assert run("play", "--resume", typed=TO_THE_END).exit_code == 0
    [saved] = Path(".data").rglob("*.json")
    assert saved.read_bytes() == Path("whole.json").read_bytes()
    assert run("play", "--resume").exit_code == 1


def test_a_bad_answer_asks_again():
    nonsense = ["", "0", "99", "-1", "dance", "pine willow", "\x1b[A", "9" * 5000, "1.5", "stop"]
    result = run(*GAME, "--save", "g.json", typed="\n".join(nonsense) + "\n")
    assert result.stdout.count("Play [1-8") == len(nonsense) + 1
    assert moves_in("g.json") <= 2


def test_a_card_is_chosen_by_name():
    run(*GAME, "--save", "g.json")
    card = list(koikoi.Match.resume(koikoi.load_record("g.json")).view().hand)[-1]
    run("play", "--resume", "g.json", typed=card.id.replace("-", " ").upper() + "\n")
    assert koikoi.Move("play", (card,)) in koikoi.load_record("g.json").deals[0].moves


@pytest.mark.parametrize("players", ["human,random", "greedy,random"])
@pytest.mark.slow
def test_save_replaces_nothing_else_unasked(write, players):
    write("notes.txt", "shopping")
    run("play", "--players", players, "--seed", 1, "--save", "g.json", typed="1\n1\n")
    for name in ("notes.txt", "g.json"):
        before = Path(name).read_bytes()
        command = ("play", "--players", players, "--seed", 2, "--save", name)
        assert (run(*command).exit_code, Path(name).read_bytes()) == (1, before)
        assert run(*command, "--overwrite").exit_code == 0
        assert koikoi.load_record(name).seed == 2


def test_a_file_that_cannot_be_written_stops_the_match_before_it_starts():
    result = run(*GAME, "--save", "no/such/folder/g.json", typed=TO_THE_END)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cannot save the game" in result.stderr


def test_a_full_disk_is_reported_at_once_and_the_game_goes_elsewhere(monkeypatch):
    real, writes = record_module.write_atomically, []

    def fills_up(path, text):
        writes.append(path)
        if path.name == "g.json" and len(writes) > 5:
            raise OSError(28, "No space left on device")
        real(path, text)

    monkeypatch.setattr(record_module, "write_atomically", fills_up)
    result = run(*GAME, "--save", "g.json", typed="1\n" * 6)
    assert result.exit_code == 1
    assert result.output.index("no space left") < result.output.rindex("Play [")
    [rescued] = Path(".data").rglob("*.json")
    assert 0 < moves_in("g.json") < moves_in(rescued)


def test_a_damaged_save_is_refused_by_place_and_left_alone(write):
    run(*GAME, "--save", "g.json", typed="1\n" * 3)
    document = json.loads(Path("g.json").read_bytes())
    document["deals"][0]["moves"][1] = "koikoi"
    write("g.json", damaged := json.dumps(document))
    result = run("play", "--resume", "g.json", typed=TO_THE_END)
    assert (result.exit_code, "g.json: deal 1, move 2" in result.stderr) == (1, True)
    assert Path("g.json").read_text() == damaged


@pytest.mark.slow
def test_every_save_loads_and_resumes_after_a_kill_at_a_random_moment(write):
    run(*GAME, "--set", "rounds=12", "--save", "whole.json", typed=TO_THE_END)
    run(*GAME, "--set", "rounds=12", "--save", "g.json")
    answers, rng, progress = Path(write("answers.txt", TO_THE_END)), random.Random(0), []
    for _ in range(8):
        with (
            answers.open() as typed,
            subprocess.Popen(
                [*KOIKOI, "play", "--resume", "g.json"], stdin=typed, stdout=subprocess.PIPE
            ) as process,
        ):
            process.stdout.read(rng.randrange(1, 6000))  # it plays and saves on meanwhile
            process.kill()
        progress.append(moves_in("g.json"))
    assert progress == sorted(progress)
    assert progress[0] < min(progress[-1], moves_in("whole.json"))
    run("play", "--resume", "g.json", typed=TO_THE_END)
    assert koikoi.load_record("g.json") == koikoi.load_record("whole.json")


def test_a_replay_prints_straight_through_from_a_round():
    run(*GAME, "--save", "g.json", typed=TO_THE_END)
    shown = run("replay", "g.json", "--round", 2).stdout
    assert [f"Round {n} of 3" in shown for n in (1, 2, 3)] == [False, True, True]
    assert shown.splitlines()[-1].split() == [
        "Total",
        *map(str, koikoi.load_record("g.json").totals),
    ]
    assert run("replay", "g.json", "--round", 4).exit_code == 1


def test_resume_is_suggested_only_for_a_game_that_can_go_on(write):
    run(*GAME, "--save", "left.json", typed="1\n")
    run(*GAME, "--save", "over.json", typed=TO_THE_END)
    names = ["left.json", "over.json", write("notes.txt", "shopping"), write("v.json", "{}")]
    refusals = [run("play", "--save", name).stderr for name in names]
    assert all("--overwrite" in words for words in refusals)
    assert ["--resume" in words for words in refusals] == [True, False, False, False]


@pytest.mark.slow
def test_a_bare_replay_opens_the_latest_game_finished_or_not():
    nothing = run("replay")
    assert (nothing.exit_code, "there is no game" in nothing.stderr) == (1, True)
    run(*GAME, typed="1\n")
    assert "unfinished" in run("replay").stdout
    [left] = Path(".data").rglob("*.json")
    run("play", "dojo", "--players", "greedy,random", "--save", "bots.json")
    assert run("replay").stdout == run("replay", "bots.json").stdout
    run("play", "--resume", typed=TO_THE_END)
    assert koikoi.load_record(left).totals is not None
    assert run("replay").stdout == run("replay", left).stdout
    assert run("replay", "--check").exit_code == 2


@pytest.mark.parametrize("players", ["human,random", "random,random"])
def test_only_saves_between_bots_wait_when_saving_is_dear(monkeypatch, players):
    real, writes = record_module.write_atomically, []
    monkeypatch.setattr(record_module, "write_atomically", lambda *a: writes.append(real(*a)))
    monkeypatch.setattr(SaveFile, "is_due", False)
    run("play", "dojo", "--players", players, "--save", "g.json", typed=TO_THE_END)
    assert koikoi.load_record("g.json").totals is not None
    assert len(writes) == 2 + (moves_in("g.json") if "human" in players else 0)


def test_undo_reaches_back_before_a_resume_and_the_save_follows():
    run(*GAME, "--save", "one.json", typed="1\n")
    run(*GAME, "--save", "g.json", typed="1\n" * 3)
    run("play", "--resume", "g.json", typed="undo\nundo\n")
    assert Path("g.json").read_bytes() == Path("one.json").read_bytes()


def test_two_people_cannot_undo():
    refused = run("play", "--players", "Aki,Ben", "--seed", 1, "--save", "g.json", typed="1\nu\n")
    assert ("alone against bots" in refused.stdout, moves_in("g.json")) == (True, 1)


@pytest.mark.parametrize(
    ("seats", "own"),
    [
        (("human", "greedy", "greedy", "greedy"), 0),
        (("human", "greedy", "human", "greedy"), None),
        (("greedy",) * 4, None),
        (None, None),
    ],
)
def test_a_replay_hides_the_hands_still_in_play(seats, own):
    match = koikoi.Match(koikoi.load_variant("standard", mods=["teams", "draw-first"]), seed=1)
    for _ in range(9):
        match.apply(match.legal_moves[0])
    replace(match.record(), seats=seats).save("g.json")
    hidden, revealed = run("replay", "g.json").stdout, run("replay", "g.json", "--reveal").stdout
    for seat in range(4):
        hand = match.view(seat).hand
        assert any(shows(hidden, card) for card in hand) == (seat == own)
        assert any(shows(revealed, card) for card in hand)
    assert ("--reveal" in hidden, "--reveal" in revealed) == (True, False)


def test_a_replay_keeps_each_player_in_place():
    run("play", "dojo", "--players", "greedy,random", "--seed", 1, "--save", "g.json")
    blocks = re.findall(r"^(\w+) bot (?:\(|\|)", run("replay", "g.json").stdout, re.MULTILINE)
    assert len(blocks) > 20
    assert blocks == ["Random", "Greedy"] * (len(blocks) // 2)


def test_every_turn_between_bots_is_told_once():
    command = ("play", "dojo", "--mod", "draw-first", "--players", "greedy,random", "--seed", 1)
    told = run(*command, "--save", "g.json").stdout
    moves = [move for deal in koikoi.load_record("g.json").deals for move in deal.moves]
    played = [str(move.cards[0]) for move in moves if move.kind == "play"]
    assert re.findall(r"played ([\w-]+)", told) == played


def test_a_record_with_no_seats_keeps_its_players_names():
    record = koikoi.Match(koikoi.load_variant(), 1).record()
    replace(record, players=("Aki", "Ben")).save("g.json")
    assert run("play", "--resume", "g.json", typed="1\nquit\n").exit_code == 0
    assert koikoi.load_record("g.json").players == ("Aki", "Ben")
