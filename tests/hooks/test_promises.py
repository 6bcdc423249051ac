"""How plugins are found, ordered, layered and recorded."""

import json
import os
from pathlib import Path

import pytest

import koikoi
from support import ANIMAL_RUN, codes, played, refusal, replayed, run

RUN = "cuckoo bridge butterflies"
TELLTALE = "open('ran.txt', 'w').close()\n"


@pytest.fixture
def animal_run(write):
    write("animal_run.py", ANIMAL_RUN)
    write("run.yaml", "extends: standard\nplugins: {animal-run: on}\n")
    return lambda source="run.yaml", **keys: koikoi.load_variant(
        source, plugin_path=["animal_run.py"], **keys
    )


def test_the_example_plugin_scores_and_can_be_repriced_or_switched_off(animal_run):
    assert animal_run().score(RUN).yaku == {"animal-run": 4}
    assert animal_run().score("cuckoo bridge boar").yaku == {}
    assert animal_run(overrides=["plugins.animal-run.points=6"]).score(RUN).points == 6
    assert animal_run(overrides=["yaku.animal-run.points=2"]).score(RUN).points == 2
    assert animal_run(overrides=["yaku.animal-run=off"]).score(RUN).points == 0
    assert animal_run(overrides=["plugins.animal-run=off"]).score(RUN).points == 0


@pytest.mark.slow
def test_a_plugin_works_in_every_command(animal_run):
    def output(*arguments):
        result = run(*arguments, "--plugin-path", "animal_run.py")
        assert result.exit_code == 0, result.output
        return result.stdout

    assert "ok" in output("validate", "run.yaml", "--strict")
    assert "Animal Run" in output("score", "run.yaml", RUN)
    assert "Animal Run" in output("show", "run.yaml", "--format", "html")
    assert "Animal Run: added" in output("diff", "standard", "run.yaml")
    output("play", "run.yaml", "--players", "search:10,greedy", "--seed", 1, "--save", "g.json")
    assert "Animal Run" in output("replay", "g.json")
    study = output("simulate", "run.yaml", "--matches", 40, "--jobs", 2, "--format", "json")
    assert json.loads(study)["results"][0]["yaku_rates"]["animal-run"]["mean"] > 0


def test_the_environment_names_files_and_folders(animal_run, monkeypatch):
    for place in ("animal_run.py", "."):
        monkeypatch.setenv("KOIKOI_PLUGIN_PATH", os.pathsep.join(["gone", place]))
        assert koikoi.load_variant("run.yaml").score(RUN).points == 4


@pytest.mark.parametrize("name", ["house", "house.py", "./house.py"])
def test_a_file_beside_the_variant_is_not_run(write, name):
    write("rules/house.py", TELLTALE)
    [error] = refusal(write("rules/v.yaml", f"extends: standard\nplugins: {{{name}: on}}\n"))
    assert (error.code, error.line) == ("unknown-plugin", 2)
    assert f"--plugin-path {Path('rules/house.py')}" in error.hint
    assert not Path("ran.txt").exists()


def test_only_the_plugins_that_are_named_are_imported(plugin):
    plugin(TELLTALE + "raise SystemExit", name="other")
    arguments = plugin(
        "@hookimpl\ndef koikoi_bots(): return {'first': lambda v, r: v.legal_moves[0]}"
    )
    koikoi.load_variant(**arguments)
    koikoi.load_bot("house:first", plugin_path=["plugins"])
    assert koikoi.load_variant(plugin_path=["plugins"]) == koikoi.load_variant()
    assert not Path("ran.txt").exists()


def test_two_variants_keep_their_own_options(animal_run):
    dear, plain = animal_run(overrides=["plugins.animal-run.points=6"]), animal_run()
    assert [v.score(RUN).points for v in (dear, plain, koikoi.load_variant(), dear)] == [6, 4, 0, 6]


@pytest.mark.parametrize(("order", "paid"), [("ab", (2, 2)), ("ba", (1, 1))])
def test_the_later_plugin_has_the_last_word_even_in_a_sorted_record(plugin, order, paid):
    plugin("@hookimpl\ndef koikoi_payments(): return (1, 1)", name="a")
    plugin("@hookimpl\ndef koikoi_payments(): return (2, 2)", name="b")
    document = {"extends": "standard", "rounds": 1, "plugins": dict.fromkeys(order, True)}
    match = played(koikoi.load_variant(document, plugin_path=["plugins"]))
    assert match.totals == paid
    in_key_order = json.loads(json.dumps(match.record().to_document(), sort_keys=True))
    assert list(replayed(in_key_order, plugin_path=["plugins"]).variant.plugins) == [*order]


def test_on_keeps_inherited_options_and_off_drops_inherited_patches(animal_run, write):
    parent = (
        "extends: standard\nplugins: {animal-run: {points: 2}}\nyaku: {animal-run: {name: Herd}}"
    )
    write("parent.yaml", parent)
    kept = animal_run({"extends": "parent.yaml", "plugins": {"animal-run": True}})
    assert (kept.score(RUN).points, kept.yaku["animal-run"].name) == (2, "Herd")
    assert kept.to_document()["yaku"]["animal-run"] == {"name": "Herd"}
    dropped = {"extends": "parent.yaml", "plugins": {"animal-run": False}}
    assert codes(dropped) == []
    assert "animal-run" not in koikoi.load_variant(dropped).yaku


def test_a_function_is_called_only_when_its_needs_hold(plugin):
    source = (
        "@hookimpl\ndef koikoi_yaku(): return [Yaku('y', needs=['crane'], points=lambda p: 1 // 0)]"
    )
    variant = koikoi.load_variant(**plugin(source))
    assert variant.score("moon").points == 0
    with pytest.raises(koikoi.PluginError):
        variant.score("crane")


def test_a_position_has_what_formulas_have(plugin):
    names = "round month is_dealer cards_left calls opponent_calls total opponent_total points"
    piles = ("captured", "opponent_captured", "on_field", "dealt_to_field")
    formulas = [*names.split(), "opponent_points", "yaku('moon-viewing')"]
    formulas += [f"{pile}('chaff')" for pile in piles]
    rows = ", ".join(f"Modifier('m{n:02}', add=lambda p: p.{f})" for n, f in enumerate(formulas))
    variant = koikoi.load_variant(**plugin(f"@hookimpl\ndef koikoi_modifiers(): return [{rows}]"))
    sheet = variant.score(
        "moon sake-cup lightning",
        opponent_captured="crane curtain phoenix rain-man",
        field="pine-chaff-1",
        dealt_to_field="pine-chaff-1 pine-chaff-2 lightning",
        round=14,
        is_dealer=True,
        cards_left=3,
        calls=4,
        opponent_calls=6,
        total=-8,
        opponent_total=9,
    )
    assert list(sheet.added.values()) == [14, 2, 1, 3, 4, 6, -8, 9, 5, 7, 5, 2, 0, 1, 3]


def test_a_record_needs_its_plugin_and_warns_of_another_version(animal_run, write):
    played(animal_run()).record().save("g.json")
    [entry] = json.loads(Path("g.json").read_text("utf-8"))["plugins"]
    assert (entry["name"], len(entry["sha256"]), "version" in entry) == ("animal-run", 64, False)
    missing = run("replay", "--check", "g.json")
    assert missing.exit_code == 1
    assert "--plugin-path animal_run.py" in missing.stderr
    assert run("replay", "--check", "g.json", "--plugin-path", "animal_run.py").stderr == ""
    write("animal_run.py", ANIMAL_RUN + "# edited\n")
    changed = run("replay", "--check", "g.json", "--plugin-path", "animal_run.py")
    assert changed.exit_code == 0
    assert "another version" in changed.stderr


def test_an_installed_plugin_is_recorded_with_its_version_and_options():
    variant = koikoi.load_variant("month-run", overrides={"plugins.month-run.points": 5})
    document = played(variant).record().to_document()
    assert document["variant"]["plugins"]["month-run"]["points"] == 5
    document["plugins"][0]["version"] = "0.1"
    [warning] = koikoi.load_record(document).warnings
    assert "month-run 0.1" in warning


def test_options_match_loosely_and_a_hook_cannot_change_those_that_are_saved(animal_run, write):
    write(
        "animal_run.py",
        ANIMAL_RUN.replace("    return [\n", "    options.pop('x')\n    return [\n"),
    )
    variant = animal_run(overrides=["plugins.animal-run={Points: 9, x: 1}"])
    assert variant.score(RUN).points == 9
    assert variant.to_document()["plugins"] == {"animal-run": {"Points": 9, "x": 1}}


def test_a_plugins_check_that_yaml_has_replaced_stays_replaced_in_a_record(write):
    write("off.yaml", "extends: chaff-hand\ndeal_checks: {chaff-hand: off}")
    row = {"in": "hand", "needs": ["crane"], "then": "win", "points": 3}
    match = played(koikoi.load_variant({"extends": "off.yaml", "deal_checks": {"chaff-hand": row}}))
    assert any(result.deal_check == "chaff-hand" for result in match.results)
    assert replayed(match.record().to_document()) == match.record()
