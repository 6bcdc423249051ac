"""What was released keeps working. Add to the files here, and never change what is in them."""

import json
from pathlib import Path

import pytest

import koikoi
from koikoi.lint.diff import differences
from koikoi.loader.layers.sources import bundled_names
from koikoi.loader.loading import load
from support import HAS_RL, run
from support.scorekeeper import load_scorebook
from support.surface import surface

HERE = Path(__file__).parent
FORMAT_1 = HERE / "format-1"
PLUGIN_PATH = [FORMAT_1 / "plugins"]


def test_the_public_surface_is_as_pinned():
    pinned, now = set((HERE / "surface.txt").read_text("utf-8").splitlines()), set(surface())
    if not HAS_RL:
        pinned = {line for line in pinned if not line.startswith("koikoi.env")}
    assert pinned - now == set(), "these are released, and must keep working"
    assert now - pinned == set(), "add these to surface.txt if they are meant to be public"


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("variants/*.yaml")), ids=lambda p: p.name)
def test_a_format_1_variant_opens_whole(path):
    # `validate` runs the file's own examples.
    assert [
        d for d in koikoi.validate(path, plugin_path=PLUGIN_PATH) if d.severity == "error"
    ] == []
    built = koikoi.load_variant(FORMAT_1 / "built" / f"{path.stem}.json", plugin_path=PLUGIN_PATH)
    assert koikoi.load_variant(path, plugin_path=PLUGIN_PATH) == built


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("built/*.json")), ids=lambda p: p.name)
def test_a_file_that_any_release_built_is_not_linted_as_hand_written(path):
    assert load(path, plugin_path=PLUGIN_PATH).is_built


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("records/*.json")), ids=lambda p: p.name)
def test_a_format_1_record_opens_whole(path):
    stored = json.loads(path.read_bytes())
    record = koikoi.load_record(path, plugin_path=PLUGIN_PATH)
    written = record.to_document()
    assert record.differences == ()
    for key in stored.keys() - {"requires", "variant", "plugins"}:
        assert written[key] == stored[key]


@pytest.mark.parametrize(("name", "asked"), [("unfinished", "take"), ("unfinished-question", "do")])
def test_an_unfinished_format_1_record_plays_on(write, name, asked):
    write("g.json", (FORMAT_1 / f"records/{name}.json").read_bytes())
    before = koikoi.load_record("g.json")
    assert koikoi.Match.resume(before).legal_moves[-1].kind == asked
    assert run("play", "--resume", "g.json", typed="1\n" * 500).exit_code == 0
    after = koikoi.load_record("g.json")
    assert after.totals
    assert after.deals[: len(before.deals) - 1] == before.deals[:-1]


def test_the_rules_of_the_bundled_variants_are_as_released():
    """A record may name one in place of giving its rules."""
    released = {}
    for path in FORMAT_1.glob("bundled*.json"):
        released |= json.loads(path.read_bytes())
    assert released.keys() == bundled_names().keys(), "freeze a new one, in a file for its release"
    for name, document in released.items():
        now = koikoi.load_variant(name)
        # These say how months are shown and what a scorebook does, and bear on no record.
        others = {key: now.to_document()[key] for key in ("eleventh_month", "sitting_out")}
        then = koikoi.load_variant(document | others)
        assert differences(then, now) == [], name


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("scorebooks/*.json")), ids=lambda p: p.name)
def test_a_format_1_scorebook_opens_whole(path):
    """Opening it checks each deal's `points`, and writing it again gives them afresh."""
    assert load_scorebook(path).to_document() == json.loads(path.read_bytes())
