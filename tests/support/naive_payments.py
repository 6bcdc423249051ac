"""Who pays whom in a round, and what is forgiven, sharing no code with the kernel."""

from collections import Counter
from math import inf

BANK = "bank"


def debts(rules, sides, scores, won=(), liable=None):
    """(payer, receiver, amount) for each share of some scores. `liable` covers the winners'."""
    payment = rules["payment"]
    for side, score in scores:
        payers = [BANK] if payment == "bank" else [other for other in sides if other != side]
        if payment == "caller-pays" and side in won and liable is not None:
            payers = [payer if payer in won else liable for payer in payers]
        for payer in payers:
            yield payer, BANK if payment == "deduct" else side, score


def netted(debts):
    changes = Counter()
    for payer, receiver, amount in debts:
        changes[payer] -= amount
        changes[receiver] += amount
    return changes


def settled(rules, debts, totals, order):
    """Each side's change, within what it may lose and win. `order` starts at the dealer's side.

    With no plugin the settlement is all that falls due, so both ways to forgive are alike.
    """
    due, paid = netted(debts), Counter()
    for loser in [one for one in (*order, BANK) if due[one] < 0]:
        purse = min(-due[loser], most_lost(rules, totals, loser))
        for gainer in [one for one in (*order, BANK) if due[one] > 0]:
            amount = min(purse, due[gainer] - paid[gainer], most_won(rules, totals, gainer, loser))
            paid[loser] -= amount
            paid[gainer] += amount
            purse -= amount
    return [paid[side] for side in sorted(order)]


def most_lost(rules, totals, loser):
    if loser == BANK:
        return inf
    held = inf if rules["shortfall"] == "owed" else max(totals[loser], 0)
    return min(held, rules["payment_cap"] or inf)


def most_won(rules, totals, gainer, loser):
    if BANK in (gainer, loser) or not rules["winnings_limit"]:
        return inf
    return rules["winnings_limit"] * max(totals[gainer], 0)
