"""The bundled rule sets, held to the values that their sources publish."""

from pathlib import Path

import pytest
import yaml

import koikoi
from koikoi.loader.schema.validation import published
from support import BLUE, GAMES, MODS, ROOT, RULE_SETS, run

GRASS = ["wisteria-ribbon", "iris-ribbon", "clover-ribbon"]
POETRY = ["pine-ribbon", "plum-ribbon", "cherry-ribbon"]
HANDS = [
    "crane curtain moon rain-man phoenix",
    "crane curtain moon phoenix",
    "crane curtain moon rain-man",
    "crane curtain moon",
    "boar deer butterflies",
    "boar deer butterflies geese",
    BLUE,
    "moon sake-cup",
]
# The points of each of those hands; then rounds, starting points, payment and the threshold
PUBLISHED = {
    "standard": ([10, 8, 7, 5, 5, 5, 5, 5], 12, 0, "bank", 7),
    "nintendo": ([10, 8, 7, 5, 5, 6, 5, 5], 12, 0, "bank", 7),
    "clubhouse-ds": ([10, 8, 7, 5, 5, 6, 5, 5], 12, 50, "transfer", 7),
    "fuda-wiki": ([15, 8, 7, 6, 5, 6, 5, 5], 12, 0, "bank", 7),
    "koikoi-japan": ([10, 8, 7, 5, 5, 5, 5, 1], 8, 30, "transfer", None),
    "dojo": ([12, 9, 8, 6, 6, 6, 6, 5], 3, 30, "transfer", None),
    "guru-guru": ([15, 10, 8, 6, 6, 6, 6, 3], 99, 15, "deduct", None),
    "hanafuda-online": ([15, 10, 8, 6, 5, 6, 6, 0], 12, 0, "bank", None),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_rule_set_has_its_published_values(name):
    rules = koikoi.load_variant(name)
    points = [rules.score(hand).points for hand in HANDS]
    settings = (rules.rounds, rules.starting_points, rules.payment, rules.doubling_threshold)
    assert (points, *settings) == PUBLISHED[name]


@pytest.mark.parametrize(
    ("name", "cards", "points"),
    [
        ("standard", BLUE + GRASS, 7),
        ("fuda-wiki", BLUE + GRASS, 8),
        ("clubhouse-ds", BLUE + GRASS, 10),
        ("standard", POETRY + BLUE, 12),
        ("fuda-wiki", POETRY + BLUE, 10),
        ("koikoi-japan", POETRY + BLUE, 22),
    ],
)
def test_the_check_values_hold_and_are_among_the_examples(name, cards, points):
    assert koikoi.load_variant(name).score(cards).points == points
    examples = yaml.safe_load((ROOT / f"variants/{name}.yaml").read_bytes())["examples"]
    assert cards in [example["captured"] for example in examples]


@pytest.mark.slow
def test_every_bundled_file_passes_strict_validation():
    result = run("validate", "--strict", ROOT / "variants")
    assert result.stdout == f"{len(RULE_SETS + GAMES + MODS)} variants: ok\n"


@pytest.mark.parametrize("path", sorted((ROOT / "variants").rglob("*.yaml")), ids=lambda p: p.stem)
def test_every_bundled_file_has_its_notes_and_its_entry_in_the_manual(path):
    assert {"description", "source", "examples"} <= yaml.safe_load(path.read_bytes()).keys()
    page = "games.md" if path.stem in GAMES else "rule-sets.md"
    assert f"| `{path.stem}` |" in (ROOT / "docs" / page).read_text("utf-8")


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.sweep
def test_every_mod_plays_on_every_rule_set(name):
    refused = {}
    for mod in MODS:
        try:
            variant = koikoi.load_variant(name, mods=[mod])
        except koikoi.VariantError as error:
            refused[mod] = [found.code for found in error.diagnostics]
        else:
            assert koikoi.simulate(variant, matches=2, seed=0).results[0].matches == 2
    assert refused == ({"first-to-fifty": ["target-reached"]} if name == "clubhouse-ds" else {})


@pytest.mark.parametrize(
    ("name", "mod"),
    [
        ("nintendo", "counter-double"),
        ("nintendo", "one-call"),
        ("fuda-wiki", "month-cards"),
        ("fuda-wiki", "four-pairs"),
        ("dojo", "rising-stakes"),
        ("hanafuda-online", "rain-and-fog"),
    ],
)
def test_a_mod_that_a_rule_set_has_already_changes_nothing(name, mod):
    assert koikoi.load_variant(name, mods=[mod]) == koikoi.load_variant(name)


def test_no_source_file_names_a_variant_or_a_yaku():
    names = {*RULE_SETS, *GAMES, *MODS, *koikoi.load_variant("fuda-wiki").yaku}
    # The default variant, and words that are also the names of sets of cards
    names -= {"standard", "animals", "ribbons", "chaff"}
    # A mod may be named after the key or the value that it sets.
    keys = published("variant").root["properties"]
    names -= {*keys, *(value for part in keys.values() for value in part.get("enum", ()))}
    for path in (ROOT / "core").rglob("*.py"):
        text = path.read_text("utf-8")
        quoted = [name for name in names if f'"{name}"' in text]
        assert quoted in ([], ["three-brights"] * (path.name == "formula.py")), path


def test_a_starter_from_a_parent_with_no_limit_of_rounds_can_be_uncommented(write):
    write("long.yaml", "extends: teams\nrounds: off\ntarget_score: 30\n")
    assert run("new", "mine.yaml", "--extends", "long.yaml").exit_code == 0
    text = Path("mine.yaml").read_text("utf-8").replace("#rounds", "rounds")
    assert koikoi.load_variant(write("mine.yaml", text)).rounds is None
