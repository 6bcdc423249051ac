"""One check of everything that a variant's plugins must leave true."""

from collections import Counter

from koikoi.game.bots.search import SearchBot
from koikoi.game.bots.simple import random_bot
from koikoi.game.match import Match
from koikoi.lint.purity import QUICK_PAIRINGS, Pairing, check_purity
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import KoikoiError

_PAIRINGS: tuple[Pairing, ...] = (*QUICK_PAIRINGS, (random_bot, SearchBot(8)))
_MOST_MOVES = 10_000  # of a match, which may have no limit of rounds


def check_conformance(variant: Variant, *, matches: int = 6, seed: int = 0) -> None:
    """Play seeded matches, and raise AssertionError at the first thing that does not hold.

    No plugin may fail, all the cards stay in play, a legal move always exists, the totals add
    up, each record replays, and each rule function gives the same answer when asked again.
    One player makes a plugin's move whenever there is one.
    """
    rulebook(variant)  # a wrong argument is no failure of the plugin
    try:
        check_purity(
            variant,
            matches=matches,
            seed=seed,
            pairings=_PAIRINGS,
            most_moves=_MOST_MOVES,
            inspect=_inspect,
        )
    except KoikoiError as error:
        raise AssertionError(str(error)) from error


def _require(holds: bool, match: Match, promise: str) -> None:
    if not holds:
        raise AssertionError(f"with seed {match.seed}, in round {match.round}: {promise}")


def _inspect(match: Match) -> None:
    if match.is_over:
        rows = match.variant.starting_totals, *(result.payments for result in match.results)
        expected = tuple(map(sum, zip(*rows, strict=True)))
        _require(match.totals == expected, match, "the totals must be the sum of the payments")
        return
    view = match.view()
    piles = (view.hand, view.field, view.captured, view.unseen, *(o.captured for o in view.others))
    cards = [card for pile in piles for card in pile] + ([view.pending] if view.pending else [])
    deck = list(match.variant.deck)
    _require(Counter(cards) == Counter(deck), match, "the cards must each be in one place")
    _require(bool(match.legal_moves), match, "there must be a legal move")
