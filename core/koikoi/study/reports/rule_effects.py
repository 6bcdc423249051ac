"""Ranks house rules by what a study found with and without each."""

from dataclasses import dataclass, replace

from koikoi.lint.idle_mods import why_unfelt
from koikoi.rules.variant import Variant
from koikoi.study.figures import Figure
from koikoi.study.findings import Findings, Study, figures_of
from koikoi.study.house_rules import HouseRule, HouseRules
from koikoi.study.reports.answers import trend_words
from koikoi.util.text import fold

CLEAR, UNCLEAR, TOO_FEW, NEVER = "clear", "no-clear-change", "too-few-matches", "never-came-up"
# In fewer rounds than this, a rule that comes up in most evenings' play could still be missed.
_ENOUGH_ROUNDS = 200
# Shared shuffles can make a change clear that is too small for players to notice.
SLIGHT = 0.02
# A study can say that a rule changes little only if it rules out a change of this size in these.
_SMALL = 0.1
_MUST_BE_SMALL = (
    *("score_per_win", "turns_per_deal", "rounds_per_match", "koikoi_rate"),
    *("seat_shares", "first_player_share"),
)
# The figure, or the family of figures, that counts how often a key's rule applies
_COUNTED_BY = {
    "yaku": "yaku_rates",
    "modifiers": "modifier_rates",
    "deal_checks": "deal_check_rates",
    "score_cap": "cap_rate",
    "knockout": "knockout_rate",
    "target_score": "target_rate",
    "doubling_threshold": "doubling_rate",
}


@dataclass(frozen=True)
class Effect:
    """What one house rule does. `place` and `findings` are those of the variant without it.

    `sizes` has each clear change by figure, largest first. `counts` are the figures that say how
    often the rule applied, if there are such for all of it.
    """

    rule: HouseRule
    place: int
    findings: Findings
    verdict: str
    sizes: dict[str, float]
    counts: list[Figure]
    plays_alike: bool
    why_idle: str


def ranked_effects(study: Study, house: HouseRules) -> list[Effect]:
    """The rules by their largest clear change. Their variants are the study's last."""
    first = len(study.results) - len(house.rules)
    effects = [
        _effect(study, place, rule, house.variant) for place, rule in enumerate(house.rules, first)
    ]
    order = (CLEAR, UNCLEAR, TOO_FEW, NEVER)
    return sorted(effects, key=lambda e: (order.index(e.verdict), -max([0, *e.sizes.values()])))


def in_order_of(effects: list[Effect], study: Study) -> Study:
    """The study with its rules' variants labelled, and in ranked order."""
    first = len(study.results) - len(effects)
    labelled = [replace(e.findings, without=e.rule.id, verdict=e.verdict) for e in effects]
    places = [*range(first), *(effect.place for effect in effects)]
    figures = tuple(
        replace(figure, absent_from=tuple(sorted(map(places.index, figure.absent_from))))
        for figure in figures_of(study)
    )
    return replace(study, results=(*study.results[:first], *labelled), _figures=figures)


def _effect(study: Study, place: int, rule: HouseRule, variant: Variant) -> Effect:
    base, findings = study.results[0], study.results[place]
    figures = {figure.key: figure for figure in figures_of(study)}
    changes = findings.differences

    def size(key: str, change: float) -> float:
        """A rate's change as it is, and a mean's as a share of the larger of the two."""
        if figures[key].is_rate:
            return abs(change)
        # The dealer's edge is near zero, so it is measured against what a win pays.
        keys = (key, "score_per_win") if key == "dealer_edge" else (key,)
        means = [
            abs(one.figures[k].mean) for one in (base, findings) for k in keys if k in one.figures
        ]
        return abs(change) / (max(means) or 1)

    def is_small(key: str) -> bool:
        ends = (changes[key].low, changes[key].high)
        return all(end is not None and size(key, end) <= _SMALL for end in ends)

    felt = [key for key in trend_words(study, base, findings) if key in changes]
    sizes = {key: size(key, changes[key].mean) for key in felt if not changes[key].within_noise}
    if "rounds_per_match" in sizes and any(change.key == "rounds" for change in rule.changes):
        # That only repeats the rule, so it goes after the changes that take a study to find.
        sizes["rounds_per_match"] = min(sizes["rounds_per_match"], SLIGHT)
    counts = _counts_of(rule, figures)
    applied = any(
        one.figures[f.key].mean for f in counts for one in (base, findings) if f.key in one.figures
    )
    plays_alike = base.scores == findings.scores and not any(c.mean for c in changes.values())
    why_idle = ""
    if sizes:
        verdict = CLEAR
    elif not applied and (counts or plays_alike):
        why_idle = _why_idle(rule, variant)
        is_sure = why_idle or not rule.changes or base.rounds >= _ENOUGH_ROUNDS
        verdict = NEVER if is_sure else TOO_FEW
    elif all(is_small(key) for key in felt if key.startswith(_MUST_BE_SMALL)):
        verdict = UNCLEAR if base.rounds >= _ENOUGH_ROUNDS else TOO_FEW
    else:
        verdict = TOO_FEW
    by_size = dict(sorted(sizes.items(), key=lambda item: -item[1]))
    return Effect(rule, place, findings, verdict, by_size, counts, plays_alike, why_idle)


def _counts_of(rule: HouseRule, figures: dict[str, Figure]) -> list[Figure]:
    by_fold = {fold(key): figure for key, figure in figures.items()}
    keys = (
        f"{_COUNTED_BY.get(change.key)}.{change.subject}".removesuffix(".")
        for change in rule.direct_changes
    )
    found = [by_fold.get(fold(key)) for key in dict.fromkeys(keys)]
    return [figure for figure in found if figure] if all(found) else []


def _why_idle(rule: HouseRule, variant: Variant) -> str:
    """Why the rules themselves keep a house rule from ever coming up, if they do."""
    changes = rule.direct_changes or rule.changes
    reasons = [why_unfelt(change, rule.without, variant) for change in changes]
    return reasons[0] if reasons and all(reasons) else ""
