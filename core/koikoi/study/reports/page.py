"""A study as one self-contained page with charts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from koikoi.presentation.pages import page
from koikoi.study.figures import Figure
from koikoi.study.findings import Study
from koikoi.study.reports import wording as words
from koikoi.study.reports.answers import answers
from koikoi.study.reports.price_list import HOW_OFTEN, POINTS, price_lists
from koikoi.study.reports.wording import ends
from koikoi.util.languages import ENGLISH


@dataclass(frozen=True)
class Bar:
    """One variant's figure. Positions are percentages of the chart's width."""

    series: int
    variant: str
    zero: float
    end: float
    low: float
    high: float
    value: str
    interval: str
    change: str
    change_interval: str
    verdict: str
    differs: bool


def study_html(study: Study, own_yaku: Collection[str] = (), lang: str = ENGLISH) -> str:
    charts = {}
    for title, figures in words.groups(study):
        # Rates in one chart share a scale. Means are in different units, so each has its own.
        rates = _scale(study, (figure for figure in figures if figure.is_rate))
        charts[title] = [
            (f, _bars(study, f, rates if f.is_rate else _scale(study, [f]))) for f in figures
        ]
    return page(
        "study.html",
        lang,
        study=study,
        words=words,
        answers=answers(study, own_yaku),
        price_lists=price_lists(study, own_yaku),
        price_columns=(HOW_OFTEN, POINTS),
        charts=charts,
    )


def _scale(study: Study, figures: Iterable[Figure]) -> tuple[float, float]:
    found = [r.figures[f.key] for f in figures for r in study.results if f.key in r.figures]
    reach = [0.0, *(end for estimate in found for end in ends(estimate))]
    return min(reach), (max(reach) - min(reach)) or 1


def _bars(study: Study, figure: Figure, scale: tuple[float, float]) -> list[Bar]:
    start, span = scale
    bars = []
    for series, findings in enumerate(study.results):
        if (estimate := findings.figures.get(figure.key)) is None:
            continue
        zero, end, low, high = (
            round(1 + 98 * (x - start) / span, 2) for x in (0, estimate.mean, *ends(estimate))
        )
        is_absent = series in figure.absent_from
        change = findings.differences.get(figure.key)
        bars.append(
            Bar(
                series,
                findings.variant,
                zero,
                end,
                low,
                high,
                value="-" if is_absent else words.number(estimate.mean, figure),
                interval="" if is_absent else words.interval(estimate, figure),
                change=words.number(change.mean, figure, signed=True) if change else "",
                change_interval=words.interval(change, figure, signed=True) if change else "",
                verdict=words.verdict(change) if change else "",
                differs=bool(words.clear_change(findings, figure.key)),
            )
        )
    return bars
