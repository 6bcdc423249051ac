"""The wording of a study's figures, which the terminal and the page share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from koikoi.presentation.scene.names import bot_name
from koikoi.rules.settings import SEAT_NAMES
from koikoi.study.figures import Figure
from koikoi.study.findings import CAVEAT, Findings, Study, figures_of
from koikoi.study.statistics import Estimate
from koikoi.util.messages import all_of, msg, paragraph, tagged

HOW_TO_READ_DIFFERENCES = msg(
    "Every variant had the same shuffles. A change is within noise if its interval has room for "
    "zero. Those intervals are widened to hold all at once, so luck alone brings a clear change "
    "in at most one report of twenty."
)
IN_BRIEF = msg("In brief")
CHANGE = msg("change", context="column of a study")
INTERVAL = msg("95% interval", context="column of a study")
# With more variants than this, the opening sentences name only those that stand out.
MOST_VARIANTS = 3
# The figures of the table that has every variant, with their headings
BRIEF = {
    "first_dealer_share": msg("1st dealer", context="column of a study"),
    "score_per_win": msg("win pays", context="column of a study"),
    "turns_per_deal": msg("turns", context="column of a study"),
    "doubling_rate": msg("doubled", context="column of a study"),
    "koikoi_rate": msg("calls", context="column of a study"),
}


def groups(study: Study) -> Iterator[tuple[str, list[Figure]]]:
    """Each group's title and its figures, without those that no variant has."""
    for group, figures in groupby(figures_of(study), lambda figure: figure.group):
        if known := [f for f in figures if any(f.key in r.figures for r in study.results)]:
            yield group, known


def subjects(study: Study) -> list[Findings]:
    """The variants that the reader asked about. The others each take back one of their rules."""
    return [findings for findings in study.results if not findings.without]


def title(study: Study) -> str:
    first, *others = (findings.variant for findings in subjects(study))
    if len(others) >= MOST_VARIANTS:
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
    if study.fixed_seats:
        return paragraph(sides, msg("They kept their seats."))
    return paragraph(sides, msg("Each shuffle was played from every seat."))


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
    return all_of(map(bot, names))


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
    sign = "+" if signed else ""
    unit, decimals = "", 2
    if figure.is_rate:
        value, unit, decimals = 100 * value, "%", 2 if 0 < abs(value) < 0.01 else 1
    # An interval that stops short of zero must not seem to reach it.
    while value and not round(value, decimals):
        decimals += 1
    return f"{value:{sign}z,.{decimals}f}{unit}"


def interval(estimate: Estimate, figure: Figure, signed: bool = False) -> str:
    low, high = (number(end, figure, signed) for end in (estimate.low, estimate.high))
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


def brief(study: Study) -> Iterator[tuple[str, list[tuple[str, bool]]]]:
    """Each variant with its figures under `BRIEF`, and whether each clearly differs."""
    figures = {figure.key: figure for figure in figures_of(study)}
    for findings in study.results:
        cells = []
        for key in BRIEF:
            estimate = findings.figures.get(key)
            differs = bool(clear_change(findings, key))
            mark = "*" if differs else ""
            cells.append((mark + number(estimate.mean, figures[key]) if estimate else "-", differs))
        yield findings.variant, cells


def brief_key(study: Study) -> str:
    """What the headings and marks of `brief` mean."""
    # Translators: It explains the five short headings of the table "In brief", in their order.
    return msg(
        "* clearly differs from {base}. The columns: won matches that go to {dealer}, "
        "what a win pays, turns in a deal, wins that double, and chances to call that are taken.",
        base=study.results[0].variant,
        dealer=first_dealer(study.results),
    )
