"""One check of everything that a variant's plugins must leave true."""

import json
from collections import Counter

from koikoi.bots.search import SearchBot
from koikoi.bots.simple import greedy_bot, random_bot
from koikoi.cards import DECK
from koikoi.config.loading import Recipe
from koikoi.errors import KoikoiError
from koikoi.game.match import Bot, Match
from koikoi.game.reading import load_record
from koikoi.hooks.purity import Purity
from koikoi.rules.variant import Variant, rulebook

_PAIRINGS: tuple[tuple[Bot, Bot], ...] = (
    (random_bot, random_bot),
    (greedy_bot, random_bot),
    (random_bot, SearchBot(8)),
)


def check_conformance(variant: Variant, *, matches: int = 6, seed: int = 0) -> None:
    """Play seeded matches, and raise AssertionError at the first thing that does not hold.

    No plugin may fail, all 48 cards stay in play, a legal move always exists, the totals add
    up, each record replays, and each rule function gives the same answer when asked again.
    """
    recipe, purity = Recipe.of(variant), Purity()
    try:
        watched = recipe.build(wrap=purity.watch)
        for number in range(matches):
            match = Match(watched, seed + number)
            _play_checked(match, _PAIRINGS[number % len(_PAIRINGS)])
            purity.ask_again()
            document = json.loads(json.dumps(match.record().to_document()))
            load_record(document, plugin_path=rulebook(variant).plugin_path)
    except KoikoiError as error:
        raise AssertionError(str(error)) from error


def _require(holds: bool, match: Match, promise: str) -> None:
    if not holds:
        raise AssertionError(f"with seed {match.seed}, in round {match.round}: {promise}")


def _play_checked(match: Match, bots: tuple[Bot, Bot]) -> None:
    while not match.is_over:
        view = match.view()
        piles = (view.hand, view.field, view.captured, view.opponent_captured, view.unseen)
        cards = [card for pile in piles for card in pile] + ([view.pending] if view.pending else [])
        _require(Counter(cards) == Counter(DECK), match, "the 48 cards must each be in one place")
        _require(bool(match.legal_moves), match, "there must be a legal move")
        match.apply(match.ask(bots[match.seat % len(bots)]))
    paid = [
        sum(column) for column in zip(*(result.payments for result in match.results), strict=True)
    ]
    expected = tuple(match.variant.starting_points + amount for amount in paid)
    _require(match.totals == expected, match, "the totals must be the sum of the payments")
