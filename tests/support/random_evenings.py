"""Plays random variants, and enters each round in a scorebook with only what it asks for.

    PYTHONPATH=tests python -m support.random_evenings ROUNDS [FIRST_SEED]

The exit status is 1 if any round came out otherwise than it did in play.
"""

import random
import sys
from collections import Counter
from itertools import combinations, count

import koikoi
from koikoi.scorebook.settlement import ImpossibleError
from support import GAMES, PLUGINS, random_rules
from support.harness import bold_bot
from support.scorekeeper import Keeper, answers, by_player, truths_of

MOST_DEALS = 14
BOTS = [bold_bot, *map(koikoi.load_bot, ["random", "greedy", "greedy"])]


def rare_condition(rng, facts):
    """Exact values of two facts, which no handful of sample positions would come upon."""
    first, second = (f"{rng.choice(facts)} == {rng.randrange(4)}" for _ in range(2))
    return rng.choice([first, f"{first} and {second}", f"{first} or {second}"])


def random_variant(rng):
    """Random rules or a related game, with modifiers and a lucky hand that read any fact."""
    luck = rng.random()
    if luck < 0.2:
        document = {"extends": rng.choice(GAMES), "modifiers": {}, "deal_checks": {}}
    elif luck < 0.6:
        document = random_rules.with_plugins(rng, PLUGINS)
    else:
        document = random_rules.variant(rng)
    if document.get("rounds") and rng.random() < 0.8:  # building rules costs as much as ten rounds
        document["rounds"] = 14
    counters = koikoi.load_variant(document).counters if luck < 0.6 else {}
    facts = [*random_rules.NAMES.split(), "card_points"]
    facts += [f'{pile}("{rng.choice([*random_rules.TAGS, "any"])}")' for pile in random_rules.PILES]
    for name, row in counters.items():
        facts += [f'counter("{name}")', *[f'opponent_counter("{name}")'] * (row.per == "side")]
    for number in range(rng.randrange(4)):
        row = {"name": "Rare", "add": rng.randint(1, 5), "per_payer": rng.random() < 0.3}
        when = rare_condition(rng, [*facts, "points", "opponent_points"])
        document["modifiers"][f"rare-{number}"] = row | {"when": when}
    if rng.random() < 0.3:
        points = f"1 + max(0, min(9, {rng.choice(facts)}))"
        needs = [{"count": 2, "of": "bright", "extra": rng.randrange(2)}]
        document["deal_checks"]["rare"] = {
            "in": "hand",
            "then": "win",
            "needs": needs,
            "points": points,
        }
    return koikoi.load_variant(document)


def check_seed(seed, counts):
    """Raise AssertionError unless each round's payments are those of play."""
    rng = random.Random(seed)
    variant = random_variant(rng)
    bots = [rng.choice(BOTS) for _ in range(variant.players)]
    try:
        match = koikoi.Match(variant, seed)
        while not match.is_over and len(match.results) < MOST_DEALS:
            match.apply(match.ask(bots[match.seat]))
    except koikoi.RuleError:  # such as rules under which every deal is void
        counts["unplayable variants"] += 1
        return
    keeper = Keeper(variant, dealer=match.record().deals[0].dealer)
    for number, (truth, result) in enumerate(zip(truths_of(match), match.results, strict=True)):
        if number == MOST_DEALS:
            break
        deal = answers(keeper, truth)
        try:
            entered = keeper.add(**deal).result.payments
        except ImpossibleError as error:
            entered = f"refused: {error}"
        assert entered == result.payments, (
            f"seed {seed}, deal {number + 1}: {entered}, and play gave {result.payments}: {deal}"
        )
        counts.update(["rounds" if not result.void else "void deals", f"ending {result.ending}"])
    counts["variants"] += 1


def random_sitting_out(rng):
    """A game in which nothing but the table's counters lasts, so that anyone can take any seat."""
    rules = {
        "dealer_plays": rng.random() < 0.5,
        "sales_paid_by": rng.choice(["non-dealers", "all-players", "losers"]),
        "drop_out_fee": rng.choice([0, 12]),
        "drop_out_step": rng.choice([0, 6]),
        "after_draw": rng.choice(["choose-again", "same-players"]),
        "blank_from": False,
    }
    game = rng.choice(["go-stop", "go-stop", "hachi-hachi", "hachi-hachi", "matgo", "standard"])
    return koikoi.load_variant({"extends": game, "rounds": 6, "sitting_out": rules})


def random_lineup(rng, variant, order, seat):
    """Some people to play, of whom the first in `order` has the seat that dealt in play."""
    lineups = [
        list(playing)
        for playing in combinations(sorted(order), variant.players)
        if playing[seat] == next(person for person in order if person in playing)
    ]
    keeping_the_deal = [playing for playing in lineups if order[0] in playing]
    return rng.choice(keeping_the_deal if variant.sitting_out.dealer_plays else lineups)


def check_sitting_out(seed, counts):
    """As `check_seed`, with people coming and going. What they add is worked out from the rules."""
    rng = random.Random(seed)
    variant = random_sitting_out(rng)
    match, rules, people = koikoi.Match(variant, seed), variant.sitting_out, rng.randint(4, 10)
    while not match.is_over:
        match.apply(match.ask(rng.choice(BOTS)))
    dealer = match.results[0].dealer
    keeper, totals, again = Keeper(variant, dealer=dealer, people=people), [0] * people, None
    for truth, result in zip(truths_of(match), match.results, strict=True):
        order = [(dealer + turn) % people for turn in range(people)]
        playing = again or random_lineup(rng, variant, order, result.dealer)
        in_turn = [person for person in order if person in playing]
        idle = [] if again else [person for person in order if person not in playing]
        dropped = [person for person in idle if order.index(person) < order.index(in_turn[-1])]
        sold = {person: rng.randrange(4) for person in idle if person not in dropped}
        giver, taker = rng.sample(order, 2)
        gift = rng.randrange(3)
        truth = by_player(truth, playing, people) | {
            "sales": [{"seller": person, "points": points} for person, points in sold.items()],
            "side_payments": [{"payer": giver, "receiver": taker, "points": gift}],
        }
        winner = None if result.winner is None else playing[result.winner]
        [factor, *_] = result.counters.get("multiplier", [1])
        payers = {"all-players": in_turn, "non-dealers": in_turn[1:]}.get(rules.sales_paid_by)
        losers = [one for seat, one in enumerate(playing) if seat not in result.winners]
        payers = payers or (losers if winner is not None else [])
        due = [(giver, taker, gift)]
        due += [(one, seller, n * factor) for one in payers for seller, n in sold.items()]
        for place, person in enumerate(dropped if winner is not None else ()):
            due.append(
                (person, winner, (rules.drop_out_fee + place * rules.drop_out_step) * factor)
            )
        if result.void and "multiplier" in variant.counters:  # a misdeal shows no multiplier
            truth["sales"], due = [], due[:1]
        for person, change in zip(playing, result.payments, strict=True):
            totals[person] += change
        for payer, receiver, amount in due:
            totals[payer] -= amount
            totals[receiver] += amount
        keeper.add(**(deal := answers(keeper, truth)))
        assert keeper.totals == totals, f"seed {seed}: {keeper.totals}, and not {totals}: {deal}"
        counts["rounds with people sitting out"] += 1
        dealer = in_turn[0] if winner is None else winner
        again = playing if winner is None and rules.after_draw == "same-players" else None


def main(rounds, first=0):
    counts = Counter()
    for seed in count(first):
        if counts["rounds"] >= rounds:
            break
        try:
            check_seed(seed, counts)
            if seed % 4 == 0:
                check_sitting_out(seed, counts)
        except AssertionError as error:
            counts["wrong"] += 1
            print(error, flush=True)
    print(f"{counts['wrong']} wrong;", "; ".join(f"{name} {n:,}" for name, n in counts.items()))
    return bool(counts["wrong"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
