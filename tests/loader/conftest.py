import pytest

from koikoi.loader import report
from koikoi.util.korean import PAIRS
from koikoi.util.messages import render
from support.pseudo import PSEUDO, unmarked


@pytest.fixture(autouse=True)
def _every_diagnostic_can_be_translated(monkeypatch):
    """Whatever mistake a test makes, no English in its diagnostic may bypass the catalogues."""
    make = report.diagnostic

    def checked(*arguments):
        found = make(*arguments)
        for text in (found.message, found.hint):
            assert not unmarked(render(text, PSEUDO)), str(text)
            assert not any(pair in render(text, "ko") and pair not in text for pair in PAIRS)
        return found

    monkeypatch.setattr(report, "diagnostic", checked)
