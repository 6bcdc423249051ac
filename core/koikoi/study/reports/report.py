"""A study's report for the terminal."""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, chain

from rich.text import Text

from koikoi.presentation.terminal.screen import Screen
from koikoi.study.findings import Advice, Study
from koikoi.study.reports.answers import answers
from koikoi.study.reports.price_list import HOW_OFTEN, POINTS, PriceRow, price_lists
from koikoi.study.reports.wording import (
    CHANGE,
    CHANGE_INTERVAL,
    HOW_TO_READ_DIFFERENCES,
    IN_BRIEF,
    INTERVAL,
    MOST_VARIANTS,
    against,
    brief,
    clear_change,
    groups,
    interval,
    method,
    number,
    spread,
    title,
    verdict,
)
from koikoi.util.messages import code, msg

Row = list[str | Text]
_BAR_WIDTH = 16
# The last remark, word of a written page, and the shell's prompt
_LINES_BELOW = 3
_THE_REST = msg(
    "For every figure of every variant, add {page} or {data}.",
    page=code("--html FILE"),
    data=code("--format csv"),
)


def study_lines(study: Study, screen: Screen, own_yaku: Collection[str] = ()) -> list[Text]:
    """The answers, then the figures behind them. `own_yaku` is as for `answers`."""
    base, *others = study.results

    def paragraph(words: str, style: str = "") -> list[Text]:
        return screen.lines(screen.text(words, style))

    opening = [paragraph(title(study), "bold")]
    for answer in answers(study, own_yaku):
        opening += _points_of(answer, screen)
    lines = [*chain(*opening), Text(), *paragraph(method(study))]
    if not base.matches:
        return lines
    if others:
        summary = brief(study)
        rows = [[variant, *(value for value, _ in cells)] for variant, cells in summary.rows]
        headings = _titles(screen, IN_BRIEF, *summary.headings)
        table = screen.grid([headings, *rows], right=range(1, len(headings)))
        lines += [Text(), *screen.lines(table), *paragraph(summary.key, "dim")]
    for prices in price_lists(study, own_yaku):
        said = _points_of(prices.answer, screen)
        table = screen.grid(_price_rows(prices.rows, screen), right=[1, 3], gap=1)
        lines += [*chain(*said), Text(), *screen.lines(table)]
        if not others:
            opening += said
    lines += [Text(), *paragraph(base.variant, "bold underline"), *paragraph(spread(base))]
    lines += screen.lines(screen.grid(_figure_rows(study, screen), right=[1, 2]))
    # Advice has already said what matters of the others, and many whole tables would bury it.
    is_long = len(others) > MOST_VARIANTS
    if others and not study.advice:
        lines += [Text(), *paragraph(HOW_TO_READ_DIFFERENCES)]
        if is_long:
            lines += paragraph(msg("Only the clear changes are listed."))
        for place, findings in enumerate(others, 1):
            heading = against(findings, base)
            lines += [Text(), *paragraph(heading, "bold underline"), *paragraph(spread(findings))]
            changes = _difference_rows(study, place, screen, only_clear=is_long)
            lines += screen.lines(screen.grid(changes, right=[1, 2, 3], gap=1))
    if is_long or (others and study.advice):
        lines += [Text(), *paragraph(_THE_REST, "dim")]
    if screen.is_terminal and len(lines) > screen.console.height:
        # The first lines have scrolled away, so repeat as many as will stay in sight.
        heights = accumulate(map(len, opening))
        fitting = sum(height + _LINES_BELOW <= screen.console.height for height in heights)
        lines += [Text(), *chain(*opening[: max(fitting, 2)])]
        lines += paragraph(msg("The whole report is above."), "dim")
    return lines


def _points_of(answer: Advice, screen: Screen) -> list[list[Text]]:
    """The lines of each sentence. The first brings the question with it."""
    points = [
        screen.hanging(f"{rank}. " if answer.ranked else "- ", sentence)
        for rank, sentence in enumerate(answer.sentences, 1)
    ]
    points += [screen.hanging("- ", note) for note in answer.notes]
    method = screen.lines(screen.text(answer.method, "dim")) if answer.method else []
    points[0][:0] = [Text(), *screen.lines(screen.text(answer.question, "bold")), *method]
    return points


def _titles(screen: Screen, *titles: str) -> Row:
    return [screen.text(words, "dim" if column else "bold") for column, words in enumerate(titles)]


def _price_rows(rows: Iterable[PriceRow], screen: Screen) -> Iterator[Row]:
    yield _titles(screen, "", "", HOW_OFTEN, "", POINTS)
    for row in rows:
        style = "bold" if row.is_odd else ""
        yield [
            *(screen.text(words, style) for words in (row.name, row.rate)),
            Text(_bar(row.rate_bar, screen), "cyan"),
            screen.text(row.points, style),
            Text(_bar(row.points_bar, screen), "yellow"),
        ]


def _figure_rows(study: Study, screen: Screen) -> Iterator[Row]:
    own = study.results[0].figures
    for group, figures in groups(study):
        if shown := [f for f in figures if f.key in own and 0 not in f.absent_from]:
            yield from ([], _titles(screen, group, "", INTERVAL))
        for figure in shown:
            estimate = own[figure.key]
            bar = Text(_bar(estimate.mean, screen) if figure.is_rate else "", "cyan")
            yield [figure.label, number(estimate.mean, figure), interval(estimate, figure), bar]


def _difference_rows(study: Study, place: int, screen: Screen, only_clear: bool) -> Iterator[Row]:
    findings = study.results[place]
    for group, figures in groups(study):
        shown = [f for f in figures if not {0, place} <= set(f.absent_from)]
        if shown := [f for f in shown if not only_clear or clear_change(findings, f.key)]:
            yield from ([], _titles(screen, group, "", CHANGE, CHANGE_INTERVAL))
        for figure in shown:
            estimate = findings.figures.get(figure.key)
            change = findings.differences.get(figure.key)
            is_absent = place in figure.absent_from
            value = number(estimate.mean, figure) if estimate and not is_absent else "-"
            if change:
                says = screen.text(verdict(change), "dim" if change.within_noise else "bold")
                amounts = number(change.mean, figure, True), interval(change, figure, True)
                yield [figure.label, value, *amounts, says]
            else:
                yield [figure.label, value]


def _bar(share: float, screen: Screen) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return screen.either("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), "#" * round(share * _BAR_WIDTH))
