"""Every payment of a deal goes through here, so that the ledger always adds up to them.

A payer or receiver is a side, or BANK. Entries are plain tuples, which
`koikoi.rules.ledger` turns into the public ones. They are kept only if somebody can read them.
"""

from typing import Any

from koikoi.kernel import codes
from koikoi.kernel.state import State

Entry = tuple[
    int,  # the payer
    int,  # the receiver
    int,  # the amount, above 0
    int,  # the reason, as a FOR_ code
    int,  # the side whose score is paid for, or NOBODY
    int,  # the debtor: the side whose share it is, if another pays it, or NOBODY
    Any,  # the details: see below
]
# The details are a pair. First comes the subject, which by the reason is a deal check's row,
# (plugin, why), a handicap's (add, times), whether it was forgiven in play, or None. Then come the
# row and amount of each modifier that changed this payment and is on no scoresheet.


def post(
    state: State,
    payer: int,
    receiver: int,
    amount: int,
    reason: int,
    scorer: int,
    debtor: int,
    detail: object,
) -> None:
    """Add a payment to the round's settlement. A negative one goes the other way.

    The totals move only once all is posted, since the formulas that price a score may read them.
    """
    if payer != codes.BANK:
        state.payments[payer] -= amount
    if receiver != codes.BANK:
        state.payments[receiver] += amount
    if state.keeps_ledger and amount and payer != receiver:
        if amount < 0:
            payer, receiver, amount = receiver, payer, -amount
        state.ledger = (*state.ledger, (payer, receiver, amount, reason, scorer, debtor, detail))


def pay_at_once(state: State, payment: Entry) -> None:
    """Move the totals now. That is apart from the settlement, and stands however the deal ends."""
    payer, receiver, amount = payment[0], payment[1], payment[2]
    if payer != codes.BANK:
        state.totals[payer] -= amount
        state.paid[payer] -= amount
    if receiver != codes.BANK:
        state.totals[receiver] += amount
        state.paid[receiver] += amount
    if state.keeps_ledger and amount and payer != receiver:
        state.ledger = (*state.ledger, payment)


def entry(payer: int, receiver: int, amount: int, reason: int, subject: object) -> Entry:
    """An entry that is for nobody's score, and that no modifier has changed."""
    return payer, receiver, amount, reason, codes.NOBODY, codes.NOBODY, (subject, ())


def resettle(state: State, start: int, entries: list[Entry]) -> None:
    """Undo a settlement, whose entries are those from `start` on, and pay these in its place."""
    state.ledger = state.ledger[:start]
    for side in range(state.config.sides):
        state.totals[side] -= state.payments[side]
        state.payments[side] = 0
    for payer, receiver, amount, reason, scorer, debtor, detail in entries:
        post(state, payer, receiver, amount, reason, scorer, debtor, detail)
    for side in range(state.config.sides):
        state.totals[side] += state.payments[side]


def itemise(state: State, changes: list[int], reason: int, subject: object) -> list[Entry]:
    """Entries that change each side's total by so much, where nobody has said who pays whom.

    The losers pay the gainers if the changes cancel out, or if that is how this game is paid.
    Whatever is left goes through the bank.
    """
    left, entries = list(changes), []
    if not sum(left) or state.config.payment in (codes.PAY_TRANSFER, codes.PAY_CALLER):
        for payer in range(len(left)):
            for receiver in range(len(left)):
                amount = min(-left[payer], left[receiver])
                if amount > 0:
                    entries.append(entry(payer, receiver, amount, reason, subject))
                    left[payer] += amount
                    left[receiver] -= amount
    for side, change in enumerate(left):
        if change > 0:
            entries.append(entry(codes.BANK, side, change, reason, subject))
        elif change < 0:
            entries.append(entry(side, codes.BANK, -change, reason, subject))
    return entries
