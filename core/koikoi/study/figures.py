"""The figures that a study reports, each as a ratio of two counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.text import fold

# The lowest score of each band in the spread of scores
_BANDS = (0, 3, 5, 7, 14, 20, 30, 50)


@dataclass(frozen=True)
class Figure:
    """`part` over `whole`. A rate is a share from 0 to 1. A band adds up a range of scores."""

    key: str
    group: str
    label: str
    part: str | range
    whole: str
    is_rate: bool = True
    # The variants, by their place in the study, that do not have this yaku or deal check
    absent_from: tuple[int, ...] = ()


_MATCH, _ROUND, _ENDING = "The match", "Rounds", "How deals end"
_YAKU, _SHARE = "Yaku: how often in the winning hand", "Yaku: share of the points"
_CHECKS, _SCORES = "Deal checks: how often a hand or the field matches", "Winning scores"
_FIXED = (
    Figure("margin_per_round", _MATCH, "First player's margin a round", "margin", "rounds", False),
    Figure("first_player_wins", _MATCH, "First player wins", "match_wins", "matches"),
    Figure("second_player_wins", _MATCH, "Second player wins", "match_losses", "matches"),
    Figure("drawn_matches", _MATCH, "Drawn", "match_ties", "matches"),
    Figure("rounds_per_match", _MATCH, "Rounds a match", "rounds", "matches", False),
    Figure("score_per_win", _ROUND, "Winning score", "score", "won_rounds", False),
    Figure(
        "turns_per_deal", _ROUND, "Turns in a deal that is played", "turns", "played_deals", False
    ),
    Figure("dealer_edge", _ROUND, "Dealer's margin a round", "dealer_margin", "rounds", False),
    Figure("dealer_wins", _ROUND, "Won rounds that go to the dealer", "dealer_wins", "won_rounds"),
    Figure("doubling_rate", _ROUND, "Wins by yaku that double", "doubled", "yaku_rounds"),
    Figure("koikoi_rate", _ROUND, "Koi-koi called, when it may be", "calls", "offers"),
    Figure("koikoi_success", _ROUND, "Calls that go on to win", "paid_calls", "calls"),
    Figure("ending_rates.stop", _ENDING, "A player stops", "ending:stop", "deals"),
    Figure("ending_rates.lucky", _ENDING, "A lucky deal", "ending:lucky", "deals"),
    Figure("ending_rates.exhausted", _ENDING, "The hands run out", "ending:exhausted", "deals"),
    Figure("ending_rates.redeal", _ENDING, "A redeal", "ending:redeal", "deals"),
)


def figures_for(variants: Sequence[Variant]) -> list[Figure]:
    """The figures of a study. A row that one variant lacks simply never happens there."""
    yaku = {fold(row.id): row for v in reversed(variants) for row in v.yaku.values()}
    order = dict.fromkeys(fold(row_id) for variant in variants for row_id in variant.yaku)
    checks = {fold(row.id): row for v in variants for row in v.deal_checks.values()}
    figures = list(_FIXED)
    for prefix, group, part, whole in (
        ("yaku_rates", _YAKU, "yaku", "yaku_rounds"),
        ("yaku_shares", _SHARE, "points", "yaku_points"),
    ):
        figures += [
            Figure(
                f"{prefix}.{yaku[slot].id}",
                group,
                title_of(yaku[slot]),
                f"{part}:{slot}",
                whole,
                absent_from=_lacking(slot, [v.yaku for v in variants]),
            )
            for slot in order
        ]
    for low, above in zip(_BANDS, (*_BANDS[1:], 2**62), strict=True):
        name = f"{low}+" if low == _BANDS[-1] else f"{low}-{above - 1}"
        figures.append(
            Figure(f"score_bands.{name}", _SCORES, name, range(low, above), "won_rounds")
        )
    return figures + [
        Figure(
            f"deal_check_rates.{row.id}",
            _CHECKS,
            title_of(row),
            f"check:{slot}",
            f"piles:{slot}",
            absent_from=_lacking(slot, [v.deal_checks for v in variants]),
        )
        for slot, row in checks.items()
    ]


def _lacking(slot: str, tables: Sequence[Iterable[str]]) -> tuple[int, ...]:
    return tuple(place for place, ids in enumerate(tables) if slot not in map(fold, ids))
