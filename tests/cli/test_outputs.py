import os
from pathlib import Path

import pytest

import koikoi
from support import posix_only, run

RULES = "extends: standard\nrounds: 6\n"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(*command):
    before = contents()
    result = run(*command)
    assert (result.exit_code, "left as it is" in result.stderr) == (1, True)
    assert contents() == before


@posix_only
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize("target", ["child.yaml", "parent.yaml", "mod.yaml", "plugins/house.py"])
@pytest.mark.parametrize(
    "command",
    [
        "show child.yaml --format yaml --output",
        "play child.yaml --players random,random --overwrite --save",
    ],
)
def test_no_input_is_written_over_by_any_of_its_names(write, plugin, command, target, link):
    plugin("@hookimpl\ndef koikoi_yaku(): return []")
    write("parent.yaml", RULES)
    write("child.yaml", "extends: parent.yaml\nplugins: {house: on}\n")
    write("mod.yaml", "rounds: 1\n")
    if link:
        link(target, "other")
    layers = ("--mod", "mod.yaml", "--plugin-path", "plugins")
    assert_refused(*command.split(), "other" if link else target, *layers)


@pytest.mark.parametrize("command", ["schema --output", "show standard --format html --output"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("family.yaml", RULES),
        ("family.yaml.txt", "# ours\nRounds: 6\n"),
        ("family", RULES.encode("utf-16")),
        ("broken.yml", "extnds standard"),
        ("family.json", '{"$schema": "koikoi.schema.json", "extends": "standard"}'),
        ("game.json", '{"format": 1, "variant": "standard", "deals": []}'),
        ("cut.save", '{"format": 1, "variant": "standard", "deals": [{"dea'),
        ("house.py", "import koikoi"),
        ("noted.py", '"""\nYaku\n\nThe deal\n"""'),
        ("noted.yaml", "hand_size: 7  # ours\nyaku.chaff.points: 2  # too\nYaku\n"),
    ],
)
def test_a_report_replaces_no_variant_record_or_plugin(write, command, name, text):
    assert_refused(*command.split(), write(name, text))


def test_a_variant_does_not_replace_a_record():
    run("play", "--players", "random,random", "--save", "g.json")
    assert_refused("show", "standard", "--output", "g.json")
    Path("g.json").write_bytes(Path("g.json").read_bytes().partition(b'"deals"')[0])
    assert_refused("show", "standard", "--output", "g.json")


@pytest.mark.parametrize("name", ["out.json", "out.yaml", "out.txt"])
@pytest.mark.parametrize(
    "options",
    [
        *(f"--format {form}" for form in ("text", "markdown", "html", "yaml", "json")),
        *(f"--origins --format {form}" for form in ("text", "yaml", "json")),
    ],
)
def test_showing_again_replaces_what_was_shown(name, options):
    for rounds in (777, 888):
        shown = run(
            "show", "standard", *options.split(), "--set", f"rounds={rounds}", "--output", name
        )
        assert (shown.exit_code, str(rounds) in Path(name).read_text("utf-8")) == (0, True)


def test_a_schema_is_written_again_and_an_empty_file_is_no_loss(write):
    write("s.json", "")
    for flags in ([], ["--record"], []):
        assert run("schema", *flags, "--output", "s.json").exit_code == 0
    assert run("show", "standard", "--output", "s.json").exit_code == 0
    assert koikoi.load_variant("s.json") == koikoi.load_variant("standard")
