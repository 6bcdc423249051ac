import pytest

import koikoi
from support import run

NAMES = "Sarah Randy Greg Herman Reed Brandon 花子 Élodie [bold]Aki[/]"


@pytest.mark.parametrize("name", NAMES.split())
def test_a_name_is_a_person_and_outlasts_a_resume(name):
    run("play", "--players", f"{name},greedy", "--seed", 1, "--save", "g.json")
    resumed = run("play", "--resume", "g.json", "--players", "human,greedy", typed="1\n1\n")
    record = koikoi.load_record("g.json")
    assert (record.players, record.seats) == ((name, "greedy"), ("human", "greedy"))
    assert f"{name} played" in resumed.stdout


@pytest.mark.parametrize(
    ("typed", "meant"), [("serch", "search"), ("Gredy", "greedy"), ("Randon", "random")]
)
def test_a_misspelt_bot_is_no_person(typed, meant):
    result = run("play", "--players", f"Aki,{typed}")
    assert (result.exit_code, meant in result.stderr) == (2, True)
    assert "human:NAME" in result.stderr


def test_any_name_can_follow_human():
    run("play", "--players", "human:search,Greedy", "--save", "g.json")
    record = koikoi.load_record("g.json")
    assert (record.players, record.seats) == (("search", "greedy"), ("human", "greedy"))


def test_a_name_cannot_steer_the_terminal():
    players = ("--players", "A\x1b[2Jki,B\u202een", "--set", "rounds=1")
    shown = run("play", *players, "--save", "g.json", typed="1\nyaku\nhint\n" + "1\n" * 200).output
    shown += run("replay", "g.json").output
    assert r"A\x1b[2Jki" in shown
    assert not {"\x1b", "\u202e"} & set(shown)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--players Aki,Ben,search", "--mod three-players"),
        ("--players Aki,Ben,Cho,search", "--mod four-players or --mod teams"),
        ("--mod teams --players Aki,Ben", "leave out the mod"),
    ],
)
def test_a_wrong_count_names_what_would_fit(arguments, advice):
    result = run("play", *arguments.split())
    assert (result.exit_code, advice in result.stderr) == (2, True)
