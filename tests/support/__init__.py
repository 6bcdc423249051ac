"""What the tests share."""

import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

import pytest
from click.testing import CliRunner

import koikoi
from koikoi.cli.root import group

ROOT = Path(__file__).resolve().parents[2]
OUTSIDE_RECORDS = ROOT.parent / "shared" / "records" / "koikoi-japan"
# PettingZoo may lag behind the newest Python, and the `test` extra then goes without it.
HAS_RL = find_spec("pettingzoo") is not None
KOIKOI = [sys.executable, "-m", "koikoi"]

GAMES = [
    "go-stop",
    "hachi-hachi",
    "hana-awase",
    "matgo",
    "min-hwatu",
    "mushi",
    "roppyakken",
    "sakura",
]
# Those of Koi-Koi
RULE_SETS = sorted({path.stem for path in (ROOT / "variants").glob("*.yaml")} - set(GAMES))
MODS = sorted(path.stem for path in (ROOT / "variants" / "mods").glob("*.yaml"))
PLUGINS = sorted(
    path.stem.replace("_", "-") for path in (ROOT / "plugins" / "koikoi_plugins").glob("[!_.]*")
)
# The rest belong to the related games, and have no mod of their own.
KOI_KOI_PLUGINS = [name for name in PLUGINS if name in MODS]
# The plugins that remember, ask or act
ACTING = ["bombs", "carried-stake", "first-bright", "oni", "survival", "sweep-bonus"]
MEDDLER = Path(__file__).with_name("meddler.py")
CHAFF = [card.id for card in koikoi.DECK if card.kind == "chaff"]
BLUE = ["peony-ribbon", "chrysanthemum-ribbon", "maple-ribbon"]

ANIMAL_RUN = """\
from koikoi import Position, Yaku, hookimpl


def three_months_running(position: Position) -> bool:
    months = {card.month for card in position.captured if card.kind == "animal"}
    return any({month, month + 1, month + 2} <= months for month in months)


@hookimpl
def koikoi_yaku(options):
    return [
        Yaku(
            "animal-run",
            name="Animal Run",
            needs=[{"count": 3, "of": "animal"}],
            when=three_months_running,
            points=options.get("points", 4),
        )
    ]
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX terminals and signals")


def standard(**keys):
    return koikoi.load_variant({"extends": "standard", **keys})


def with_meddler(base="standard", mods=(), **keys):
    keys |= {"plugins.meddler": True}
    return koikoi.load_variant(base, mods=mods, overrides=keys, plugin_path=[MEDDLER])


def run(*arguments, typed=""):
    """Run a command in this process. A fault that the command line had to catch fails the test."""
    result = CliRunner().invoke(
        group, list(map(str, arguments)), input=typed, catch_exceptions=False
    )
    assert "a fault in koikoi itself" not in result.output, result.output
    return result


def run_process(*arguments, **options):
    command = [*KOIKOI, *map(str, arguments)]
    options.setdefault("input", b"")
    return subprocess.run(command, capture_output=True, timeout=120, check=False, **options)


def played(variant, seed=0, players=("random",)):
    """A finished match. The bots named take the seats in turn."""
    match = koikoi.Match(variant, seed)
    match.play_out([koikoi.load_bot(name) for name in islice(cycle(players), variant.players)])
    return match


def replayed(record, **arguments):
    """A record that is loaded, and whose every deal must follow from the rules."""
    loaded = koikoi.load_record(record, **arguments)
    assert loaded.differences == ()
    return loaded


def refusal(variant, **arguments):
    """The errors of a variant that must not load."""
    with pytest.raises(koikoi.VariantError) as caught:
        koikoi.load_variant(variant, **arguments)
    return [found for found in caught.value.diagnostics if found.severity == "error"]


def codes(variant, **arguments):
    return [found.code for found in koikoi.validate(variant, **arguments)]


def needed(found, what):
    """Skip a test for want of a program, except in CI, which must have them all."""
    if not found:
        (pytest.fail if os.environ.get("KOIKOI_SKIP_NOTHING") else pytest.skip)(f"needs {what}")
    return found
