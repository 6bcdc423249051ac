"""`--aim` finds the value of a sweep that comes nearest, and `--fixed-seats` keeps the seats."""

import json

import pytest

import koikoi
from koikoi.cli.progress import time_left
from koikoi.study.aiming import read_target
from koikoi.study.simulation import Simulation
from support import run, standard
from support.pseudo import PSEUDO, unmarked

START = "handicaps.second-seat.start"
# A figure that is known exactly: a match has as many rounds as the sweep says.
ROUNDS = ("--players", "greedy,greedy", "--matches", 5, "--sweep")


def simulate(*flags):
    return run("simulate", "standard", "--seed", 1, "--jobs", 1, *flags)


def document(*flags):
    result = simulate(*flags, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.slow
def test_it_finds_a_head_start_that_makes_easy_even_with_normal():
    flags = ("--players", "normal,easy", "--fixed-seats", "--matches", 600)
    flags += ("--aim", "first_player_share=0.5")
    starts = [0, 20, 40, 60]
    for _ in range(3):  # as a user would, add the value that it suggests
        found = document(*flags, "--sweep", f"{START}={','.join(map(str, starts))}")
        if (aim := found["aim"])["verdict"] == "confirmed":
            break
        starts.append(int(found["advice"][-1].rpartition("=")[2].rstrip(".")))
    assert found["results"][0]["first_player_share"]["low"] > 0.6
    assert (aim["verdict"], aim["matches"]) == ("confirmed", 600)
    assert aim["confirmed"] != aim["found"]
    even = standard(handicaps={"second-seat": {"start": starts[aim["nearest"]]}})
    [fresh] = koikoi.simulate(even, players="normal,easy", matches=2000, seed=99).results
    assert fresh.figures["first_player_share"].mean == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("sweep", "target", "nearest", "verdict", "words"),
    [
        ("1,3,9", "3", 1, "confirmed", "That confirms it."),
        ("9,1,3", "5", 2, "missed", "between the values 3 and 9 of rounds. Try rounds=5."),
        ("1,2", "1,4", 0, "missed", "No whole number lies between them"),
        ("1,9", "20", 1, "missed", "lies outside the sweep. Try values of rounds above 9."),
        ("3,9", "1", 0, "missed", "Try values of rounds below 3."),
    ],
)
@pytest.mark.sweep
def test_it_says_where_the_aim_lies(sweep, target, nearest, verdict, words):
    found = document(*ROUNDS, f"rounds={sweep}", "--aim", f"rounds_per_match={target}")
    assert (found["aim"]["nearest"], found["aim"]["verdict"]) == (nearest, verdict)
    assert words in " ".join(found["advice"])


@pytest.mark.slow
def test_in_a_grid_it_suggests_the_key_that_moves_the_figure():
    sweeps = ("score_cap=5,9", "--sweep", "mods=off,no-viewing", "--sweep", "rounds=2,8")
    found = document(*ROUNDS, *sweeps, "--aim", "rounds_per_match=4")
    assert len(found["results"]) == 8
    assert found["advice"][-1].endswith("Try rounds=4.")


def test_a_sweep_that_does_not_move_the_figure_is_called_that():
    found = document(*ROUNDS, "score_cap=5,9", "--aim", "rounds_per_match=4")
    assert "No value clearly moves this figure." in found["advice"][-1]


def test_a_few_matches_confirm_nothing():
    found = document(*ROUNDS, f"{START}=0,1", "--aim", "first_player_share=50%")
    assert found["aim"]["verdict"] == "rough"


def test_a_small_study_leaves_the_verdict_on_the_seats_to_the_aim():
    flags = ("--players", "normal,easy", "--matches", 12, "--aim", "first_player_share=50%")
    said = " ".join(simulate(*flags, "--sweep", f"{START}=0,1").stdout.split())
    assert "That misses the aim." in said
    assert "to the easy bot in seat 2" in said
    assert "Too few matches to tell" not in said


def test_a_steady_trend_shows_where_to_look_before_it_is_clear():
    flags = ("--players", "normal,easy", "--matches", 20, "--aim", "first_player_share=10%")
    found = document(*flags, "--sweep", f"{START}=0,10,20")
    assert found["results"][2]["differences"]["first_player_share"]["within_noise"]
    assert found["advice"][-1].endswith(f"Try values of {START} above 20.")


@pytest.mark.parametrize(
    ("players", "rounds", "matches"),
    [("hard,easy", 12, 20), ("hard,easy", 6, 50), ("hard,hard", 3, 50), ("normal,easy", 12, 10**4)],
)
def test_a_slow_bot_plays_fewer_matches_the_more_there_is_to_do(players, rounds, matches):
    variants = [standard(rounds=rounds, score_cap=cap, exhausted="draw") for cap in (5, 6, 7, 8)]
    study = Simulation(variants, players=players, aim="score_per_win=5")
    assert matches <= study.matches <= 1.5 * matches
    # The fresh run plays one variant, so it is a fifth of the work.
    assert study.played(study.matches) / study.played(study.total) == 4 / 5


def test_the_time_left_follows_from_the_pace_so_far():
    assert time_left(1234, done=1, total=4) == "about 1:01:42 left"


def test_the_confirmation_is_the_nearest_variant_under_its_stated_seed():
    short, long = standard(rounds=2), standard(rounds=6)
    flags = {"matches": 9, "players": "greedy,random", "fixed_seats": True}
    aim = koikoi.simulate(short, against=long, aim=("rounds_per_match", 5), seed=4, **flags).aim
    [again] = koikoi.simulate(long, seed=aim.seed, **flags).results
    assert (aim.nearest, aim.confirmation.figures) == (1, again.figures)


@pytest.mark.parametrize(("stop_at", "confirmed"), [(3, 0), (13, 3)])
def test_ctrl_c_reports_the_nearest_so_far(stop_at, confirmed):
    def press(done):
        if done == stop_at:
            raise KeyboardInterrupt

    rules = {"against": standard(rounds=2), "aim": "rounds_per_match=2"}
    with pytest.raises(koikoi.StudyInterrupt) as caught:
        koikoi.simulate(standard(), matches=10, progress=press, **rules)
    found = caught.value.study.to_document()
    assert (found["partial"], found["aim"]["nearest"]) == (True, 1)
    assert found["aim"]["matches"] == confirmed


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("first_player_share=" + half, 0.5) for half in ("0.5", ".5", "50%", "0,5", " 50 %")),
        ("First-Player-Share＝５０％", 0.5),
        ("score_per_win=1,200", 1200),
        ("dealer_edge=-0,25", -0.25),
    ],
)
def test_a_value_is_read_as_it_was_meant(text, value):
    assert read_target(text, [standard()], False).value == value


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--aim first_player_share=0.5", "chooses among the values of a --sweep"),
        ("--sweep rounds=3 --aim score_per_win=5", "Give two or more"),
        ("--sweep rounds=3,6 --against dojo --aim score_per_win=5", "and no --against"),
        ("--sweep rounds=3,6 --explain", "--explain is for one variant"),
        ("--sweep rounds=3,6 --aim first_playr_share=0.5", "Did you mean 'first_player_share'?"),
        ("--sweep rounds=3,6 --aim yaku_rates.chaf=0.5", "Did you mean 'yaku_rates.chaff'?"),
        ("--sweep rounds=3,6 --aim cap_rate=0.5", "needs a variant that sets score_cap"),
        ("--sweep rounds=3,6 --aim seat_shares.first-seat=0.5", "fixed seats or a handicap"),
        ("--sweep rounds=3,6 --aim first_player_share=50", "write 0.5 or 50%"),
        ("--sweep rounds=3,6 --aim score_per_win=5%", "is not a share"),
        ("--sweep rounds=3,6 --aim score_per_win=nan", "'nan' is not a number"),
        ("--sweep rounds=3,6 --aim score_per_win", "give a figure and a value"),
        # Nothing is loaded first, so the unknown key goes unremarked.
        (" ".join(f"--sweep no{n}=1,2,3,4,5,6,7" for n in range(3)), "343 variants, and the limit"),
    ],
)
@pytest.mark.sweep
def test_what_means_nothing_is_refused_before_any_play(flags, words):
    result = simulate("--matches", 10**12, *flags.split())
    assert result.exit_code == 2
    assert words in " ".join(result.stderr.split())


def test_a_head_start_leads_to_handicaps():
    assert "handicaps.second-seat.start=" in run("simulate", "--help").stdout
    assert "handicaps: {second-seat: {start: 10}}" in simulate("--set", "head_start=3").stderr


def test_the_help_states_the_limit_of_a_grid():
    assert "up to 256" in " ".join(run("simulate", "--help").stdout.split())


def test_fixed_seats_keeps_the_first_player_in_the_first_seat():
    # The first seat deals the only round, and wins it since nobody may stop.
    rules = ["first_dealer=first-seat", "may_stop=off", "exhausted=dealer-wins", "rounds=1"]
    flags = [part for rule in (*rules, "deal_checks=off") for part in ("--set", rule)]
    flags += ["--players", "greedy,random", "--matches", 10]
    [moved], [fixed] = (document(*flags, *more)["results"] for more in ([], ["--fixed-seats"]))
    assert moved["first_player_share"]["mean"] == 0.5
    assert fixed["first_player_share"]["mean"] == fixed["seat_shares"]["first-seat"]["mean"] == 1


def test_all_of_it_is_translated():
    result = simulate(*ROUNDS, "rounds=1,9", "--aim", "rounds_per_match=4", "--lang", PSEUDO)
    assert unmarked(result.stdout.replace("standard", "")) == []
