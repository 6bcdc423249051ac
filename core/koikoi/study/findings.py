"""What a study found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from koikoi.rules.result import ENDINGS
from koikoi.study.figures import Figure
from koikoi.study.statistics import Estimate, Ratio, difference_of, mean_of, rate_of
from koikoi.study.worker import Counts

CAVEAT = "The figures depend on how these bots play; people may play otherwise."


@dataclass(frozen=True)
class Findings:
    """One variant's part of a study.

    `figures` has an Estimate by name, such as `margin_per_round` or `yaku_rates.chaff`, and
    lacks any whose occasion never arose. `differences` has this variant less the first, on
    the same shuffles. `scores` counts the won rounds by their score.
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


@dataclass(frozen=True)
class Study:
    """The findings for each variant, the first being the one that the others are held against."""

    players: tuple[str, ...]
    seed: int
    results: tuple[Findings, ...]
    partial: bool
    _figures: tuple[Figure, ...] = field(repr=False, kw_only=True)

    def to_document(self) -> dict[str, Any]:
        """The study as plain data, as `koikoi simulate --format json` prints it."""
        return {
            "players": list(self.players),
            "seed": self.seed,
            "partial": self.partial,
            "note": CAVEAT,
            "results": [_findings_document(findings) for findings in self.results],
        }


def figures_of(study: Study) -> tuple[Figure, ...]:
    """The labels and groups of a study's figures, in the order to report them."""
    return study._figures


def summarise(
    name: str,
    batches: Sequence[Counts],
    base: Sequence[Counts] | None,
    figures: Sequence[Figure],
    seconds: float,
) -> Findings:
    """One variant's findings, from its batches and those of the first variant."""
    total: Counts = Counter()
    for counts in batches:
        total.update(counts)
    own, others = _Ratios(batches), _Ratios(base or ())
    estimates = {f.key: (rate_of if f.is_rate else mean_of)(own.of(f)) for f in figures}
    differences = {f.key: difference_of(others.of(f), own.of(f)) for f in figures if base}
    return Findings(
        name,
        total["matches"],
        total["rounds"],
        total["deals"],
        seconds,
        {ending: total[f"ending:{ending}"] for ending in ENDINGS.values()},
        dict(sorted(_scores(total))),
        {key: estimate for key, estimate in estimates.items() if estimate},
        {key: estimate for key, estimate in differences.items() if estimate},
    )


class _Ratios:
    def __init__(self, batches: Sequence[Counts]) -> None:
        self._batches = [(counts, _scores(counts)) for counts in batches]

    def of(self, figure: Figure) -> Ratio:
        if isinstance(part := figure.part, str):
            return [(counts[part], counts[figure.whole]) for counts, _ in self._batches]
        return [
            (sum(times for score, times in scores if score in part), counts[figure.whole])
            for counts, scores in self._batches
        ]


def _scores(counts: Counts) -> list[tuple[int, int]]:
    return [(int(key[6:]), times) for key, times in counts.items() if key.startswith("score:")]


def _findings_document(findings: Findings) -> dict[str, Any]:
    plain = ("variant", "matches", "rounds", "deals", "seconds", "endings")
    document = {key: getattr(findings, key) for key in plain}
    document |= _nested({key: asdict(estimate) for key, estimate in findings.figures.items()})
    document["scores"] = {str(score): times for score, times in findings.scores.items()}
    if findings.differences:
        document["differences"] = _nested(
            {
                k: asdict(e) | {"within_noise": e.within_noise}
                for k, e in findings.differences.items()
            }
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
