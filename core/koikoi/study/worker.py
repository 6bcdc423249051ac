"""Plays one piece of a study, in whichever process it is sent to."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import add

from koikoi.game.bots.registry import load_bot
from koikoi.game.bots.simple import compiled_lineup
from koikoi.game.match import Bot, bots_move, decision_rng
from koikoi.game.referee import Referee
from koikoi.kernel import moves
from koikoi.kernel.playouts.move_counts import kept_names
from koikoi.kernel.playouts.tallies import Tally, match_seed, play_matches
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.loader.loading import Recipe
from koikoi.rules.moves import number_of
from koikoi.rules.result import ENDINGS
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.study.arguments import are_equal, is_quick
from koikoi.study.figures import band_counts, move_count_name
from koikoi.util.text import fold

_PLAIN_COUNTS = (
    *("matches", "match_wins", "match_ties", "deals", "played_deals", "turns", "rounds"),
    *("won_rounds", "yaku_rounds", "doubled", "margin", "score", "dealer_wins", "dealer_margin"),
    *("offers", "calls", "winning_calls", "called_rounds", "first_dealer_wins"),
    *("capped", "knockouts", "targets_reached", "decisions_with_offers"),
)

# Counts by name, such as `deals`, `ending:stop`, `yaku:chaff` or `band:14-19`
Counts = Counter[str]


@dataclass(frozen=True)
class Plan:
    """What every piece of a study shares.

    A match's number decides its shuffles. Where the players differ, each number is played once in
    each rotation, which moves everyone one seat on. Equal players fill any number of seats.
    A handicap is meant for the player in its seat, so a study of one `keeps_seats`.
    """

    recipes: tuple[Recipe, ...]
    players: tuple[str | Bot, ...]
    plugin_path: tuple[str, ...]
    seed: int
    matches: int
    keeps_seats: bool = False

    @property
    def rotations(self) -> int:
        return 1 if self.keeps_seats or are_equal(self.players) else len(self.players)

    def numbers_in(self, rotation: int) -> int:
        """How many shuffles a rotation plays. The last shuffle may not get round every seat."""
        return len(range(rotation, self.matches, self.rotations))

    @property
    def numbers(self) -> int:
        return self.numbers_in(0)


@dataclass(frozen=True)
class Piece:
    """What one piece gave for each variant, and how long each took."""

    numbers: range
    counts: list[Counts]
    scores: list[dict[int, int]]
    seconds: list[float]


cached_variant = lru_cache(maxsize=256)(Recipe.build)


@lru_cache(maxsize=8)
def _named_bot(name: str, plugin_path: tuple[str, ...]) -> Bot:
    return load_bot(name, plugin_path=plugin_path)


def play_piece(plan: Plan, numbers: range) -> Piece:
    """Play the numbered matches under every variant."""
    piece = Piece(numbers, [], [], [])
    for variant in map(cached_variant, plan.recipes):
        started = time.perf_counter()
        tally = Tally(rulebook(variant).config)
        for rotation in range(plan.rotations):
            stop = min(numbers.stop, plan.numbers_in(rotation))
            _play(tally, variant, plan, range(numbers.start, stop, numbers.step), first=rotation)
        scores = {score: n for score, n in enumerate(tally.small_scores) if n} | tally.other_scores
        piece.counts.append(_counts(tally, variant, scores))
        piece.scores.append(scores)
        piece.seconds.append(time.perf_counter() - started)
    return piece


def _play(tally: Tally, variant: Variant, plan: Plan, numbers: range, first: int) -> None:
    seated = [plan.players[(seat - first) % len(plan.players)] for seat in range(variant.players)]
    if is_quick(seated):
        lineup = compiled_lineup(variant, list(map(str, seated)))
        play_matches(tally, State(rulebook(variant).config), plan.seed, numbers, first, lineup)
        return
    bots = [_named_bot(p, plan.plugin_path) if isinstance(p, str) else p for p in seated]
    for number in numbers:
        _play_with_views(tally, variant, bots, match_seed(Rng(0), plan.seed, number), first)


def _play_with_views(
    tally: Tally, variant: Variant, bots: Sequence[Bot], seed: int, first: int
) -> None:
    referee = Referee.after_cut(variant, seed)
    while not referee.is_over:
        referee.deal_shuffled(seed)
        while not (referee.needs_deal or referee.is_over):
            before = referee.state
            view, rng = referee.view(before.seat), decision_rng(referee, seed)
            move = bots_move(bots[before.seat](view, rng))
            referee.apply(move)
            tally.add_decision(before, moves.move_at(before, number_of(before, move)))
        tally.add_deal(referee.state, first)


@lru_cache(maxsize=1024)
def _count_names(prefix: str, ids: tuple[str, ...]) -> list[str]:
    return [f"{prefix}:{fold(one)}" for one in ids]


def _counts(tally: Tally, variant: Variant, scores: dict[int, int]) -> Counts:
    counts = {name: getattr(tally, name) for name in _PLAIN_COUNTS}
    counts["match_losses"] = tally.matches - tally.match_wins - tally.match_ties
    counts["decided"] = tally.matches - tally.match_ties
    config = rulebook(variant).config
    counts["stoppable_rounds"] = 0 if config.never_stops else tally.rounds
    # The tally adds up a margin over every other side.
    sides = config.sides
    counts["rival_rounds"] = tally.rounds * (sides - 1)
    for seat in range(variant.players):
        counts[f"wins:{SEAT_NAMES[seat]}"] = tally.side_wins[seat % sides]
        counts[f"decided:{SEAT_NAMES[seat]}"] = counts["decided"]
    for check in variant.deal_checks.values():
        piles_a_deal = variant.players if check.in_ == "hand" else 1
        counts[f"piles:{fold(check.id)}"] = tally.deals * piles_a_deal
    points = tally.yaku_points[: len(variant.yaku)]
    worth = map(add, points, tally.unpaid_points) if config.pays_best_yaku else points
    counts["yaku_points"] = sum(points)
    for prefix, names, values in (
        ("ending", ENDINGS, tally.endings),
        ("yaku", variant.yaku, tally.yaku_wins),
        ("points", variant.yaku, points),
        ("worth", variant.yaku, worth),
        ("modifier", variant.modifiers, tally.modifier_wins),
        ("check", variant.deal_checks, tally.check_matches),
    ):
        named = zip(_count_names(prefix, tuple(names)), values, strict=False)
        counts |= {name: n for name, n in named if n}
    for name in kept_names(tally.offered):
        counts[move_count_name("offered", name)] = tally.offered[name]
        counts[move_count_name("taken", name)] = tally.taken.get(name, 0)
    return Counter(counts | band_counts(scores))
