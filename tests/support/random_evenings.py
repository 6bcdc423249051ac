"""Plays random variants, and enters each round in a scorebook with only what it asks for.

    PYTHONPATH=tests python -m support.random_evenings ROUNDS [FIRST_SEED]

The exit status is 1 if any round came out otherwise than it did in play.
"""

import random
import sys
from collections import Counter
from itertools import count

import koikoi
from koikoi.scorebook.settlement import ImpossibleError
from support import GAMES, PLUGINS, random_rules
from support.harness import bold_bot
from support.scorekeeper import Keeper, answers, truths_of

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


def main(rounds, first=0):
    counts = Counter()
    for seed in count(first):
        if counts["rounds"] >= rounds:
            break
        try:
            check_seed(seed, counts)
        except AssertionError as error:
            counts["wrong"] += 1
            print(error, flush=True)
    print(f"{counts['wrong']} wrong;", "; ".join(f"{name} {n:,}" for name, n in counts.items()))
    return bool(counts["wrong"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
