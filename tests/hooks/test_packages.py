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


def test_an_error_points_at_the_module_that_raised_it(load):
    with pytest.raises(koikoi.PluginError, match=r"rules\.py:2"):
        load("def yaku():\n    return 1 / 0").call("koikoi_yaku")
