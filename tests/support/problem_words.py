"""Finds English that no catalogue gave, in each diagnostic and error that a test provokes."""

import re

from koikoi.util.errors import ArgumentError, Diagnostic, KoikoiError, PluginError, VariantError
from koikoi.util.korean import PAIRS
from koikoi.util.messages import as_text, render
from support import ROOT
from support.pseudo import PSEUDO, unmarked

# The other errors that only a program meets, by calling the library wrongly
_FOR_PROGRAMMERS = re.compile(
    "nothing to imagine|match has no record|is not a Move, nor|cannot be pickled"
    r"|^seat \d (has made no move|is not to move)"
)


def watch(monkeypatch):
    """A list that gains each diagnostic and error that is made from now on."""
    made = []
    for kind in (Diagnostic, KoikoiError):

        def noted(self, *arguments, _init=kind.__init__, **options):
            _init(self, *arguments, **options)
            made.append(self)

        monkeypatch.setattr(kind, "__init__", noted)
    return made


def untranslatable(problems, folder):
    """The problems that a reader would get partly in English, or with an unchosen particle."""
    faults = set()
    for problem in problems:
        if isinstance(problem, ArgumentError | VariantError):  # the latter has only diagnostics
            continue
        text = as_text(problem)
        if _FOR_PROGRAMMERS.search(text):
            continue
        words = unmarked(render(text, PSEUDO), _objections(problem, folder))
        words += [pair for pair in PAIRS if pair in render(text, "ko") and pair not in str(text)]
        if words:
            faults.add(f"{words} in {str(text)!r}")
    return sorted(faults)


def _objections(problem, folder):
    """If a problem may be a plugin's objection to a variant, the sources that could word it."""
    is_bare_plugin_error = isinstance(problem, PluginError) and not problem.file
    if not (is_bare_plugin_error or getattr(problem, "code", "") == "plugin-problem"):
        return []
    files = [*folder.rglob("*.py"), *(ROOT / "plugins").rglob("*.py")]
    return [text for file in files if "koikoi_validate" in (text := file.read_text("utf-8"))]
