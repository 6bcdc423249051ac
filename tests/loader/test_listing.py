"""Lists of variants leave none out, and take nothing else for one."""

from pathlib import Path

import pytest

from koikoi.web import rule_sets
from support import codes, run

CLUB = """
    @hookimpl
    def koikoi_variants():
        return {"quick": {"description": "Three rounds.", "extends": "standard", "rounds": 3}}
"""
REPORTS = [
    "validate standard",
    "simulate standard --matches 2 --jobs 1",
    "score standard moon",
    "show standard --origins",
]


def test_a_plugins_variants_are_listed_and_no_other_plugin_is_run(plugin, monkeypatch):
    plugin(CLUB, "club")
    plugin("open('ran', 'w').close()", "bystander")
    plugin("@hookimpl\ndef koikoi_variants(): return 1 / 0", "broken")
    result = run("list", "--plugin-path", "plugins")
    assert "club:quick Three rounds." in " ".join(result.stdout.split())
    assert (result.exit_code, "ZeroDivisionError" in result.stderr) == (0, True)
    monkeypatch.setenv("KOIKOI_PLUGIN_PATH", "plugins")
    offer = rule_sets.on_offer()["variants"][-1]
    assert rule_sets.build({"variant": offer["id"], "mods": []}).rounds == 3
    assert not Path("ran").exists()


def test_every_file_in_every_folder_is_on_offer(write):
    files = [write(f"table-{n:03}/rules.yaml", "extends: standard") for n in range(250)]
    assert [entry["id"] for entry in rule_sets.on_offer()["files"]] == [f"./{f}" for f in files]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])  # PowerShell's > writes the second
@pytest.mark.parametrize("command", REPORTS)
def test_a_report_is_not_taken_for_a_variant(write, command, encoding):
    write("rules/ours.json", '{"extends": "standard", "players": 2}')
    write("rules/report.json", run(*command.split(), "--format", "json").stdout.encode(encoding))
    write("rules/being-written.json", "")
    assert run("validate", "rules").stdout == f"{Path('rules/ours.json')}: ok\n"
    assert rule_sets.own_files() == [Path("rules/ours.json")]
    assert codes("rules/report.json") == ["not-a-variant"]
