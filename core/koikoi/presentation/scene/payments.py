"""Who paid whom, how much and why, as the ledger has it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from koikoi.presentation.scene.names import SEMICOLON, remarked
from koikoi.presentation.scene.parts import ScoreLine
from koikoi.rules.ledger import LedgerEntry, modifier_step, reason_in_words
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, joined, msg


def payments_in_words(
    variant: Variant, sides: Sequence[str], ledger: Iterable[LedgerEntry], is_supposed: bool = False
) -> list[str]:
    """A sentence for each two parties that have paid one another. `sides` are their names.

    What was paid during play has changed hands already, so it is told apart from the rest.
    Payments that `is_supposed` marks would be made, and have not been.
    """
    groups: dict[object, list[LedgerEntry]] = {}
    for entry in merged(ledger):
        pair = frozenset((entry.payer, entry.receiver))
        groups.setdefault((pair, entry.in_play), []).append(entry)
    return [_between_two(variant, sides, entries, is_supposed) for entries in groups.values()]


def merged(ledger: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """The entries, with those that differ only in their amounts added together."""
    amounts: Counter[LedgerEntry] = Counter()
    for entry in ledger:
        amounts[replace(entry, amount=0)] += entry.amount
    return [replace(entry, amount=amount) for entry, amount in amounts.items()]


def cancellation_in_words(rule: str) -> list[str]:
    """A sentence for `Result.cancelled_by`, if it names a plugin."""
    return (
        [msg("The rule {rule} replaces the usual payments.", rule=rule_name(rule))] if rule else []
    )


def _between_two(
    variant: Variant, sides: Sequence[str], entries: Sequence[LedgerEntry], is_supposed: bool
) -> str:
    payer, receiver = entries[0].payer, entries[0].receiver
    net = gain_of(receiver, entries)
    if net < 0:
        payer, receiver, net = receiver, payer, -net
    who, to = (None if side is None else sides[side] for side in (payer, receiver))
    points = msg(
        "{n}", context="points paid", n=net or msg("nothing", context="a number of points")
    )
    payment = (_would_pay if is_supposed else paid_in_words)(who, to, points)
    if entries[0].in_play:
        # Translators: Here and below, the payment is a whole clause: "Aki paid 5 to Ben".
        payment = msg("{payment} during play", payment=payment)
    book = rulebook(variant)
    if len(entries) == 1:
        reason = reason_in_words(book, entries[0], sides, receiver)
        return msg("{Payment} {reason}.", payment=payment, reason=reason)
    parts = [
        _part(entry.amount, reason_in_words(book, entry, sides, receiver), entry.payer == payer)
        for entry in sorted(entries, key=lambda e: (e.payer != payer, e.on_behalf_of is not None))
    ]
    return msg("{Payment}: {parts}.", payment=payment, parts=joined(parts, SEMICOLON))


def paid_in_words(who: str | None, to: str | None, points: str) -> str:
    if who is None:
        return msg("the bank paid {points} to {to}", to=to, points=points)
    if to is None:
        return msg("{who} paid {points} to the bank", who=who, points=points)
    return msg("{who} paid {points} to {to}", who=who, to=to, points=points)


def _would_pay(who: str | None, to: str | None, points: str) -> str:
    if who is None:
        return msg("the bank would pay {points} to {to}", to=to, points=points)
    if to is None:
        return msg("{who} would pay {points} to the bank", who=who, points=points)
    return msg("{who} would pay {points} to {to}", who=who, to=to, points=points)


def _part(amount: int, reason: str, adds: bool) -> str:
    if adds:
        return msg("{n} {reason}", context="part of a payment", n=amount, reason=reason)
    return msg("less {n} {reason}", context="part of a payment", n=amount, reason=reason)


def payment_line(
    variant: Variant, sides: Sequence[str], entry: LedgerEntry, side: int, base: int | None = None
) -> ScoreLine:
    """An entry as the side that pays or receives it sees it.

    `base` is its amount before any factors, if that is known and stands on no other line.
    """
    book = rulebook(variant)
    if base is None or not entry.modifiers:
        why = reason_in_words(book, entry, sides, entry.receiver)
    else:
        steps = (modifier_step(title_of(variant.modifiers[m]), n, True) for m, n in entry.modifiers)
        working = msg("{reason}, with {modifiers}", reason=str(base), modifiers=all_of(steps))
        plain = reason_in_words(book, replace(entry, modifiers=()), sides, entry.receiver)
        why = remarked(plain, working)
    if entry.payer is None:
        label = msg("From the bank {reason}", reason=why)
    elif entry.receiver is None:
        label = msg("To the bank {reason}", reason=why)
    elif entry.receiver == side:
        label = msg("From {who} {reason}", who=sides[entry.payer], reason=why)
    else:
        label = msg("To {who} {reason}", who=sides[entry.receiver], reason=why)
    return ScoreLine(label, "", f"{'+' if entry.receiver == side else '-'}{entry.amount}")


def gain_of(party: int | None, ledger: Iterable[LedgerEntry]) -> int:
    """What a side, or with None the bank, is paid, less what it pays."""
    return sum(one.amount * ((one.receiver == party) - (one.payer == party)) for one in ledger)
