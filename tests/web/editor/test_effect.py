"""The job behind "See the effect"."""

import re
from pathlib import Path

import pytest

from koikoi.web.editor import drafts

DRAFT = drafts.DraftText(Path("draft.yaml"), "extends: standard\nrounds: 2\nscore_cap: 900\n")


@pytest.fixture
def told(monkeypatch):
    reports = []
    monkeypatch.setattr(drafts, "report_progress", reports.append)
    monkeypatch.setattr(drafts, "affordable_matches", lambda *_, **__: 100)
    return reports


def test_the_page_ranks_the_rules_and_compares_the_draft_with_its_parent(told):
    page = drafts.study(DRAFT, 600, "en")
    assert re.search(r'<ol class="answers">\s*<li>Rounds in a match: 12 → 2 \(line 2\)', page)
    assert "no limit → 900 (line 3). Never came up in 100 matches." in page
    assert "draft, against standard: " in page
    assert {report["of"] for report in told} == {500}
    assert [report["done"] for report in told] == sorted(report["done"] for report in told)


def test_the_ranking_and_the_comparison_give_the_draft_the_same_figures(told):
    draft = drafts.DraftText(Path("draft.yaml"), "extends: standard\nyaku: {chaff: {points: 40}}")
    ranked, compared = re.findall(r"A win pays more \(.*?\)", drafts.study(draft, 600, "en"))
    assert ranked == compared


def test_with_no_time_it_still_reports_what_is_finished(told):
    assert "PARTIAL" in drafts.study(DRAFT, 0, "en")
