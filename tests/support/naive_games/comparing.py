"""Plays random matches in koikoi, and has a referee check each decision and each result."""

import random
from collections import Counter, deque
from dataclasses import replace
from functools import cache

import koikoi
from koikoi import testing

from .go_stop import GoStop, Matgo
from .hachi_hachi import HachiHachi
from .hachi_hachi_deals import rare_ending, rare_hands
from .hana_awase import HanaAwase, MinHwatu
from .mushi import Mushi
from .roppyakken import Roppyakken
from .sakura import Sakura
from .table import DisagreementError, expect
from .tags import random_changes

REFEREES = {
    "hana-awase": HanaAwase,
    "min-hwatu": MinHwatu,
    "mushi": Mushi,
    "sakura": Sakura,
    "roppyakken": Roppyakken,
    "matgo": Matgo,
    "go-stop": GoStop,
    "hachi-hachi": HachiHachi,
}
# By game, the mod for each way to seat it
SEATINGS = {game: [None] for game in REFEREES} | {
    "hana-awase": [None, "three-players", "four-players"],
    "min-hwatu": [None, "three-players", "four-players"],
    "sakura": [None, "three-players", "four-players", "teams"],
    "roppyakken": [None, "three-players"],
}


def ids(cards):
    return [card.id for card in cards]


def table_in(view):
    piles = {seat: set(ids(side.captured)) for side in view.others for seat in side.seats}
    own = set(ids(view.captured))
    return {
        "hand": set(ids(view.hand)),
        "field": set(ids(view.field)),
        "piles": [piles.get(seat, own) for seat in range(view.variant.players)],
        "passes": view.passes,
        "total": view.total,
    }


def play_at_random(match, rng, plays=()):
    """Finish the match, and give what koikoi showed at each decision, with the move made.

    The first deal's cards are played in the order of `plays`, if that is given.
    """
    decisions, plays = deque(), deque(plays)
    while not match.is_over:
        moves = {str(move): move for move in match.legal_moves}
        move = rng.choice(sorted(moves))
        # An even chance of Go would hardly ever reach the third.
        if "koikoi" in moves and rng.random() < 0.3:
            move = "koikoi"
        if plays and not match.results and move.startswith("play"):
            move = f"play {plays.popleft()}"
        # The rules do not say where cards lie while a capture is being chosen.
        is_settled = not move.startswith(("take", "do gaji"))
        table = table_in(match.view()) if is_settled else {}
        decisions.append((match.seat, set(moves), table, move))
        match.apply(moves[move])
    return decisions


def compare_with_changed_cards(game, seed, seen):
    """`compare`, at any seating, with some cards' tags and weights changed at random."""
    rng = random.Random(seed)
    deck, mod = REFEREES[game].deck, rng.choice(SEATINGS[game])
    house = random_changes(rng, deck, "either_or_card" in REFEREES[game].usual_cards)
    variant = koikoi.load_variant({"extends": game, "mods": [mod] if mod else [], **house})
    return compare(game, variant, seed, seen, mod == "teams", house)


@cache
def _hachi_hachi_with(**options):
    house = {"rounds": 3, "plugins": {"hachi-hachi": options}}
    return koikoi.load_variant({"extends": "hachi-hachi", **house}), house


def compare_laid_out(seed, seen):
    """`compare` for a short match of Hachi-hachi, with any options and a rare first deal."""
    rng = random.Random(seed)
    variant, house = _hachi_hachi_with(
        kan=rng.choice([12, 10]),
        carry_tokens=rng.random() < 0.7,
        boar_deer_butterflies=rng.random() < 0.5,
    )
    layout = rng.choice([rare_ending, rare_ending, rare_hands])(rng)
    return compare("hachi-hachi", variant, seed, seen, house=house, first=layout)


def compare(game, variant, seed, seen=None, teams=False, house=None, first=None):
    """Raise DisagreementError unless a random match keeps the game's rules. Gives what arose.

    `first` is a Layout for the first deal.
    """
    seen = Counter() if seen is None else seen
    match = koikoi.Match(variant, seed)
    if first:
        match = koikoi.Match.resume(
            replace(testing.deal(variant, **first.cards).record(), seed=seed)
        )
    decisions = play_at_random(match, random.Random(seed), first.plays if first else ())
    deals = match.record().deals
    totals, dealer, rounds = [variant.starting_points] * variant.players, deals[0].dealer, 0
    referee = winners = None

    def ask(referee, seat, moves):
        if not decisions:
            raise DisagreementError(f"the match ended, but the rules offer {sorted(moves)}")
        mover, offered, table, move = decisions.popleft()
        expect("the decision", (mover, sorted(offered)), (seat, sorted(moves)))
        expected = {
            "hand": referee.hands[seat],
            "field": referee.field,
            "piles": referee.piles,
            "passes": referee.passes[seat],
            "total": totals[seat] + referee.paid[seat],
        }
        for what, found in table.items():
            expect(what, found, expected[what])
        return move

    for number, (deal, result) in enumerate(zip(deals, match.results, strict=True)):
        try:
            expect("winners before this deal", None, winners)
            expect("the dealer and round", (deal.dealer, result.round), (dealer, rounds + 1))
            layout = [ids(hand) for hand in deal.hands], ids(deal.field), ids(deal.stock), dealer
            referee = REFEREES[game](
                *layout, teams=teams, previous=referee, ask=ask, seen=seen, house=house or {}
            )
            waiting = len(decisions)
            outcome = referee.play()
            expect("the number of moves", len(deal.moves), waiting - len(decisions))
            expect("whether the deal was void", result.void, outcome.void)
            expect("the changes", list(result.payments), outcome.changes)
            totals = [total + change for total, change in zip(totals, outcome.changes, strict=True)]
            expect("the totals", list(result.totals), totals)
            if not outcome.void:
                expect("the piles", [set(ids(pile)) for pile in result.captured], referee.piles)
                rounds += 1
                seen["rounds"] += 1
                winners = referee.winners(totals, rounds)
            dealer = outcome.next_dealer
        except DisagreementError as error:
            raise DisagreementError(f"seed {seed}, deal {number}: {error}") from None
    expect(f"seed {seed}: the winners", sorted(match.winners), winners)
    seen["matches"] += 1
    return seen
