"""Jobs that build a draft: to play it, to print it, and to study it against its parent."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

from koikoi.editor.draft import draft_origin
from koikoi.lint.trials import play_trials
from koikoi.loader.layers.sources import Origin
from koikoi.loader.layers.stack import Layer
from koikoi.loader.loading import load
from koikoi.loader.report import Report
from koikoi.presentation.sheets.formats import sheet_html
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.study.reports.page import study_html
from koikoi.study.simulation import StudyInterrupt, simulate
from koikoi.util.messages import msg
from koikoi.web.rule_sets import DEFAULT
from koikoi.web.workers.worker import report_progress

_MATCHES, _MATCHES_WITH_PLUGINS = 10_000, 2_000
_PROGRESS_SECONDS = 0.1


@dataclass(frozen=True)
class DraftText:
    """A draft's text, and a `path` for it that `files.draft_path` has validated."""

    path: Path
    text: str

    @property
    def origin(self) -> Origin:
        return draft_origin(self.text, self.path)


def build(sent: DraftText) -> Variant:
    return load(sent.origin).variant


def try_out(sent: DraftText) -> None:
    """Play trial games, so that a plugin that loops stalls this worker and not a table's."""
    loaded = load(sent.origin)
    if loaded.variant.plugins:
        play_trials(loaded, Report())


def parent_of(layers: list[Layer]) -> Variant:
    """What the top layer extends. One that extends nothing is compared with the default rules."""
    lower = [layer for layer in layers if layer.owner is not layers[-1].origin]
    return load(lower[-1].origin if lower else DEFAULT).variant


def sheet(sent: DraftText, lang: str) -> str:
    return sheet_html(rule_sheet(build(sent)), lang)


def study(sent: DraftText, seconds: float, lang: str) -> str:
    """The report as a page. After `seconds`, it reports the matches that it has finished."""
    loaded = load(sent.origin)
    parent, draft = parent_of(loaded.layers), loaded.variant
    if draft.name == parent.name:
        draft = replace(draft, name=msg("{name} (draft)", name=draft.name))
    is_slow = any(rulebook(variant).calls_python for variant in (parent, draft))
    matches = _MATCHES_WITH_PLUGINS if is_slow else _MATCHES
    started = told = time.monotonic()

    def progress(done: int) -> None:
        nonlocal told
        if (now := time.monotonic()) - started > seconds:
            raise KeyboardInterrupt  # `simulate` then raises StudyInterrupt with its results
        if now - told > _PROGRESS_SECONDS:
            told = now
            report_progress({"done": done, "of": matches})

    report_progress({"done": 0, "of": matches})
    try:
        done = simulate(parent, against=draft, matches=matches, progress=progress)
    except StudyInterrupt as interrupt:
        done = interrupt.study
    return study_html(done, lang=lang)
