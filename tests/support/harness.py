"""Plays seeded mixes of every rule, seat count and bot, and checks all that must always hold.

    PYTHONPATH=tests python -m support.harness MATCHES [FIRST_SEED]

It prints a fingerprint of the matches, which is the same for every build of the kernel.
"""

import copy
import hashlib
import json
import random
import sys
from collections import Counter

import koikoi
from koikoi.kernel import kernel_mode
from support import MEDDLER, MODS, PLUGINS, RULE_SETS, random_rules, secrecy
from support.naive_match import NaiveMatch, check_first_dealer

SEATINGS = [[], ["three-players"], ["four-players"], ["teams"]]
# Random rules can make a match that nobody ever wins. It is checked as far as it got.
MOST_MOVES = 250
PAUSES = 2
PLUGIN_PATH = [MEDDLER, MEDDLER.with_name("paymaster.py")]


def bold_bot(view, rng):
    """It always calls, so that rounds run out with calls open."""
    call = koikoi.Move("koikoi")
    return call if call in view.legal_moves else rng.choice(view.legal_moves)


BOTS = [*[bold_bot] * 3, *map(koikoi.load_bot, ["random", "greedy", "search:8", "easy", "normal"])]


def random_variant(rng):
    """Random rules, at times with plugins; or else a bundled rule set and a mod."""
    if (luck := rng.random()) < 0.55:
        return koikoi.load_variant(random_rules.variant(rng))
    if luck < 0.85:
        document = random_rules.with_plugins(rng, [*PLUGINS, *["meddler", "paymaster"] * 2])
        return koikoi.load_variant(document, plugin_path=PLUGIN_PATH)
    while True:
        mods = [rng.choice(MODS), *rng.choice(SEATINGS)]
        try:
            return koikoi.load_variant(rng.choice(RULE_SETS), mods=mods, overrides={"rounds": 3})
        except koikoi.VariantError:  # not every mod fits every rule set
            continue


def check_cards(match):
    views = [match.view(seat) for seat in range(match.variant.players)]
    view = views[match.seat]
    piles = [view.hand, view.field, view.captured, view.unseen, [view.pending]]
    piles += [side.captured for side in view.others]
    assert Counter(card for pile in piles for card in pile if card) == Counter(match.variant.deck)
    held = [card for other in views if other is not view for card in other.hand]
    assert len(held) == len(set(held) & set(view.unseen))
    assert all(len(one.hand) == one.cards_left for one in views)


def check_payments(match):
    variant, rules = match.variant, match.variant.to_document()
    sides = 2 if variant.teams else variant.players
    totals = variant.starting_totals
    is_limited = variant.shortfall != "owed" or variant.payment_cap or variant.winnings_limit
    pays_hands = any(check.then == "pay" for check in variant.deal_checks.values())
    for result in match.results:
        check_limits(variant, totals, result.payments)
        totals = tuple(map(sum, zip(totals, result.payments, strict=True)))
        assert result.totals == totals
        for entries in (result.payments, result.wins, result.scores, result.captured):
            assert entries == entries[:sides] * (variant.players // sides)
        assert (result.winner in result.winners) if result.winners else result.winner is None
        if variant.teams:
            assert {(seat + 2) % 4 for seat in result.winners} == set(result.winners)
        paid = result.payments[:sides]
        check_ledger(result, sides)
        if rules["plugins"] or variant.card_values:
            continue
        assert not (result.void and any(paid))
        if variant.payment == "bank":
            assert is_limited or pays_hands or result.payments == result.scores
        else:
            assert max(paid) <= 0 if variant.payment == "deduct" else sum(paid) == 0
        several_collect = pays_hands or variant.unfinished_call in ("lose", "all-collect")
        if variant.who_scores == "winner" and not several_collect:
            assert sum(change > 0 for change in paid) <= 1
    if match.is_over or not rules["plugins"]:  # an effect may have paid in the open deal
        assert match.totals == totals


def check_limits(variant, totals, changes):
    """These hold whatever plugins pay."""
    for total, change in zip(totals, changes, strict=True):
        assert variant.shortfall == "owed" or total + change >= min(total, 0)
        assert not variant.payment_cap or -change <= variant.payment_cap


def check_ledger(result, sides):
    changes = dict.fromkeys([None, *range(sides)], 0)
    for entry in result.ledger:
        assert (entry.amount > 0, entry.payer != entry.receiver, bool(entry.text)) == (True,) * 3
        assert entry.reason != "saved"
        changes[entry.payer] -= entry.amount
        changes[entry.receiver] += entry.amount
    assert tuple(changes[side] for side in range(sides)) == result.payments[:sides]
    assert (result.won_by is None) == (result.winner is None)


def check_promise(match, counts):
    """What stopping is said to gain, on the button and in the log of a call, is what it gains."""
    seat, decision = match.seat, koikoi.describe(match, match.seat).decision
    stopped, called = copy.copy(match), copy.copy(match)
    assert called.apply("koikoi")[0].payments == decision.payments
    if not decision.payments:
        # Only these ask a question, or read a hand, after a stop.
        plugins = match.variant.to_document()["plugins"]
        assert "paymaster" in plugins or plugins["go-stop"]["pushes"]
        counts["stops with no promise"] += 1
        return
    stopped.apply("stop")
    totals = stopped.results[len(match.results)].totals
    gains = tuple(after - before for after, before in zip(totals, match.totals, strict=True))
    assert (decision.payments, decision.score.score) == (gains, gains[seat])
    assert not gains[seat] or decision.choices[0].detail.endswith(f" {abs(gains[seat])}")
    counts["promises"] += 1


def through_json(match):
    return json.loads(json.dumps(match.record().to_document()))


def check_resuming(match, bot):
    record = koikoi.load_record(through_json(match), plugin_path=PLUGIN_PATH)
    assert record.differences == ()
    resumed = koikoi.Match.resume(record)
    assert (resumed.results, resumed.winners) == (match.results, match.winners)
    assert resumed.view().events == match.view().events
    if not match.is_over:
        assert secrecy.contents(resumed.view()) == secrecy.contents(match.view())
        assert resumed.ask(bot) == match.ask(bot)
    return resumed


def check_with_naive_referee(match, decisions):
    document = through_json(match)
    naive = NaiveMatch(document)
    cuts = [(e.months, list(map(str, e.cards))) for e in match.events if e.kind == "cut"]
    check_first_dealer(document["variant"], cuts, document["deals"][0]["dealer"])
    assert naive.decisions == decisions
    for result, expected in zip(match.results, naive.results, strict=True):
        piles = [set(map(str, pile)) for pile in result.captured]
        found = (result.round, result.ending, result.void, result.winner, result.winners, piles)
        assert found == expected, f"{found}, and not {expected}"
    assert (match.is_over, match.winners) == (naive.is_over, naive.winners)


def check_match(variant, rng, counts):
    """Play one match under every check, and give its record. `counts` notes what came up."""
    match = koikoi.Match(variant, rng.getrandbits(32))
    bots = [rng.choice(BOTS) for _ in range(variant.players)]
    pauses, decisions, resumed = rng.sample(range(40), PAUSES), [], None
    while not match.is_over and len(decisions) < MOST_MOVES:
        check_cards(match)
        if len(decisions) in pauses:
            resumed = check_resuming(match, bots[match.seat])
            for seat in (match.seat, rng.randrange(variant.players)):
                counts["other worlds"] += secrecy.check_other_world(match, seat, rng)
                secrecy.check_imagined_world(match, seat, rng)
        if koikoi.Move("stop") in match.legal_moves:
            check_promise(match, counts)
        decisions.append((match.seat, set(map(str, match.legal_moves))))
        move = match.ask(bots[match.seat])
        events = match.apply(move)
        assert resumed is None or resumed.apply(move) == events
    check_payments(match)
    check_resuming(match, bots[match.seat])
    if not (variant.to_document()["plugins"] or variant.card_values):
        check_with_naive_referee(match, decisions)
        counts["refereed deals"] += len(match.results)
    counts.update(event.kind for event in match.events)
    counts.update(event.rule for event in match.events if event.rule)
    return through_json(match)


def check_seed(seed, counts):
    """What to fingerprint: a match, and a small study, which has loops of its own."""
    rng = random.Random(seed)
    variant = random_variant(rng)
    try:
        record = check_match(variant, rng, counts)
        if "totals" not in record:
            return record
        players = [rng.choice(["random", "greedy"]) for _ in range(variant.players)]
        study = koikoi.simulate(variant, matches=len(players), players=players, seed=seed, jobs=1)
    except koikoi.RuleError as error:
        # Rules under which no round counts, or no match ends, are rightly given up on.
        if not any(words in str(error) for words in ("in a row", "run past")):
            raise
        counts["given up"] += 1
        return str(error)
    return record, study.results[0].figures, study.results[0].scores


def run(seeds):
    """The fingerprint, and how often each thing came up."""
    digest, counts = hashlib.sha256(), Counter()
    for seed in seeds:
        try:
            digest.update(repr(check_seed(seed, counts)).encode())
        except Exception as error:
            error.add_note(f"To see it again: python -m support.harness 1 {seed}")
            raise
    return digest.hexdigest(), counts


def main(matches, first=0):
    fingerprint, counts = run(range(first, first + matches))
    print(
        kernel_mode(), *(f"{name} {n:,}" for name, n in counts.items()), sep="; ", file=sys.stderr
    )
    print(fingerprint)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
