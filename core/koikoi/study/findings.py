"""What a study found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from koikoi.lint.diff import differences as rule_changes
from koikoi.rules.result import ENDINGS
from koikoi.rules.variant import Variant, rulebook
from koikoi.study.figures import Figure, tells_seats_apart
from koikoi.study.prices import Price, prices_of
from koikoi.study.schedule import Schedule
from koikoi.study.statistics import RISK, Estimate, Ratio, difference_of, mean_of, rate_of
from koikoi.study.worker import Counts
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import localized, msg

CAVEAT = msg("The figures depend on how these bots play; people may play otherwise.")
# A report makes three kinds of claim. They share one chance in twenty that any is false, and each
# kind splits its part evenly among the claims that it could make (Bonferroni's method). A fifth
# is held back, since the intervals are not exact so far into their tails.
_RISK_OF_CHANGES, _RISK_OF_FAIRNESS, _RISK_OF_PRICES = 0.5 * RISK, 0.2 * RISK, 0.1 * RISK
_SHARES_OF_MATCHES = ("first_dealer_share", "first_player_share", "seat_shares.")


@dataclass(frozen=True)
class Details:
    """What a report needs of a variant, beyond its figures.

    `shares` has the figures that say whether it is fair, with simultaneous intervals.
    """

    shares: Mapping[str, Estimate] = field(default_factory=dict)
    prices: Sequence[Price] = ()
    tells_seats_apart: bool = False
    call: str = ""


@dataclass(frozen=True)
class Findings:
    """One variant's part of a study.

    `figures` has an Estimate by name, such as `margin_per_round` or `yaku_rates.chaff`, and
    lacks any whose occasion never arose. `differences` has this variant less the first, on
    the same shuffles. `scores` counts the won rounds by what the win paid, which is rounded up to
    three digits if there are more than 10,000 different amounts. `sides` is the number of teams,
    or of lone players, so a fair share of the matches is one in `sides`. `handicapped` names the
    seats that have a handicap. `without` names the house rule that this variant takes back, and
    `verdict` says what came of that.
    """

    variant: str
    matches: int
    rounds: int
    deals: int
    seconds: float
    endings: Mapping[str, int]
    scores: Mapping[int, int]
    figures: Mapping[str, Estimate]
    differences: Mapping[str, Estimate]
    seats: int = 2
    sides: int = 2
    handicapped: tuple[str, ...] = ()
    without: str = ""
    verdict: str = ""
    _details: Details = field(default_factory=Details, repr=False, kw_only=True)


@dataclass(frozen=True)
class Advice:
    """A question that opens the report. `sentences` are numbered if `ranked`; `notes` never.

    `method` says how to read them.
    """

    question: str
    sentences: Sequence[str]
    ranked: bool = False
    notes: Sequence[str] = ()
    method: str = ""


@dataclass(frozen=True)
class Aim:
    """Which of a study's `results` has a figure `nearest` to a target.

    `confirmation` is that variant played again, on the fresh shuffles of `seed`.
    """

    figure: str
    target: float
    nearest: int
    confirmation: Findings | None = None
    seed: int | None = None
    verdict: str = ""


@dataclass(frozen=True)
class Study:
    """The findings for each variant, of which the first is the baseline for the others."""

    players: tuple[str, ...]
    seed: int
    results: tuple[Findings, ...]
    partial: bool
    fixed_seats: bool = False
    advice: tuple[Advice, ...] = ()
    aim: Aim | None = None
    _figures: tuple[Figure, ...] = field(repr=False, kw_only=True)

    def to_document(self) -> dict[str, Any]:
        """The study as plain data, as `koikoi simulate --format json` prints it."""
        return localized(study_document(self), ENGLISH)


def study_document(study: Study) -> dict[str, Any]:
    """A study as data, whose note, advice and titles are messages."""
    document: dict[str, Any] = {
        "players": list(study.players),
        "fixed_seats": study.fixed_seats,
        "seed": study.seed,
        "partial": study.partial,
        "note": CAVEAT,
    }
    if study.advice:
        document["advice"] = [
            one for a in study.advice for one in (*a.sentences, *a.notes, a.method) if one
        ]
    if study.aim:
        document["aim"] = _aim_document(study.aim, study.results[study.aim.nearest])
    return document | {"results": [_findings_document(findings) for findings in study.results]}


def figures_of(study: Study) -> tuple[Figure, ...]:
    """The labels and groups of a study's figures, in the order to report them."""
    return study._figures


def details_of(findings: Findings) -> Details:
    return findings._details


def summarise(
    variants: Sequence[Variant], figures: Sequence[Figure], schedule: Schedule
) -> list[Findings]:
    """Each variant's findings, from the batches played so far."""
    played = [batch for batch in schedule.batches if batch[0]]
    samples = [_Sample([batch[place] for batch in played]) for place in range(len(variants))]
    differences = _differences(variants, figures, samples)
    shares = [figure for figure in figures if figure.key.startswith(_SHARES_OF_MATCHES)]
    risk = _RISK_OF_FAIRNESS / (len(variants) * len(shares))
    results = []
    for place, (variant, own) in enumerate(zip(variants, samples, strict=True)):
        prices = prices_of(variant, own.ratio, _RISK_OF_PRICES / len(variants))
        details = Details(
            own.estimates(shares, risk), prices, tells_seats_apart(variant), variant.call
        )
        endings = {ending: own.total[f"ending:{ending}"] for ending in ENDINGS}
        findings = Findings(
            variant.name,
            own.total["matches"],
            own.total["rounds"],
            own.total["deals"],
            schedule.seconds[place],
            {ending: deals for ending, deals in endings.items() if deals or ending != "plugin"},
            schedule.scores[place].in_order(),
            own.estimates(figures),
            differences[place],
            variant.players,
            rulebook(variant).config.sides,
            tuple(variant.handicaps),
            _details=details,
        )
        results.append(findings)
    return results


def _differences(
    variants: Sequence[Variant], figures: Sequence[Figure], samples: Sequence["_Sample"]
) -> list[dict[str, Estimate]]:
    """Each variant less the first, with intervals that hold all at once."""
    may_differ = {}
    for place, variant in enumerate(variants[1:], 1):
        has_other_rules = bool(rule_changes(variants[0], variant))
        for figure in figures:
            is_absent = {0, place} <= set(figure.absent_from)
            may_differ[place, figure] = has_other_rules and not is_absent
    risk = _RISK_OF_CHANGES / max(len(may_differ), 1)
    differences: list[dict[str, Estimate]] = [{} for _ in variants]
    for (place, figure), may in may_differ.items():
        if change := samples[place].less(samples[0], figure, may, risk):
            differences[place][figure.key] = change
    return differences


class _Sample:
    """One variant's batches."""

    def __init__(self, batches: Sequence[Counts]) -> None:
        self._batches = batches
        self.total: Counts = Counter()
        for counts in batches:
            self.total.update(counts)

    def estimates(self, figures: Sequence[Figure], risk: float = RISK) -> dict[str, Estimate]:
        """The figures by key, but for those whose occasion never arose."""
        found = {}
        for figure in figures:
            ratio, occasions = self.ratio(figure.part, figure.whole), self._occasions(figure)
            if one := rate_of(ratio, occasions, risk) if figure.is_rate else mean_of(ratio, risk):
                found[figure.key] = one
        return found

    def less(
        self, base: "_Sample", figure: Figure, may_differ: bool, risk: float
    ) -> Estimate | None:
        before, after = (sample.ratio(figure.part, figure.whole) for sample in (base, self))
        one_event = 0.0
        if before != after or (figure.is_rate and may_differ):
            one_event = 1 / max(min(self._occasions(figure), base._occasions(figure)), 1)
        return difference_of(before, after, one_event, risk)

    def ratio(self, part: str, whole: str) -> Ratio:
        return [(counts[part], counts[whole]) for counts in self._batches]

    def _occasions(self, figure: Figure) -> int:
        return self.total[figure.occasions or figure.whole]


def _aim_document(aim: Aim, nearest: Findings) -> dict[str, Any]:
    def figure_in(findings: Findings | None) -> dict[str, Any] | None:
        estimate = findings.figures.get(aim.figure) if findings else None
        return asdict(estimate) if estimate else None

    return {
        "figure": aim.figure,
        "target": aim.target,
        "nearest": aim.nearest,
        "variant": nearest.variant,
        "found": figure_in(nearest),
        "confirmed": figure_in(aim.confirmation),
        "verdict": aim.verdict,
        "seed": aim.seed,
        "matches": aim.confirmation.matches if aim.confirmation else 0,
    }


def _findings_document(findings: Findings) -> dict[str, Any]:
    plain = ("variant", "seats", "sides", "matches", "rounds", "deals", "seconds", "endings")
    document = {key: getattr(findings, key) for key in plain}
    if findings.without:
        document |= {"without": findings.without, "verdict": findings.verdict}
    if findings.handicapped:
        document["handicapped"] = list(findings.handicapped)
    document |= _nested({key: asdict(estimate) for key, estimate in findings.figures.items()})
    if prices := details_of(findings).prices:
        document["yaku_prices"] = {
            price.id: {
                "rate": price.rate,
                "points": price.points,
                "fixed": price.fixed,
                "odd_beside": list(price.odd_beside),
            }
            for price in prices
        }
    document["scores"] = {str(score): times for score, times in findings.scores.items()}
    if findings.differences:
        changes = findings.differences.items()
        document["differences"] = _nested(
            {key: asdict(one) | {"within_noise": one.within_noise} for key, one in changes}
        )
    return document


def _nested(by_dotted_key: dict[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for key, value in by_dotted_key.items():
        group, dot, name = key.partition(".")
        if dot:
            nested.setdefault(group, {})[name] = value
        else:
            nested[key] = value
    return nested
