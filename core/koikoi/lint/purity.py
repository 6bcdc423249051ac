"""Plays real matches to find a plugin that is not pure, whose saved games would not replay."""

import json
import random
from collections.abc import Callable, Sequence

from koikoi.game.bots.simple import greedy_bot, random_bot
from koikoi.game.match import Bot, Match
from koikoi.game.record_reader import load_record
from koikoi.game.replay import check_no_differences
from koikoi.game.view import View
from koikoi.hooks.purity import PurityChecker
from koikoi.kernel.playouts.tallies import Tally, play_deals
from koikoi.kernel.state import State
from koikoi.loader.loading import Recipe
from koikoi.rules.moves import Move
from koikoi.rules.variant import Variant, rulebook


def eager_bot(view: View, rng: random.Random) -> Move:
    """A bot that makes a plugin's move whenever it can, so that rare ones are tried."""
    moves = [move for move in view.legal_moves if move.kind == "do"]
    return moves[int(rng.random() * len(moves))] if moves else random_bot(view, rng)


Pairing = tuple[Bot, Bot]
QUICK_PAIRINGS: tuple[Pairing, ...] = ((eager_bot, random_bot), (greedy_bot, random_bot))
# Twelve rounds take about 230 moves. Some matches never end, and an unfinished one replays too.
_MOST_MOVES = 600
_BARE_DEALS = 50  # played in the kernel alone, which is quick and has no limit of rounds
_CHECKED_DEALS = {False: 800, True: 200}  # by whether the players are greedy


class TrialMatch:
    """A trial match with the event hooks off. Its calls to plugins are kept, to be repeated.

    Raises PluginError if a plugin fails in it.
    """

    def __init__(self, variant: Variant, seed: int = 0) -> None:
        rulebook(variant).check_wild_cards()
        self.purity = PurityChecker()
        self.variant = Recipe.of(variant).build(wrap=self.purity.watch)
        book = rulebook(self.variant)
        watchers, book.watchers = book.watchers, []
        match = Match(self.variant, seed)
        _play(match, (eager_bot, eager_bot), _MOST_MOVES, lambda match: None)
        book.watchers = watchers
        self._unwatched = self.purity.take_calls()
        play_deals(Tally(book.config), State(book.config), False, _BARE_DEALS)
        self.purity.take_calls().repeat_calls()
        self.check_unchanged()

    def check_unchanged(self) -> None:
        """Raise PluginError unless the plugins still answer as they did in this match."""
        self._unwatched.repeat_calls()


def check_purity(
    variant: Variant,
    *,
    matches: int = 3,
    seed: int = 0,
    pairings: Sequence[Pairing] = QUICK_PAIRINGS,
    most_moves: int = _MOST_MOVES,
    inspect: Callable[[Match], None] = lambda match: None,
) -> None:
    """Play matches with the watchers on, ask each rule function again, and replay each record.

    `inspect` sees every position. Raises PluginError, RuleError or RecordError.
    """
    trial = TrialMatch(variant, seed)
    for number in range(matches):
        match = Match(trial.variant, seed + number)
        _play(match, pairings[number % len(pairings)], most_moves, inspect)
        trial.purity.take_calls().repeat_calls()
        trial.check_unchanged()
        document = json.loads(json.dumps(match.record().to_document()))
        check_no_differences(load_record(document, plugin_path=rulebook(variant).plugin_path))
    _check_conditions(variant)


def _check_conditions(variant: Variant) -> None:
    """Play deals in which every hook is called. Raises PluginError if a `when` would skip a rule.

    Real matches check that too, but these deals are many more, and have the hooks that are off.
    """
    if attach_checked := rulebook(variant).attach_checked:
        twin = rulebook(Recipe.of(variant).build())
        attach_checked(twin)
        for is_greedy, deals in _CHECKED_DEALS.items():
            play_deals(Tally(twin.config), State(twin.config), is_greedy, deals)


def _play(match: Match, bots: Pairing, most_moves: int, inspect: Callable[[Match], None]) -> None:
    inspect(match)
    for _ in range(most_moves):
        if match.is_over:
            break
        match.apply(match.ask(bots[match.seat % len(bots)]))
        inspect(match)
