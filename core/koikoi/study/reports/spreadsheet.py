"""A study as CSV."""

import csv
import io

from koikoi.study.findings import Findings, Study
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import render
from koikoi.util.text import as_cell

_CSV_COLUMNS = (
    *("variant", "figure", "mean", "low", "high"),
    *("difference", "difference_low", "difference_high", "within_noise"),
    *("matches", "rounds", "deals", "players", "seed", "partial", "without", "aim"),
)


def study_csv(study: Study, lang: str = ENGLISH) -> str:
    """A row for each figure of each variant. Only the names of variants and rules are in `lang`."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    players, partial = as_cell(",".join(study.players)), str(study.partial).lower()

    def write(findings: Findings, key: str, seed: int | None, aim: str) -> None:
        found, change = findings.figures[key], findings.differences.get(key)
        paired = (
            (change.mean, change.low, change.high, str(change.within_noise).lower())
            if change
            else [""] * 4
        )
        variant, without = (as_cell(render(n, lang)) for n in (findings.variant, findings.without))
        run = findings.matches, findings.rounds, findings.deals, players, seed, partial
        level = found.mean, found.low, found.high
        writer.writerow([variant, as_cell(key), *level, *paired, *run, without, aim])

    aim = study.aim
    for place, findings in enumerate(study.results):
        for key in findings.figures:
            is_nearest = aim and (place, key) == (aim.nearest, aim.figure)
            write(findings, key, study.seed, "nearest" if is_nearest else "")
    if aim and aim.confirmation and aim.figure in aim.confirmation.figures:
        write(aim.confirmation, aim.figure, aim.seed, "confirmation")
    return out.getvalue()
