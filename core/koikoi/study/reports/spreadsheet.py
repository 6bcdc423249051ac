"""A study as CSV."""

import csv
import io

from koikoi.study.findings import Study
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import render
from koikoi.util.text import as_cell

_CSV_COLUMNS = (
    *("variant", "figure", "mean", "low", "high"),
    *("difference", "difference_low", "difference_high", "within_noise"),
    *("matches", "rounds", "deals", "players", "seed", "partial"),
)


def study_csv(study: Study, lang: str = ENGLISH) -> str:
    """A row for each figure of each variant. Only the variants' titles are in `lang`."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    for findings in study.results:
        sizes = (findings.matches, findings.rounds, findings.deals)
        run = (*sizes, as_cell(",".join(study.players)), study.seed, str(study.partial).lower())
        for key, found in findings.figures.items():
            change = findings.differences.get(key)
            paired = (
                (change.mean, change.low, change.high, str(change.within_noise).lower())
                if change
                else [""] * 4
            )
            names = as_cell(render(findings.variant, lang)), as_cell(key)
            writer.writerow([*names, found.mean, found.low, found.high, *paired, *run])
    return out.getvalue()
