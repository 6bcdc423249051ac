import ast
import tomllib
from importlib import import_module
from pathlib import Path

import koikoi
from support import ROOT


def test_type_checkers_are_told_of_the_very_names_that_exist():
    declared = {
        alias.asname: getattr(import_module(node.module), alias.name)
        for node in ast.walk(ast.parse(Path(koikoi.__file__).read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("koikoi")
        for alias in node.names
    }
    assert declared == {name: getattr(koikoi, name) for name in koikoi.__all__}


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert koikoi.__version__ == project["version"]
