"""A plugin of several modules."""

from importlib.metadata import EntryPoint

import pytest

import koikoi
from koikoi.hooks.discovery import Found
from koikoi.hooks.loading import load_plugin, new_manager

INIT = """
from koikoi import hookimpl
from {name} import rules

@hookimpl
def koikoi_yaku():
    return rules.yaku()
"""


@pytest.fixture
def load(write, tmp_path, monkeypatch, request):
    """Loads a package whose second module has this source."""
    name = request.node.name
    monkeypatch.syspath_prepend(tmp_path)
    write(tmp_path / name / "__init__.py", INIT.format(name=name))

    def load(rules):
        write(tmp_path / name / "rules.py", rules)
        found = Found("house", "a test", "1", entry_point=EntryPoint("house", name, "koikoi"))
        return load_plugin(found, new_manager())

    return load


def test_its_hash_covers_every_module(load):
    first, same, other = (load(f"POINTS = {n}").info.sha256 for n in (1, 1, 2))
    assert first == same != other


def test_a_modules_hash_covers_the_private_modules_that_it_shares(write, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    write("club_rules/__init__.py", "")
    write("club_rules/house.py", INIT.format(name="club_rules").replace("rules\n", "_cards\n"))

    def digest(cards, other):
        write("club_rules/_cards.py", f"POINTS = {cards}")
        write("club_rules/_other.py", f"POINTS = {other}")
        entry_point = EntryPoint("house", "club_rules.house", "koikoi")
        found = Found("house", "a test", "1", entry_point=entry_point)
        return load_plugin(found, new_manager()).info.sha256

    assert digest(1, 1) == digest(1, 2) != digest(2, 2)


def test_an_error_points_at_the_module_that_raised_it(load):
    with pytest.raises(koikoi.PluginError, match=r"rules\.py:2"):
        load("def yaku():\n    return 1 / 0").call("koikoi_yaku")
