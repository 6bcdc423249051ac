"""A study's report: the wording that every format shares, the terminal tables, and CSV."""

import csv
import io
from collections.abc import Iterator
from itertools import accumulate, groupby

from rich.text import Text

from koikoi.render.screen import Screen
from koikoi.study.figures import Figure
from koikoi.study.findings import CAVEAT, Findings, Study, figures_of
from koikoi.study.statistics import Estimate
from koikoi.text import counted, join_words, printable

HOW_TO_READ_DIFFERENCES = (
    "Every variant had the same shuffles. A difference is within noise if its 95% interval has "
    "room for zero. Of figures that do not really differ, about one in twenty will still seem to."
)
Row = list[str | Text]
_BRIEF = {
    "score_per_win": "score",
    "turns_per_deal": "turns",
    "doubling_rate": "doubled",
    "koikoi_rate": "koi-koi",
    "dealer_edge": "dealer",
}
_BAR_WIDTH = 16
_CSV_COLUMNS = (
    *("variant", "figure", "mean", "low", "high"),
    *("difference", "difference_low", "difference_high", "within_noise"),
    *("matches", "rounds", "deals", "players", "seed", "partial"),
)


def groups(study: Study) -> Iterator[tuple[str, list[Figure]]]:
    """Each group's title and its figures, less those that no variant has."""
    for title, figures in groupby(figures_of(study), lambda figure: figure.group):
        if known := [f for f in figures if any(f.key in r.figures for r in study.results)]:
            yield title, known


def method(study: Study) -> str:
    """Who played what, and how far to trust it."""
    first, second = study.players
    matches = counted(study.results[0].matches, "match", "matches")
    each = " of each variant" if len(study.results) > 1 else ""
    swapped = ", each shuffle played from both seats" if first != second else ""
    lead = "PARTIAL, stopped early: " if study.partial else ""
    players = f"{first} (first player) against {second}{swapped}"
    return f"{lead}{matches}{each}, {players}, seed {study.seed}. {CAVEAT}"


def number(value: float | None, figure: Figure, signed: bool = False) -> str:
    if value is None:
        return "?"
    sign = "+" if signed else ""
    if figure.is_rate:
        return f"{100 * value:{sign}z.{2 if 0 < abs(value) < 0.01 else 1}f}%"
    return f"{value:{sign}z,.2f}"


def interval(estimate: Estimate, figure: Figure, signed: bool = False) -> str:
    return f"{number(estimate.low, figure, signed)} to {number(estimate.high, figure, signed)}"


def verdict(difference: Estimate) -> str:
    if difference.low == difference.high == 0:
        return "the same"
    return (
        "within noise" if difference.within_noise else "higher" if difference.mean > 0 else "lower"
    )


def spread(findings: Findings) -> str:
    """The size of the study, and the middle and the tail of its winning scores."""
    words = f"{counted(findings.rounds, 'round')} in {counted(findings.deals, 'deal')}."
    if not findings.scores:
        return words
    running = list(zip(findings.scores, accumulate(findings.scores.values()), strict=True))
    highest, wins = running[-1]
    half, most = (next(s for s, upto in running if upto >= share * wins) for share in (0.5, 0.9))
    tail = f"nine in ten {most} or less; the highest paid {highest}"
    return f"{words} Half the wins pay {half} or less, {tail}."


def study_lines(study: Study, screen: Screen) -> list[Text]:
    base, *others = study.results

    def paragraph(words: str, style: str = "") -> list[Text]:
        return screen.lines(screen.text(words, style))

    lines = paragraph(f"Study of {join_words(r.variant for r in study.results)}", "bold")
    lines += [*paragraph(method(study)), Text(), *paragraph(f"{base.variant}: {spread(base)}")]
    lines += screen.lines(screen.grid(_figure_rows(study, screen), right=[1, 2]))
    for place, findings in enumerate(others, 1):
        lines += [
            Text(),
            *paragraph(f"{findings.variant}, against {base.variant}", "bold underline"),
        ]
        lines += paragraph(spread(findings))
        lines += screen.lines(screen.grid(_difference_rows(study, place), right=[1, 2, 3], gap=1))
    if others:
        lines += [Text(), Text("In brief", "bold underline")]
        lines += screen.lines(screen.grid(_brief_rows(study), right=range(1, len(_BRIEF) + 1)))
        lines += [Text(), *paragraph(f"* differs from {base.variant}. {HOW_TO_READ_DIFFERENCES}")]
    return lines


def _titles(*titles: str) -> Row:
    return [Text(title, "dim" if column else "bold") for column, title in enumerate(titles)]


def _figure_rows(study: Study, screen: Screen) -> Iterator[Row]:
    own = study.results[0].figures
    for title, figures in groups(study):
        if shown := [f for f in figures if f.key in own and 0 not in f.absent_from]:
            yield from ([], _titles(title, "", "95% interval"))
        for figure in shown:
            estimate = own[figure.key]
            bar = Text(_bar(estimate.mean, screen) if figure.is_rate else "", "cyan")
            yield [figure.label, number(estimate.mean, figure), interval(estimate, figure), bar]


def _difference_rows(study: Study, place: int) -> Iterator[Row]:
    findings = study.results[place]
    for title, figures in groups(study):
        yield from ([], _titles(title, "", "change", "95% interval"))
        for figure in figures:
            estimate, change = (
                findings.figures.get(figure.key),
                findings.differences.get(figure.key),
            )
            is_absent = place in figure.absent_from
            if is_absent and 0 in figure.absent_from:
                continue
            value = number(estimate.mean, figure) if estimate and not is_absent else "-"
            if change:
                says = Text(verdict(change), "dim" if change.within_noise else "bold")
                amounts = number(change.mean, figure, True), interval(change, figure, True)
                yield [figure.label, value, *amounts, says]
            else:
                yield [figure.label, value]


def _brief_rows(study: Study) -> Iterator[Row]:
    """A few figures of every variant, side by side."""
    figures = {figure.key: figure for figure in figures_of(study)}
    yield _titles("", *_BRIEF.values())
    for findings in study.results:
        row: Row = [findings.variant]
        for key in _BRIEF:
            estimate, change = findings.figures.get(key), findings.differences.get(key)
            mark = "*" if change and not change.within_noise else " "
            row.append(number(estimate.mean, figures[key]) + mark if estimate else "- ")
        yield row


def _bar(share: float, screen: Screen) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return screen.either("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), "#" * round(share * _BAR_WIDTH))


def study_csv(study: Study) -> str:
    """A row for each figure of each variant."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_CSV_COLUMNS)
    for findings in study.results:
        sizes = (findings.matches, findings.rounds, findings.deals)
        run = (*sizes, _cell(",".join(study.players)), study.seed, str(study.partial).lower())
        for key, found in findings.figures.items():
            change = findings.differences.get(key)
            paired = (
                (change.mean, change.low, change.high, str(change.within_noise).lower())
                if change
                else [""] * 4
            )
            writer.writerow(
                [
                    _cell(findings.variant),
                    _cell(key),
                    found.mean,
                    found.low,
                    found.high,
                    *paired,
                    *run,
                ]
            )
    return out.getvalue()


def _cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    shown = printable(text)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown
