"""Lists of variants leave none out, and take nothing else for one."""

import sys
import tomllib
from pathlib import Path

import pytest

import koikoi
from koikoi.hooks import discovery
from koikoi.loader.listing import plugin_variants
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


@pytest.fixture
def install(write, monkeypatch):
    """Make a folder's module an installed plugin, as pip would."""

    def install(name, module, folder):
        write(f"{folder}/{module}-1.dist-info/METADATA", f"Name: {module}\nVersion: 1\n")
        write(f"{folder}/{module}-1.dist-info/entry_points.txt", f"[koikoi]\n{name} = {module}\n")
        monkeypatch.syspath_prepend(Path(folder).resolve())
        monkeypatch.delitem(sys.modules, module, raising=False)
        discovery._installed.cache_clear()

    yield install
    discovery._installed.cache_clear()


def test_a_new_package_ships_its_variant_and_a_broken_one_hides_nothing(write, install):
    assert (
        "koikoi play in-season:in-season" in run("plugins", "new", "in-season", "--package").stdout
    )
    project = tomllib.loads(Path("in-season/pyproject.toml").read_text("utf-8"))
    [(name, module)] = project["project"]["entry-points"]["koikoi"].items()
    [shipped] = project["tool"]["setuptools"]["package-data"][module]
    assert [path.name for path in Path("in-season/src", module).glob(shipped)] == ["in-season.yaml"]
    install(name, module, "in-season/src")
    write("site/gives_up.py", "raise SystemExit('no koikoi_variants today')")
    install("gives-up", "gives_up", "site")
    install("gone", "is_gone", "site")

    assert "in-season:in-season A bright with" in " ".join(run("list").stdout.split())
    assert "variants: in-season:in-season" in run("plugins", "list").stdout
    assert "in-season:in-season" in [one["id"] for one in rule_sets.on_offer()["variants"]]
    assert koikoi.load_variant("in-season:in-season").score("pine warbler").yaku == {"in-season": 3}


def test_a_plugins_variant_has_a_name_and_the_game_of_its_parent(plugin):
    plugin("@hookimpl\ndef koikoi_variants(): return {'ours': {'extends': 'matgo'}}", "club")
    [found] = plugin_variants(discovery.Catalogue("plugins"))
    assert (found.name, found.game) == ("club:ours", "Matgo")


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
