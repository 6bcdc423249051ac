"""The figures that a study reports, each as a ratio of two counts."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from koikoi.rules.rows import DealCheck, Modifier, Yaku, title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.util.text import fold

# The lowest amount in each band of wins. Card points need the wider bands.
_BANDS, _WIDE_BANDS = (0, 3, 5, 7, 14, 20, 30, 50), (0, 100, 150, 200, 300, 600)
_NAMES_OF_BANDS = {
    lows: ["negative", *(f"{low}-{above - 1}" for low, above in pairwise(lows)), f"{lows[-1]}+"]
    for lows in (_BANDS, _WIDE_BANDS)
}


@dataclass(frozen=True)
class Figure:
    """The count named `part`, divided by the count named `whole`. A rate runs from 0 to 1."""

    key: str
    group: str
    label: str
    part: str
    whole: str
    is_rate: bool = True
    # The variants, by their place in the study, that do not have this rule
    absent_from: tuple[int, ...] = ()
    # The count of the trials behind a rate, where `whole` counts something else, such as points
    occasions: str = ""


_ENDING, _FIRED = "How deals end", "How often a rule applies"
_YAKU, _SHARE = "Yaku: how often in the winning hand", "Yaku: share of the yaku points"
_CHECKS, _SCORES = "Deal checks: hands or fields that match", "What wins pay"
# The figures that every study has, by group: the key, label, part and whole of each
_FIXED = {
    "The match": [
        (
            "first_dealer_share",
            "First {dealer}'s share of won matches",
            "first_dealer_wins",
            "decided",
        ),
        ("first_player_share", "First {player}'s share of won matches", "match_wins", "decided"),
        ("margin_per_round", "First {player}'s margin a round", "margin", "rival_rounds"),
        ("first_player_wins", "First {player} wins", "match_wins", "matches"),
        ("second_player_wins", "{second} {player} wins", "match_losses", "matches"),
        ("drawn_matches", "Drawn", "match_ties", "matches"),
        ("rounds_per_match", "Rounds a match", "rounds", "matches"),
    ],
    "Rounds": [
        ("score_per_win", "What a win pays", "score", "won_rounds"),
        ("turns_per_deal", "Turns in a deal that is played", "turns", "played_deals"),
        ("dealer_edge", "{dealer}'s margin a round", "dealer_margin", "rival_rounds"),
        ("dealer_wins", "Won rounds that go to the {dealer}", "dealer_wins", "won_rounds"),
        ("doubling_rate", "Wins by yaku that double", "doubled", "yaku_rounds"),
        ("koikoi_rate", "{call} called, when it may be", "calls", "offers"),
        ("koikoi_success", "Calls that go on to win", "winning_calls", "calls"),
    ],
    _ENDING: [
        ("ending_rates.stop", "A player stops", "ending:stop", "deals"),
        ("ending_rates.lucky", "A lucky deal", "ending:lucky", "deals"),
        ("ending_rates.exhausted", "The hands run out", "ending:exhausted", "deals"),
        ("ending_rates.redeal", "A redeal", "ending:redeal", "deals"),
    ],
}
# Every other figure is a rate.
_MEANS = {"margin_per_round", "rounds_per_match", "score_per_win", "turns_per_deal", "dealer_edge"}
_BY_PLUGIN = Figure("ending_rates.plugin", _ENDING, "A plugin ends it", "ending:plugin", "deals")
# The figures that a study has only if some variant sets this key
_OF_SETTINGS = {
    "score_cap": ("cap_rate", "Wins by yaku cut by the cap", "capped", "yaku_rounds"),
    "knockout": ("knockout_rate", "Matches ended by a knockout", "knockouts", "matches"),
    "target_score": ("target_rate", "Matches that reach the target", "targets_reached", "matches"),
}


def band_counts(scores: Mapping[int, int]) -> Counter[str]:
    """The wins in each band of both scales, given the wins by what they paid."""
    counts: Counter[str] = Counter()
    for score, wins in scores.items():
        for name in {names[bisect(lows, score)] for lows, names in _NAMES_OF_BANDS.items()}:
            counts[f"band:{name}"] += wins
    return counts


def figures_for(variants: Sequence[Variant], seen: Collection[str]) -> list[Figure]:
    """The figures of a study. `seen` names the counts that are above zero under some variant."""
    figures = _fixed_figures(variants)
    if _BY_PLUGIN.part in seen:
        lacking = tuple(n for n, v in enumerate(variants) if not rulebook(v).config.plugins_act)
        figures.append(replace(_BY_PLUGIN, absent_from=lacking))
    for setting, (key, label, part, whole) in _OF_SETTINGS.items():
        lacking = tuple(n for n, variant in enumerate(variants) if not getattr(variant, setting))
        if len(lacking) < len(variants):
            figures.append(Figure(key, _FIRED, label, part, whole, absent_from=lacking))
    yaku = [variant.yaku for variant in variants]
    modifiers = [variant.modifiers for variant in variants]
    checks = [variant.deal_checks for variant in variants]
    figures += _of_rows(modifiers, "modifier_rates", _FIRED, "modifier", "yaku_rounds")
    figures += _of_rows(yaku, "yaku_rates", _YAKU, "yaku", "yaku_rounds")
    shares = _of_rows(yaku, "yaku_shares", _SHARE, "points", "yaku_points")
    figures += [replace(figure, occasions="yaku_rounds") for figure in shares]
    # A plugin may turn card points into small amounts, which the narrow bands show better.
    is_wide = all(map(values_cards, variants)) and f"band:{_BANDS[-1]}+" in seen
    figures += [
        Figure(f"score_bands.{name}", _SCORES, name, f"band:{name}", "won_rounds")
        for name in _NAMES_OF_BANDS[_WIDE_BANDS if is_wide else _BANDS]
        if name != "negative" or "band:negative" in seen
    ]
    return figures + _of_rows(checks, "deal_check_rates", _CHECKS, "check", "piles:{}")


def _fixed_figures(variants: Sequence[Variant]) -> list[Figure]:
    """The figures that every study has, in words that are true of each of its variants."""
    words = {"player": "player", "dealer": "dealer", "second": "second"}
    words["call"] = variants[0].call
    if any(variant.teams for variant in variants):
        side = "team" if all(variant.teams for variant in variants) else "side"
        words |= {"player": side, "dealer": f"dealing {side}"}
    if any(rulebook(variant).config.sides > 2 for variant in variants):
        words["second"] = "another"
    return [
        Figure(key, group, label.format(**words).capitalize(), part, whole, key not in _MEANS)
        for group, rows in _FIXED.items()
        for key, label, part, whole in rows
    ]


def _of_rows(
    tables: Sequence[Mapping[str, Yaku | Modifier | DealCheck]],
    prefix: str,
    group: str,
    part: str,
    whole: str,
) -> list[Figure]:
    """A figure for each row that any variant has, labelled as in the first variant that has it."""
    by_slot = [{fold(row.id): row for row in table.values()} for table in tables]
    figures: dict[str, Figure] = {}
    for slot, row in (item for table in by_slot for item in table.items()):
        if slot not in figures:
            figures[slot] = Figure(
                f"{prefix}.{row.id}",
                group,
                title_of(row),
                f"{part}:{slot}",
                whole.format(slot),
                absent_from=tuple(n for n, table in enumerate(by_slot) if slot not in table),
            )
    return list(figures.values())
