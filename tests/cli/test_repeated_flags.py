"""No flag is dropped in silence for being given twice."""

import json

import click
import pytest

from koikoi.cli.root import COMMANDS, group
from support import run

SINGLE = [
    (name, option.opts[0])
    for name in COMMANDS
    for option in group.get_command(click.Context(group), name).params
    if isinstance(option, click.Option) and not (option.multiple or option.is_bool_flag)
]


def study(*flags):
    return run("simulate", "standard", "--matches", 2, "--jobs", 1, "--format", "json", *flags)


@pytest.mark.parametrize(("command", "flag"), SINGLE)
def test_a_flag_with_one_value_is_refused_twice(command, flag):
    result = run(command, flag, "1", f"{flag}=2")
    assert (result.exit_code, f"{flag} takes one value" in result.stderr) == (2, True)


def test_a_key_that_is_set_twice_is_warned_of():
    result = run("show", "standard", "--set", "hand_size=7", "--set", "Hand Size=9")
    assert "'Hand Size=9' comes after it" in result.stderr
    assert "Deal 9 cards" in result.stdout


def test_repeated_sweeps_give_the_grid():
    report = json.loads(study("--sweep", "hand_size=7,8", "--sweep", "stop_minimum=1,3").stdout)
    assert [result["variant"] for result in report["results"]] == [
        f"standard + hand_size={size} + stop_minimum={least}" for size in (7, 8) for least in (1, 3)
    ]


def test_mods_can_be_swept():
    report = json.loads(study("--sweep", "mods=off,half-year").stdout)
    assert [(one["variant"], one["rounds"]) for one in report["results"]] == [
        ("standard", 24),
        ("standard + half-year", 12),
    ]


@pytest.mark.parametrize(
    ("sweeps", "words"),
    [
        (["rounds=1,2", "Rounds=3"], "swept twice"),
        ([f"{key}=1,2,3,4,5,6,7" for key in ("rounds", "hand_size", "score_cap")], "343 variants"),
    ],
)
def test_a_grid_that_cannot_be_meant_is_refused(sweeps, words):
    result = study(*(f"--sweep={sweep}" for sweep in sweeps))
    assert (result.exit_code, words in result.stderr) == (2, True)
