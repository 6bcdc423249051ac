"""The figures that a study reports, each as a ratio of two counts."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from koikoi.kernel.playouts.move_counts import MoveName, kept_names
from koikoi.rules.rows import DealCheck, Modifier, Yaku, title_of
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import values_cards
from koikoi.study.labels import figure_labels
from koikoi.util.messages import msg, verbatim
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


_MATCH = msg("The match", context="group of figures")
_ROUNDS = msg("Rounds", context="group of figures")
_ENDING = msg("How deals end", context="group of figures")
_FIRED = msg("How often a rule applies", context="group of figures")
_YAKU = msg("Yaku: how often in the winning hand", context="group of figures")
_SHARE = msg("Yaku: share of the yaku points", context="group of figures")
_TAKEN = {
    "move": msg("Plugins' moves: made when offered", context="group of figures"),
    "answer": msg("Plugins' questions: answers given", context="group of figures"),
}
_SCORES = msg("What wins pay", context="group of figures")
_CHECKS = msg("Deal checks: hands or fields that match", context="group of figures")
# The figures that every study has, by group: the key, part and whole of each
_FIXED = {
    _MATCH: [
        ("first_dealer_share", "first_dealer_wins", "decided"),
        ("first_player_share", "match_wins", "decided"),
        ("margin_per_round", "margin", "rival_rounds"),
        ("first_player_wins", "match_wins", "matches"),
        ("second_player_wins", "match_losses", "matches"),
        ("drawn_matches", "match_ties", "matches"),
        ("rounds_per_match", "rounds", "matches"),
    ],
    _ROUNDS: [
        ("score_per_win", "score", "won_rounds"),
        ("turns_per_deal", "turns", "played_deals"),
        ("dealer_edge", "dealer_margin", "rival_rounds"),
        ("dealer_wins", "dealer_wins", "won_rounds"),
        ("doubling_rate", "doubled", "yaku_rounds"),
        ("call_rate", "called_rounds", "stoppable_rounds"),
        ("koikoi_rate", "calls", "offers"),
        ("koikoi_success", "winning_calls", "calls"),
    ],
    _ENDING: [
        (f"ending_rates.{ending}", f"ending:{ending}", "deals")
        for ending in ("stop", "lucky", "exhausted", "redeal")
    ],
}
# Every other figure is a rate.
_MEANS = {"margin_per_round", "rounds_per_match", "score_per_win", "turns_per_deal", "dealer_edge"}
# The figures that a study has only if some variant sets this key
_OF_SETTINGS = {
    "score_cap": ("cap_rate", "capped", "yaku_rounds"),
    "knockout": ("knockout_rate", "knockouts", "matches"),
    "target_score": ("target_rate", "targets_reached", "matches"),
}


def band_counts(scores: Mapping[int, int]) -> dict[str, int]:
    """The wins in each band of both scales, given the wins by what they paid."""
    counts: dict[str, int] = {}
    for score, wins in scores.items():
        for name in _bands_of(score):
            counts[name] = counts.get(name, 0) + wins
    return counts


@lru_cache(maxsize=1024)
def _bands_of(score: int) -> frozenset[str]:
    scales = _NAMES_OF_BANDS.items()
    return frozenset(f"band:{names[bisect(lows, score)]}" for lows, names in scales)


def move_count_name(count: str, move: MoveName) -> str:
    """The name of a move's `offered` or `taken` count, such as `taken:bombs:move:bomb`."""
    return ":".join((count, *move))


def _moves_in(counts: Iterable[str]) -> list[MoveName]:
    offered = [name.removeprefix("offered:") for name in counts if name.startswith("offered:")]
    return [(plugin, kind, name) for plugin, kind, name in (n.rsplit(":", 2) for n in offered)]


def drop_surplus_moves(counts: Counter[str]) -> None:
    """Keep the counts of only so many of a plugin's moves."""
    moves = _moves_in(counts)
    for move in set(moves).difference(kept_names(moves)):
        del counts[move_count_name("offered", move)], counts[move_count_name("taken", move)]


def tells_seats_apart(variant: Variant) -> bool:
    """Whether a key of the rules names a seat."""
    return bool(variant.handicaps) or variant.first_dealer in SEAT_NAMES


def figures_for(
    variants: Sequence[Variant], seen: Collection[str], keeps_seats: bool = False
) -> list[Figure]:
    """The figures of a study. `seen` names the counts that are above zero under some variant."""
    labels = figure_labels(variants)
    figures = [
        Figure(key, group, labels[key], part, whole, key not in _MEANS)
        for group, rows in _FIXED.items()
        for key, part, whole in rows
    ]
    # Only the counts can show whether a plugin favours a seat. A formula cannot read the seat.
    if keeps_seats or any(tells_seats_apart(v) or rulebook(v).calls_python for v in variants):
        figures[:0] = _of_seats(variants, labels)
    if (part := "ending:plugin") in seen:
        lacking = tuple(n for n, v in enumerate(variants) if not rulebook(v).config.plugins_act)
        key = "ending_rates.plugin"
        figures.append(Figure(key, _ENDING, labels[key], part, "deals", absent_from=lacking))
    for setting, (key, part, whole) in _OF_SETTINGS.items():
        lacking = tuple(n for n, variant in enumerate(variants) if not getattr(variant, setting))
        if len(lacking) < len(variants):
            figures.append(Figure(key, _FIRED, labels[key], part, whole, absent_from=lacking))
    yaku = [variant.yaku for variant in variants]
    modifiers = [variant.modifiers for variant in variants]
    checks = [variant.deal_checks for variant in variants]
    figures += _of_rows(modifiers, "modifier_rates", _FIRED, "modifier", "yaku_rounds")
    figures += _of_moves(variants, seen)
    figures += _of_rows(yaku, "yaku_rates", _YAKU, "yaku", "yaku_rounds")
    shares = _of_rows(yaku, "yaku_shares", _SHARE, "points", "yaku_points")
    figures += [replace(figure, occasions="yaku_rounds") for figure in shares]
    # A plugin may turn card points into small amounts, which the narrow bands show better.
    is_wide = all(map(values_cards, variants)) and f"band:{_BANDS[-1]}+" in seen
    for name in _NAMES_OF_BANDS[_WIDE_BANDS if is_wide else _BANDS]:
        key, part = f"score_bands.{name}", f"band:{name}"
        if name != "negative" or part in seen:
            figures.append(Figure(key, _SCORES, labels.get(key, name), part, "won_rounds"))
    return figures + _of_rows(checks, "deal_check_rates", _CHECKS, "check", "piles:{}")


def _of_seats(variants: Sequence[Variant], labels: Mapping[str, str]) -> list[Figure]:
    """Each seat's share of the matches. Where seats are alike, that would show only luck."""
    figures = []
    for number, seat in enumerate(SEAT_NAMES[: max(variant.players for variant in variants)]):
        key = f"seat_shares.{seat}"
        lacking = tuple(n for n, variant in enumerate(variants) if number >= variant.players)
        # A variant with no such seat has no occasion for it to win.
        whole = f"decided:{seat}"
        figures.append(Figure(key, _MATCH, labels[key], f"wins:{seat}", whole, absent_from=lacking))
    return figures


def _of_moves(variants: Sequence[Variant], seen: Collection[str]) -> list[Figure]:
    """For each move or answer that a plugin offered, how often it was then chosen."""
    figures = []
    for move in sorted(kept_names(_moves_in(seen)), key=lambda move: move[1] != "move"):
        plugin, kind, name = move
        figures.append(
            Figure(
                f"{kind}_rates.{plugin}:{name}",
                _TAKEN[kind],
                verbatim(f"{plugin}:{name}"),
                move_count_name("taken", move),
                move_count_name("offered", move),
                absent_from=tuple(n for n, v in enumerate(variants) if plugin not in v.plugins),
            )
        )
    return figures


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
