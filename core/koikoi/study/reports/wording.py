"""The wording of a study's figures, which the terminal and the page share."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from koikoi.study.figures import Figure
from koikoi.study.findings import CAVEAT, Findings, Study, figures_of
from koikoi.study.statistics import Estimate
from koikoi.util.text import counted, join_words

HOW_TO_READ_DIFFERENCES = (
    "Every variant had the same shuffles. A difference is within noise if its 95% interval has "
    "room for zero. Of figures that do not really differ, about one in twenty will still seem to."
)
# With more variants than this, the opening sentences name only those that stand out.
MOST_VARIANTS = 3
_MOST_DECIMALS = 6
_BRIEF = {
    "first_dealer_share": "1st dealer",
    "score_per_win": "win pays",
    "turns_per_deal": "turns",
    "doubling_rate": "doubled",
    "koikoi_rate": "calls",
}


def groups(study: Study) -> Iterator[tuple[str, list[Figure]]]:
    """Each group's title and its figures, without those that no variant has."""
    for group, figures in groupby(figures_of(study), lambda figure: figure.group):
        if known := [f for f in figures if any(f.key in r.figures for r in study.results)]:
            yield group, known


def title(study: Study) -> str:
    first, *others = (findings.variant for findings in study.results)
    if len(others) >= MOST_VARIANTS:
        others = [counted(len(others), "other variant")]
    lead = "PARTIAL, stopped early: study" if study.partial else "Study"
    return f"{lead} of {join_words([first, *others])}"


def method(study: Study) -> str:
    """Who played what, and how far to trust it."""
    matches = counted(study.results[0].matches, "match", "matches")
    each = " of each variant" if len(study.results) > 1 else ""
    return f"{matches}{each}, {_line_up(study)}, seed {study.seed}. {CAVEAT}"


def _line_up(study: Study) -> str:
    first, *others = study.players
    are_equal = set(others) == {first}
    if all(findings.seats == 2 for findings in study.results):
        swapped = "" if are_equal else ", each shuffle played from both seats"
        return f"{first} (first player) against {others[0]}{swapped}"
    if are_equal:
        return f"{first} in every seat"
    if all(map(has_teams, study.results)):
        own, rivals = map(join_words, teams_of(study))
        players = f"{own} (first team) against {rivals}"
    else:
        players = f"{first} (first player), then {join_words(others)}"
    return f"{players}, each shuffle played from every seat"


def has_teams(findings: Findings) -> bool:
    return findings.sides < findings.seats


def teams_of(study: Study) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The bots of the first team and of the second. Partners sit opposite each other."""
    return study.players[::2], study.players[1::2]


def number(value: float | None, figure: Figure, signed: bool = False) -> str:
    if value is None:
        return "?"
    sign = "+" if signed else ""
    unit, decimals = "", 2
    if figure.is_rate:
        value, unit, decimals = 100 * value, "%", 2 if 0 < abs(value) < 0.01 else 1
    # An interval that stops short of zero must not seem to reach it.
    while value and not round(value, decimals) and decimals < _MOST_DECIMALS:
        decimals += 1
    return f"{value:{sign}z,.{decimals}f}{unit}"


def interval(estimate: Estimate, figure: Figure, signed: bool = False) -> str:
    return f"{number(estimate.low, figure, signed)} to {number(estimate.high, figure, signed)}"


def is_clear(difference: Estimate) -> bool:
    """Whether a difference's interval, even as printed, keeps away from zero."""
    ends = (difference.low or 0, difference.high or 0)
    return not difference.within_noise and all(round(end, _MOST_DECIMALS) for end in ends)


def verdict(difference: Estimate) -> str:
    if difference.low == difference.high == 0:
        return "the same"
    if not is_clear(difference):
        return "within noise"
    return "higher" if difference.mean > 0 else "lower"


def spread(findings: Findings) -> str:
    """The size of the study, and the median, 90th percentile and maximum of what wins paid."""
    words = f"{counted(findings.rounds, 'round')} in {counted(findings.deals, 'deal')}."
    if findings.seats > 2:
        words = f"{'Two teams' if has_teams(findings) else f'{findings.seats} players'}, {words}"
    if not findings.scores:
        return words
    running = list(zip(findings.scores, accumulate(findings.scores.values()), strict=True))
    highest, wins = running[-1]
    half, most = (next(s for s, upto in running if upto >= share * wins) for share in (0.5, 0.9))
    tail = f"nine in ten {most:,} or less; the highest paid {highest:,}"
    return f"{words} Half the wins pay {half:,} or less, {tail}."


def brief(study: Study) -> tuple[list[str], list[list[str]]]:
    """The headings and rows of a table with a few figures of every variant, side by side."""
    figures = {figure.key: figure for figure in figures_of(study)}
    rows = []
    for findings in study.results:
        row = [findings.variant]
        for key in _BRIEF:
            estimate, change = findings.figures.get(key), findings.differences.get(key)
            mark = "*" if change and is_clear(change) else ""
            row.append(mark + number(estimate.mean, figures[key]) if estimate else "-")
        rows.append(row)
    return ["", *_BRIEF.values()], rows


def brief_key(study: Study) -> str:
    """What the headings and marks of `brief` mean."""
    dealer = "dealer's side" if any(map(has_teams, study.results)) else "dealer"
    return (
        f"* clearly differs from {study.results[0].variant}. The columns: won matches that go to "
        f"the first {dealer}, what a win pays, turns in a deal, wins that double, and chances "
        "to call that are taken."
    )
