"""What a study found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from koikoi.lint.diff import differences as rule_changes
from koikoi.rules.result import ENDINGS
from koikoi.rules.variant import Variant, rulebook
from koikoi.study.figures import Figure
from koikoi.study.schedule import Schedule
from koikoi.study.statistics import Estimate, Ratio, difference_of, mean_of, rate_of
from koikoi.study.worker import Counts
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import localized, msg

CAVEAT = msg("The figures depend on how these bots play; people may play otherwise.")


@dataclass(frozen=True)
class Findings:
    """One variant's part of a study.

    `figures` has an Estimate by name, such as `margin_per_round` or `yaku_rates.chaff`, and
    lacks any whose occasion never arose. `differences` has this variant less the first, on
    the same shuffles. `scores` counts the won rounds by what the win paid, which is rounded up to
    three digits if there are more than 10,000 different amounts. `sides` is the number of teams,
    or of lone players, so a fair share of the matches is one in `sides`. `handicapped` names the
    seats that have a handicap.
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


@dataclass(frozen=True)
class Study:
    """The findings for each variant, of which the first is the baseline for the others."""

    players: tuple[str, ...]
    seed: int
    results: tuple[Findings, ...]
    partial: bool
    _figures: tuple[Figure, ...] = field(repr=False, kw_only=True)

    def to_document(self) -> dict[str, Any]:
        """The study as plain data, as `koikoi simulate --format json` prints it."""
        return localized(study_document(self), ENGLISH)


def study_document(study: Study) -> dict[str, Any]:
    """A study as data, whose note and titles are messages."""
    return {
        "players": list(study.players),
        "seed": study.seed,
        "partial": study.partial,
        "note": CAVEAT,
        "results": [_findings_document(findings) for findings in study.results],
    }


def figures_of(study: Study) -> tuple[Figure, ...]:
    """The labels and groups of a study's figures, in the order to report them."""
    return study._figures


def summarise(
    variants: Sequence[Variant], figures: Sequence[Figure], schedule: Schedule
) -> list[Findings]:
    """Each variant's findings, from the batches played so far."""
    played = [batch for batch in schedule.batches if batch[0]]
    samples = [_Sample([batch[place] for batch in played]) for place in range(len(variants))]
    results = []
    for place, (variant, own) in enumerate(zip(variants, samples, strict=True)):
        estimates = {figure.key: own.estimate(figure) for figure in figures}
        changes = {}
        if place:
            same_rules = not rule_changes(variants[0], variant)
            for figure in figures:
                cannot_differ = same_rules or {0, place} <= set(figure.absent_from)
                changes[figure.key] = own.less(samples[0], figure, cannot_differ)
        endings = {ending: own.total[f"ending:{ending}"] for ending in ENDINGS}
        findings = Findings(
            variant.name,
            own.total["matches"],
            own.total["rounds"],
            own.total["deals"],
            schedule.seconds[place],
            {ending: deals for ending, deals in endings.items() if deals or ending != "plugin"},
            schedule.scores[place].in_order(),
            {key: estimate for key, estimate in estimates.items() if estimate},
            {key: change for key, change in changes.items() if change},
            variant.players,
            rulebook(variant).config.sides,
            tuple(variant.handicaps),
        )
        results.append(findings)
    return results


class _Sample:
    """One variant's batches."""

    def __init__(self, batches: Sequence[Counts]) -> None:
        self._batches = batches
        self.total: Counts = Counter()
        for counts in batches:
            self.total.update(counts)

    def estimate(self, figure: Figure) -> Estimate | None:
        ratio = self._ratio(figure)
        return rate_of(ratio, self._occasions(figure)) if figure.is_rate else mean_of(ratio)

    def less(self, base: "_Sample", figure: Figure, cannot_differ: bool) -> Estimate | None:
        one_event = 0.0
        if figure.is_rate and not cannot_differ:
            one_event = 1 / max(min(self._occasions(figure), base._occasions(figure)), 1)
        return difference_of(base._ratio(figure), self._ratio(figure), one_event)

    def _ratio(self, figure: Figure) -> Ratio:
        return [(counts[figure.part], counts[figure.whole]) for counts in self._batches]

    def _occasions(self, figure: Figure) -> int:
        return self.total[figure.occasions or figure.whole]


def _findings_document(findings: Findings) -> dict[str, Any]:
    plain = ("variant", "seats", "sides", "matches", "rounds", "deals", "seconds", "endings")
    document = {key: getattr(findings, key) for key in plain}
    if findings.handicapped:
        document["handicapped"] = list(findings.handicapped)
    document |= _nested({key: asdict(estimate) for key, estimate in findings.figures.items()})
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
