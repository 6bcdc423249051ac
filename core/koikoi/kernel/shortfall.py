"""Lets a loser off what is beyond their total, or beyond a limit on what changes hands."""

from koikoi.kernel import codes, ledger
from koikoi.kernel.config import Config
from koikoi.kernel.state import State

Refund = tuple[int, int, int]  # who goes unpaid, who is let off, and the amount


def refunds(
    config: Config,
    held: list[int],
    changes: list[int],
    order: list[int],
    is_whole_round: bool = True,
) -> list[Refund]:
    """What is forgiven of some changes to totals, for any number of people.

    `held` and `changes` go by person, and `order` lists the people from the dealer. Each loser in
    turn pays the gainers in that order, so the last go short. The bank comes after everyone.
    `winnings_limit` and `payment_cap` are limits on a whole round, and not on a part of one.
    """
    owed = {who: -changes[who] for who in order if changes[who] < 0}
    due = {who: changes[who] for who in order if changes[who] > 0}
    if from_bank := sum(changes):
        (owed if from_bank > 0 else due)[codes.BANK] = abs(from_bank)
    for payer in owed:
        means = (
            owed[payer]
            if payer == codes.BANK
            else _means(config, held[payer], owed[payer], is_whole_round)
        )
        for receiver in due:
            amount = min(means, due[receiver])
            if config.winnings_limit and is_whole_round and codes.BANK not in (payer, receiver):
                amount = min(amount, config.winnings_limit * max(held[receiver], 0))
            means -= amount
            owed[payer] -= amount
            due[receiver] -= amount
    found = []
    for payer in owed:
        for receiver in due:
            if amount := min(owed[payer], due[receiver]):
                found.append((receiver, payer, amount))
                owed[payer] -= amount
                due[receiver] -= amount
    return found


def _means(config: Config, held: int, owed: int, is_whole_round: bool) -> int:
    """The most that a loser pays."""
    most = owed if config.shortfall == codes.SHORTFALL_OWED else min(owed, max(held, 0))
    return min(most, config.payment_cap) if config.payment_cap and is_whole_round else most


def forgive_round(state: State) -> None:
    """Apply the limits to a round that has been paid. Doing so again changes nothing."""
    if state.config.shortfall == codes.SHORTFALL_AT_ONCE:
        _forgive_settlement(state, False)
    _forgive_settlement(state, True)


def _forgive_settlement(state: State, is_whole_round: bool) -> None:
    changes = []
    for side in range(state.config.sides):
        changes.append(state.payments[side] + (state.paid[side] if is_whole_round else 0))
    for unpaid, let_off, amount in _refunds_after(state, changes, is_whole_round):
        reason, in_play = codes.FOR_FORGIVEN, False
        ledger.post(
            state, unpaid, let_off, amount, reason, codes.NOBODY, codes.NOBODY, (in_play, ())
        )
        if unpaid != codes.BANK:
            state.totals[unpaid] -= amount
        if let_off != codes.BANK:
            state.totals[let_off] += amount


def forgive_payment(state: State, payment: ledger.Entry) -> None:
    """Let its payer off what they did not have, of a payment that has just been made in play."""
    payer, receiver, paid = payment[0], payment[1], payment[2]
    changes = []
    for side in range(state.config.sides):
        changes.append(paid * ((side == receiver) - (side == payer)))
    for unpaid, let_off, amount in _refunds_after(state, changes, False):
        ledger.pay_at_once(state, ledger.entry(unpaid, let_off, amount, codes.FOR_FORGIVEN, True))


def _refunds_after(state: State, changes: list[int], is_whole_round: bool) -> list[Refund]:
    config = state.config
    held, order = [], []
    for side in range(config.sides):
        held.append(state.totals[side] - changes[side])
        order.append((config.side_of[state.dealer] + side) % config.sides)
    return refunds(config, held, changes, order, is_whole_round)
