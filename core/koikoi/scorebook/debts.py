"""What each pair owes for one round, once what was forgiven has been taken off."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from koikoi.scorebook.extras import Payment

Party = int | None
Pair = tuple[Party, Party]


def netted(payments: Sequence[Payment]) -> list[Payment]:
    """One payment for each pair, with the same effect on every total."""
    owed: Counter[Pair] = Counter()
    for payment in payments:
        if not payment.is_refund:
            _add(owed, (payment.payer, payment.receiver), payment.amount)
    for refund in payments:
        if refund.is_refund:
            _let_off(owed, refund.receiver, refund.payer, refund.amount)
    return [Payment(*pair, amount) for pair, amount in (+owed).items()]


def _add(owed: Counter[Pair], pair: Pair, amount: int) -> None:
    owed[pair] += amount
    owed[pair[1], pair[0]] -= amount


def _let_off(owed: Counter[Pair], debtor: Party, unpaid: Party, amount: int) -> None:
    """The rules forgive a net loss, so the debtor may owe less than this to whoever goes unpaid.

    It comes off a chain of debts from the one to the other. Failing that, it comes off a debt of
    the one and a claim of the other, whose other two parties then settle that much directly.
    """
    while amount:
        debts = list(+owed)
        if not (lowered := _chain(debts, debtor, unpaid)):
            own = [pair for pair in debts if pair[0] == debtor]
            claims = [pair for pair in debts if pair[1] == unpaid]
            if not (own and claims):  # a payment the other way has outweighed the debt
                _add(owed, (unpaid, debtor), amount)
                return
            lowered = [own[0], claims[0]]
        part = min(amount, *(owed[pair] for pair in lowered))
        for pair in lowered:
            _add(owed, pair, -part)
        for (_, receiver), (payer, _) in pairwise(lowered):
            _add(owed, (payer, receiver), part)  # nothing, where they are the same person
        amount -= part


def _chain(debts: Sequence[Pair], start: Party, end: Party) -> list[Pair]:
    """The shortest run of debts that leads from one party to another. Empty if there is none."""
    chains: dict[Party, list[Pair]] = {start: []}
    reached = [start]
    for party in reached:
        for payer, receiver in debts:
            if payer == party and receiver not in chains:
                chains[receiver] = [*chains[party], (payer, receiver)]
                reached.append(receiver)
    return chains.get(end, [])
