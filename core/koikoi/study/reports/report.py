"""A study's report for the terminal."""

from collections.abc import Collection, Iterator

from rich.text import Text

from koikoi.presentation.terminal.screen import Screen
from koikoi.study.findings import Advice, Study
from koikoi.study.reports.answers import answers
from koikoi.study.reports.wording import (
    BRIEF,
    CHANGE,
    HOW_TO_READ_DIFFERENCES,
    IN_BRIEF,
    INTERVAL,
    against,
    brief,
    brief_key,
    groups,
    interval,
    method,
    number,
    spread,
    title,
    verdict,
)

Row = list[str | Text]
_BAR_WIDTH = 16


def study_lines(study: Study, screen: Screen, own_yaku: Collection[str] = ()) -> list[Text]:
    """The answers, then the figures behind them. `own_yaku` is as for `answers`."""
    base, *others = study.results

    def paragraph(words: str, style: str = "") -> list[Text]:
        return screen.lines(screen.text(words, style))

    opening = paragraph(title(study), "bold")
    for answer in answers(study, own_yaku):
        opening += _answer_lines(answer, screen)
    lines = [*opening, Text(), *paragraph(method(study))]
    if not base.matches:
        return lines
    if others:
        rows = [[variant, *(value for value, _ in cells)] for variant, cells in brief(study)]
        headings = _titles(screen, IN_BRIEF, *BRIEF.values())
        table = screen.grid([headings, *rows], right=range(1, len(headings)))
        lines += [Text(), *screen.lines(table), *paragraph(brief_key(study), "dim")]
        lines += [Text(), *paragraph(HOW_TO_READ_DIFFERENCES)]
    lines += [Text(), *paragraph(base.variant, "bold underline"), *paragraph(spread(base))]
    lines += screen.lines(screen.grid(_figure_rows(study, screen), right=[1, 2]))
    for place, findings in enumerate(others, 1):
        heading = against(findings, base)
        lines += [Text(), *paragraph(heading, "bold underline"), *paragraph(spread(findings))]
        table = screen.grid(_difference_rows(study, place, screen), right=[1, 2, 3], gap=1)
        lines += screen.lines(table)
    if screen.is_terminal and len(lines) > screen.console.height:
        lines += [Text(), *opening]  # the first lines have scrolled away
    return lines


def _answer_lines(answer: Advice, screen: Screen) -> list[Text]:
    lines = [Text(), *screen.lines(screen.text(answer.question, "bold"))]
    for rank, sentence in enumerate(answer.sentences, 1):
        lines += screen.hanging(f"{rank}. " if answer.ranked else "- ", sentence)
    for note in answer.notes:
        lines += screen.hanging("- ", note)
    return lines


def _titles(screen: Screen, *titles: str) -> Row:
    return [screen.text(words, "dim" if column else "bold") for column, words in enumerate(titles)]


def _figure_rows(study: Study, screen: Screen) -> Iterator[Row]:
    own = study.results[0].figures
    for group, figures in groups(study):
        if shown := [f for f in figures if f.key in own and 0 not in f.absent_from]:
            yield from ([], _titles(screen, group, "", INTERVAL))
        for figure in shown:
            estimate = own[figure.key]
            bar = Text(_bar(estimate.mean, screen) if figure.is_rate else "", "cyan")
            yield [figure.label, number(estimate.mean, figure), interval(estimate, figure), bar]


def _difference_rows(study: Study, place: int, screen: Screen) -> Iterator[Row]:
    findings = study.results[place]
    for group, figures in groups(study):
        if shown := [f for f in figures if not {0, place} <= set(f.absent_from)]:
            yield from ([], _titles(screen, group, "", CHANGE, INTERVAL))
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
