"""What each pair owes for one round, once what was forgiven has been taken off."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby, product

from koikoi.scorebook.extras import Payment

Party = int | None
Pair = tuple[Party, Party]


def netted(payments: Sequence[Payment]) -> list[Payment]:
    """One payment for each pair, with the same effect on every total."""
    owed: Counter[Pair] = Counter()
    for are_refunds, run in groupby(payments, lambda one: one.is_refund):
        due = set(+owed)
        for payment in run:
            if are_refunds:
                _let_off(owed, due, payment)
            else:
                _add(owed, (payment.payer, payment.receiver), payment.amount)
    return [Payment(*pair, amount) for pair, amount in (+owed).items()]


def _add(owed: Counter[Pair], pair: Pair, amount: int) -> None:
    owed[pair] += amount
    owed[pair[1], pair[0]] -= amount


def _let_off(owed: Counter[Pair], due: Container[Pair], refund: Payment) -> None:
    """The rules forgive a net loss, so the debtor may owe less than this to whoever goes unpaid.

    It comes off a chain of debts from the one to the other. Failing that, it comes off a debt of
    the one and a claim of the other, whose other two parties then settle that much directly.
    Where that would reverse a debt that was `due`, the debtor or the unpaid takes a party's place.
    """
    unpaid, debtor, amount, *_ = refund
    while amount:
        debts = list(+owed)
        payer = receiver = debtor
        if not (lowered := _chain(debts, debtor, unpaid)):
            payers = [a for a, b in debts if b == unpaid] + [unpaid]
            receivers = [b for a, b in debts if a == debtor] + [debtor]
            payer, receiver = min(product(payers, receivers), key=lambda two: two[::-1] in due)
            lowered = [(a, b) for a, b in ((debtor, receiver), (payer, unpaid)) if a != b]
        part = min([amount, *(owed[pair] for pair in lowered)])
        for pair in lowered:
            _add(owed, pair, -part)
        _add(owed, (payer, receiver), part)  # nothing, after a chain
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
