"""The wording of a study's figures, which the terminal and the page share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Literal

from koikoi.presentation.scene.names import SEMICOLON, bot_name
from koikoi.rules.settings import SEAT_NAMES
from koikoi.study.figures import Figure
from koikoi.study.findings import CAVEAT, Findings, Study, details_of, figures_of
from koikoi.study.labels import seat_in_words
from koikoi.study.statistics import Estimate
from koikoi.util.messages import all_of, joined, msg, paragraph, tagged

HOW_TO_READ_DIFFERENCES = msg(
    "Every variant had the same shuffles. A change is within noise if its interval has room for "
    "zero. With so many figures, some would differ by luck, so those intervals are made wider. "
    "At most one report in twenty then has a false clear change."
)
IN_BRIEF = msg("In brief")
CHANGE = msg("change", context="column of a study")
INTERVAL = msg("95% interval", context="column of a study")
CHANGE_INTERVAL = msg("its interval", context="column of a study, after the change")
# With more variants than this, the opening sentences name only those that stand out.
MOST_VARIANTS = 3
# Players would feel an edge of this share of the matches. A share is called even only if its
# whole interval is near the fair one.
_FELT, _NEAR = 0.03, 0.05
Standing = Literal["above", "below", "even", "unknown"]
# The table that has every variant: who wins, then these figures, in as many columns as fit a phone
_MOST_COLUMNS = 5
_BRIEF = {
    "score_per_win": msg("win pays", context="column of a study"),
    "turns_per_deal": msg("turns", context="column of a study"),
    "doubling_rate": msg("doubled", context="column of a study"),
    "koikoi_rate": msg("calls", context="column of a study"),
}


def groups(study: Study) -> Iterator[tuple[str, list[Figure]]]:
    """Each group's title and its figures, without those that no variant has or that say nothing."""
    telling = figures_of(study)
    if not seats_matter(study, study.results):
        telling = tuple(f for f in telling if not f.key.startswith("seat_shares."))
    for group, figures in groupby(telling, lambda figure: figure.group):
        if known := [f for f in figures if any(f.key in r.figures for r in study.results)]:
            yield group, known


def subjects(study: Study) -> list[Findings]:
    """The variants that the reader asked about. The others each take back one of their rules."""
    return [findings for findings in study.results if not findings.without]


def title(study: Study) -> str:
    first, *others = (findings.variant for findings in subjects(study))
    if len(others) > 1:
        variants: str = msg("{variant} and {n} other variants", variant=first, n=len(others))
    else:
        variants = all_of([first, *others])
    if study.partial:
        return msg("PARTIAL, stopped early: study of {variants}", variants=variants)
    return msg("Study of {variants}", variants=variants)


def against(findings: Findings, base: Findings) -> str:
    """The heading of a variant that is compared with the first."""
    return msg("{variant}, against {base}", variant=findings.variant, base=base.variant)


def method(study: Study) -> str:
    """Who played what, and how far to trust it."""
    matches = study.results[0].matches
    if len(study.results) > 1:
        played = msg(
            "Bots played {n:,} match of each variant, with seed {seed}.",
            "Bots played {n:,} matches of each variant, with seed {seed}.",
            n=matches,
            seed=study.seed,
        )
    else:
        played = msg(
            "Bots played {n:,} match, with seed {seed}.",
            "Bots played {n:,} matches, with seed {seed}.",
            n=matches,
            seed=study.seed,
        )
    return paragraph(played, _line_up(study), CAVEAT)


def _line_up(study: Study) -> str:
    first, *others = study.players
    if set(others) == {first}:
        return msg("Every seat had {bot}.", bot=bot(first))
    if all(map(has_teams, study.results)):
        own, rivals = map(bots, teams_of(study))
        sides = msg("The first team was {bots}, against {rivals}.", bots=own, rivals=rivals)
    else:
        rivals = bots(others)
        sides = msg("The first player was {bot}, against {rivals}.", bot=bot(first), rivals=rivals)
    if handicapped_seats(study.results):
        return paragraph(sides, msg("They kept their seats, since a handicap goes with a seat."))
    if keeps_seats(study):
        return paragraph(sides, msg("They kept their seats."))
    return paragraph(sides, msg("Each shuffle was played from every seat."))


def keeps_seats(study: Study) -> bool:
    return study.fixed_seats or bool(handicapped_seats(study.results))


def side_seats(findings: Findings) -> Sequence[str]:
    """A seat of each side."""
    return SEAT_NAMES[: findings.sides]


def standing(findings: Findings, key: str) -> Standing:
    """How a share of the matches stands to a fair one.

    The size decides, and not only whether it is clear. Otherwise a slight edge would be found
    with one seed and not with the next.
    """
    share, strict = findings.figures.get(key), details_of(findings).shares.get(key)
    if not (share and strict) or share.low is None:
        return "unknown"
    fair = 1 / findings.sides
    low, high = ends(strict)
    if abs(share.mean - fair) >= _FELT and not low <= fair <= high:
        return "above" if share.mean > fair else "below"
    return "even" if all(abs(end - fair) <= _NEAR for end in ends(share)) else "unknown"


def ends(estimate: Estimate) -> tuple[float, float]:
    """An interval's ends, which are both the mean if it has none."""
    if estimate.low is None or estimate.high is None:
        return estimate.mean, estimate.mean
    return estimate.low, estimate.high


def seats_matter(study: Study, results: Sequence[Findings]) -> bool:
    """Whether the players, the rules or a plugin set the seats of some variants apart."""
    return study.fixed_seats or any(
        details_of(findings).tells_seats_apart
        or standing(findings, f"seat_shares.{seat}") in ("above", "below")
        for findings in results
        for seat in side_seats(findings)
    )


def handicapped_seats(results: Sequence[Findings]) -> list[str]:
    """The seats that have a handicap under any of some variants."""
    return [seat for seat in SEAT_NAMES if any(seat in one.handicapped for one in results)]


def kind_of_bot(name: str) -> str:
    """A bot as the menus name it. English keeps the case of the name that `--players` takes."""
    return tagged(bot_name(name), english=f"{name} bot")


def bot(name: str) -> str:
    # Translators: The bot is a name such as "Normal bot".
    return msg("the {bot}", context="a bot in a study", bot=kind_of_bot(name))


def bots(names: Iterable[str]) -> str:
    return all_of(
        # Translators: Two or three of the same bot, whose name is such as "Normal bot".
        msg("{n} {bot}s", n=count, bot=kind_of_bot(name)) if count > 1 else bot(name)
        for name, count in Counter(names).items()
    )


def has_teams(findings: Findings) -> bool:
    return findings.sides < findings.seats


def first_dealer(results: Iterable[Findings]) -> str:
    """Who is counted as winning for the first dealer."""
    if any(map(has_teams, results)):
        return msg("the first dealer's side", context="in a study")
    return msg("the first dealer", context="in a study")


def teams_of(study: Study) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The bots of the first team and of the second. Partners sit opposite each other."""
    return study.players[::2], study.players[1::2]


def number(value: float | None, figure: Figure, signed: bool = False) -> str:
    if value is None:
        return "?"
    return percentage(value, signed) if figure.is_rate else _rounded(value, 2, signed)


def percentage(rate: float, signed: bool = False) -> str:
    return _rounded(100 * rate, 2 if 0 < abs(rate) < 0.01 else 1, signed) + "%"


def _rounded(value: float, decimals: int, signed: bool) -> str:
    # An interval that stops short of zero must not seem to reach it.
    while value and not round(value, decimals):
        decimals += 1
    sign = "+" if signed else ""
    return f"{value:{sign}z,.{decimals}f}"


def interval(estimate: Estimate, figure: Figure, signed: bool = False) -> str:
    return from_to(*(number(end, figure, signed) for end in (estimate.low, estimate.high)))


def from_to(low: str, high: str) -> str:
    return msg("{low} to {high}", context="interval of a figure", low=low, high=high)


def clear_change(findings: Findings, key: str) -> float:
    """How a figure differs from the first variant's, or 0 if that is within noise."""
    change = findings.differences.get(key)
    return change.mean if change and not change.within_noise else 0


def verdict(difference: Estimate) -> str:
    if difference.low == difference.high == 0:
        return msg("the same", context="change in a figure")
    if difference.within_noise:
        return msg("within noise", context="change in a figure")
    if difference.mean > 0:
        return msg("higher", context="change in a figure")
    return msg("lower", context="change in a figure")


def spread(findings: Findings) -> str:
    """The size of the study, and the median, 90th percentile and maximum of what wins paid."""
    size: str = msg(
        "{rounds} in {deals}.",
        rounds=msg("{n:,} round", "{n:,} rounds", context="size of a study", n=findings.rounds),
        deals=msg("{n:,} deal", "{n:,} deals", context="size of a study", n=findings.deals),
    )
    if has_teams(findings):
        size = paragraph(msg("Two teams played."), size)
    elif findings.seats > 2:
        size = paragraph(msg("There were {n} players.", n=findings.seats), size)
    if not findings.scores:
        return size
    running = list(zip(findings.scores, accumulate(findings.scores.values()), strict=True))
    highest, wins = running[-1]
    half, most = (next(s for s, upto in running if upto >= share * wins) for share in (0.5, 0.9))
    paid = msg(
        "Half the wins pay {half:,} or less, nine in ten {most:,} or less; "
        "the highest paid {highest:,}.",
        half=half,
        most=most,
        highest=highest,
    )
    return paragraph(size, paid)


@dataclass(frozen=True)
class Brief:
    """A row for each variant, whose cells say if they clearly differ. `key` explains the table."""

    headings: list[str]
    rows: list[tuple[str, list[tuple[str, bool]]]]
    key: str


def brief(study: Study) -> Brief:
    figures = {figure.key: figure for _, group in groups(study) for figure in group}
    headings = _who_wins(study) | _BRIEF
    aimed = study.aim.figure if study.aim else ""
    if aimed == "first_player_share" and keeps_seats(study):
        aimed = f"seat_shares.{SEAT_NAMES[0]}"
    if aimed and aimed not in list(headings)[:_MOST_COLUMNS]:
        heading = headings.pop(aimed, msg("aimed at", context="column of a study"))
        headings = {aimed: heading} | headings
    columns = [figures[key] for key in headings if key in figures][:_MOST_COLUMNS]

    def cell(findings: Findings, figure: Figure) -> tuple[str, bool]:
        estimate = findings.figures.get(figure.key)
        differs = bool(clear_change(findings, figure.key))
        mark = "*" if differs else ""
        return mark + number(estimate.mean, figure) if estimate else "-", differs

    key = msg(
        "* clearly differs from {base}. The columns: {figures}.",
        base=study.results[0].variant,
        figures=joined((figure.label for figure in columns), SEMICOLON),
    )
    rows = [(one.variant, [cell(one, figure) for figure in columns]) for one in study.results]
    return Brief([headings[figure.key] for figure in columns], rows, key)


def _who_wins(study: Study) -> dict[str, str]:
    """The shares of the matches that say most about a study, with their headings."""
    if seats_matter(study, study.results):
        seats = max(map(side_seats, study.results), key=len)
        return {f"seat_shares.{seat}": seat_in_words(seat) for seat in seats}
    if len(set(study.players)) > 1:
        return {"first_player_share": msg("1st player", context="column of a study")}
    return {"first_dealer_share": msg("1st dealer", context="column of a study")}
