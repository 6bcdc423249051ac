import json
import re
import subprocess
from pathlib import Path

import pytest

import koikoi
from support import GAMES, KOIKOI, MODS, PLUGINS, RULE_SETS, posix_only, run, run_process

BAD = "extends: standard\nruonds: 6\n"
IDLE = "extends: standard\ndealer_privilege: 3\n"


@pytest.mark.parametrize(
    "command",
    [
        "paly",
        "validate",
        "play --players human",
        "play --players human,gredy",
        "play --set rounds",
        "play standard --resume g.json",
        "simulate standard --players human,greedy",
        "simulate standard --matches 0",
        "simulate standard --sweep hand_size",
        "show standard --format pdf",
        "new v.yaml --set yaku.chaff.points=3 --set yaku.chaff=off",
    ],
)
def test_wrong_usage_exits_with_2(command):
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize(
    "command", ["play", "show", "score", "simulate", "diff standard", "new x.yaml --extends"]
)
def test_every_command_refuses_a_bad_variant_by_its_place(write, command):
    result = run(*command.split(), write("bad.yaml", BAD))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("bad.yaml:2:1: error: ")


def test_a_traceback_comes_only_with_debug(plugin):
    plugin("@hookimpl\ndef koikoi_payments(): return 1 / 0")
    command = ("validate", "standard", "--set", "plugins.house=on", "--plugin-path", "plugins")
    assert b"Traceback" not in run_process(*command).stderr
    assert b"Traceback" in run_process(*command, "--debug").stderr


def test_the_version_names_the_kernel(monkeypatch):
    monkeypatch.setenv("KOIKOI_KERNEL", "interpreted")
    assert re.match(rb"koikoi \d.*kernel: interpreted", run_process("--version").stdout)


def test_help_imports_nothing_heavy(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.split()[-1] for line in run_process("--help").stderr.decode().splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"jsonschema", "rich", "yaml", "jinja2", "pluggy"})


@posix_only
@pytest.mark.parametrize(
    ("command", "code"),
    [("play --players random,random", 0), ("list", 0), ("validate bad.yaml", 1)],
)
def test_a_closed_pipe_is_no_crash_and_hides_no_failure(write, command, code):
    write("bad.yaml", BAD)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*KOIKOI, *command.split()], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", code)


def test_list_has_a_line_for_each():
    names = re.findall(r"^  (\S+) +\S", run("list").stdout, re.MULTILINE)
    assert sorted(names) == sorted(RULE_SETS + GAMES + MODS)
    assert set(names[: len(RULE_SETS)]) == set(RULE_SETS)


def test_validate_searches_folders_and_reports_in_json(write):
    write("rules/a.yml", BAD)
    write("rules/deep/b.json", '{"extends": "standard", "rounds": 0}')
    write("rules/.hidden.yaml", BAD)
    run("play", "--players", "random,random", "--save", "rules/game.json")
    result = run("validate", "rules", "standard", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert [
        (Path(d["file"]).name, d["line"], d["column"], d["code"]) for d in report["diagnostics"]
    ] == [
        ("a.yml", 2, 1, "unknown-key"),
        ("b.json", 1, 35, "bad-value"),
    ]
    assert report["diagnostics"][0].keys() >= {"severity", "message", "hint"}


def test_only_strict_fails_on_a_warning(write):
    write("v.yaml", IDLE)
    assert [run("validate", "v.yaml", *flag).exit_code for flag in ([], ["--strict"])] == [0, 1]


def test_score_takes_the_whole_position():
    flags = ["--calls", 2, "--field", "Rain Man,boar", "--mod", "rain-and-fog", "--format", "json"]
    sheet = json.loads(run("score", "koikoi-japan", "sake", "cup", "幕", "moon", *flags).stdout)
    assert (sheet["yaku"], sheet["points"], sheet["score"]) == ({"moon-viewing": 3}, 3, 5)


@pytest.mark.parametrize("cards", ["moon moon", "mooon", "brights"])
def test_score_refuses_cards_that_cannot_be(cards):
    assert run("score", "standard", *cards.split()).exit_code == 1


@pytest.mark.parametrize("parent", ["standard", "koikoi-japan", "month-run"])
def test_a_starter_validates_as_written_and_with_every_line_switched_on(write, parent):
    assert run("new", "club/ours", "--extends", parent, "--set", "tie=extra-round").exit_code == 0
    assert run("validate", "--strict", "club/ours.yaml").exit_code == 0
    assert run("play", "club/ours.yaml", "--players", "greedy,random").exit_code == 0
    write("all.yaml", re.sub(r"(?m)^#(?=\w|  )", "", Path("club/ours.yaml").read_text("utf-8")))
    assert "night-birds" in koikoi.load_variant("all.yaml").yaku
    assert run("validate", "all.yaml").exit_code == 0


@pytest.mark.parametrize(
    "command",
    ["new my-rule.yaml", "plugins new my-rule", "show my-rule.yaml --output my-rule.yaml"],
)
def test_a_users_file_is_never_overwritten(write, command):
    write("my-rule.yaml", "extends: standard # mine")
    assert run(*command.split()).exit_code == 1
    assert [path.read_text() for path in Path().iterdir()] == ["extends: standard # mine"]


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_show_round_trips_with_examples_unless_something_lies_on_top(write, form):
    write(f"built.{form}", run("show", "fuda-wiki", "--format", form).stdout_bytes)
    assert koikoi.load_variant(f"built.{form}") == koikoi.load_variant("fuda-wiki")
    assert run("validate", "--strict", f"built.{form}").exit_code == 0
    assert "examples" in Path(f"built.{form}").read_text("utf-8")
    assert "examples" not in run("show", "fuda-wiki", "--format", form, "--mod", "half-year").stdout


def test_origins_name_the_file_and_line(write):
    write("v.yaml", "extends: standard\nmods: [half-year]\nhand_size: 7\n")
    shown = run("show", "v.yaml", "--origins", "--format", "json", "--set", "score_cap=30")
    origins = json.loads(shown.stdout)["origins"]
    assert (origins["hand_size"], origins["tie"]) == ("v.yaml:3", "default")
    files = [origins[key].split(":")[0] for key in ("rounds", "yaku.chaff.points", "score_cap")]
    assert files == ["half-year.yaml", "standard.yaml", "--set"]


def test_plugins_list_gives_version_origin_hooks_and_options():
    blocks = {
        block.split()[0]: block for block in run("plugins", "list").stdout.strip().split("\n\n")
    }
    assert set(PLUGINS) <= blocks.keys()
    for words in (
        "round-wins 1.",
        "from: package koikoi",
        "koikoi_match_over",
        "wins (",
        "default 3",
    ):
        assert words in blocks["round-wins"]


def test_simulate_reports_in_json():
    command = ("simulate", "standard", "--sweep", "hand_size=7,10", "--matches", 30, "--seed", 4)
    report = json.loads(run(*command, "--format", "json").stdout)
    assert (report["seed"], report["players"], len(report["results"])) == (4, ["normal"] * 2, 2)
    for result in report["results"]:
        assert (result["matches"], result["rounds"]) == (30, 360)
        assert list(result["endings"]) == ["stop", "lucky", "exhausted", "redeal"]
        assert sum(result["endings"].values()) == result["deals"]
        assert result["margin_per_round"].keys() == {"mean", "low", "high"}
        assert sum(share["mean"] for share in result["yaku_shares"].values()) == pytest.approx(1)


def test_simulate_names_its_method_and_what_is_noise():
    report = run("simulate", "standard", "--against", "no-viewing", "--matches", 200, "--seed", 4)
    text = " ".join(report.stdout.split())
    assert "with seed 4. Every seat had the normal bot. The figures depend on how" in text
    assert re.search(r"Moon Viewing - -1\d\.\d% \S+ to \S+ lower", text)
    assert "within noise" in text


def test_a_starters_example_has_cards_of_its_own_deck():
    assert run("new", "a.yaml", "--set", "leave_out=[pine]").exit_code == 0
    assert "captured: [curtain, moon, rain-man]" in Path("a.yaml").read_text("utf-8")
