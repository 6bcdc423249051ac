"""Jobs that build a draft: to play it, to print it, and to study it against its parent."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

from koikoi.editor.draft import draft_origin
from koikoi.lint.trials import play_trials
from koikoi.loader.layers.sources import Origin
from koikoi.loader.layers.stack import Layer
from koikoi.loader.loading import load
from koikoi.loader.own_rules import OwnRules
from koikoi.loader.report import Report
from koikoi.presentation.sheets.formats import sheet_html
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.rules.variant import Variant
from koikoi.study.arguments import DEFAULT_PLAYERS
from koikoi.study.findings import Study
from koikoi.study.reports.page import study_html
from koikoi.study.simulation import Simulation, StudyInterrupt
from koikoi.study.workload import affordable_matches
from koikoi.util.messages import msg
from koikoi.web.rule_sets import DEFAULT
from koikoi.web.workers.worker import report_progress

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
    """A page that ranks the draft's house rules, and compares the draft with its parent.

    After `seconds`, it reports the matches that it has finished.
    """
    clock, draft = _Clock(seconds), build(sent)
    parent = OwnRules(draft).parent
    if draft.name == parent.name:
        draft = replace(draft, name=msg("{name} (draft)", name=draft.name))
    try:
        explanation = Simulation([draft], explain=True, pause=lambda: clock.check(1 / 3))
    except KeyboardInterrupt:  # finding the house rules would leave no time to play
        whole = clock.run(Simulation([parent, draft]), until=1)
        return study_html(replace(whole, partial=True), lang=lang)
    # Both play the draft's same matches, so that the page gives each of its figures one value.
    explanation.matches = affordable_matches([parent, *explanation.variants], DEFAULT_PLAYERS, 1)
    comparison = Simulation([parent, draft], matches=explanation.matches, seed=explanation.seed)
    clock.total = sum(one.matches * len(one.variants) for one in (comparison, explanation))
    whole = clock.run(comparison, until=1 / 2)
    each = clock.run(explanation, until=1)
    partial = whole.partial or each.partial
    return study_html(replace(whole, advice=each.advice, partial=partial), lang=lang)


class _Clock:
    """Runs simulations one after another, within a time limit, and reports their progress."""

    def __init__(self, seconds: float) -> None:
        self.total = self._done = 0
        self._seconds, self._started, self._told = seconds, time.monotonic(), 0.0

    def check(self, until: float) -> None:
        """Stop the work, as Ctrl-C would, once this share of the time has gone."""
        if time.monotonic() - self._started > until * self._seconds:
            raise KeyboardInterrupt

    def run(self, simulation: Simulation, until: float) -> Study:
        before, size = self._done, len(simulation.variants)
        self._done += simulation.matches * size

        def progress(done: int) -> None:
            if (now := time.monotonic()) - self._told > _PROGRESS_SECONDS:
                self._told = now
                report_progress({"done": before + done * size, "of": self.total or self._done})
            self.check(until)

        try:
            return simulation.run(1, None, progress)
        except StudyInterrupt as interrupt:
            return interrupt.study
