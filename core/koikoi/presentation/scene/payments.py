"""Who paid whom, how much and why, as the ledger has it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from koikoi.presentation.scene.parts import ScoreLine
from koikoi.rules.ledger import LedgerEntry, reason_in_words
from koikoi.rules.variant import Variant, rulebook


def payments_in_words(
    variant: Variant, sides: Sequence[str], ledger: Iterable[LedgerEntry], verb: str = "paid"
) -> list[str]:
    """A sentence for each two parties that have paid one another. `sides` are their names.

    What was paid during play has changed hands already, so it is told apart from the rest.
    """
    groups: dict[object, list[LedgerEntry]] = {}
    for entry in merged(ledger):
        pair = frozenset((entry.payer, entry.receiver))
        groups.setdefault((pair, entry.in_play), []).append(entry)
    return [_between_two(variant, sides, entries, verb) for entries in groups.values()]


def merged(ledger: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """The entries, with those that differ only in their amounts added together."""
    amounts: Counter[LedgerEntry] = Counter()
    for entry in ledger:
        amounts[replace(entry, amount=0)] += entry.amount
    return [replace(entry, amount=amount) for entry, amount in amounts.items()]


def cancellation_in_words(rule: str) -> list[str]:
    """A sentence for `Result.cancelled_by`, if it names a plugin."""
    return [f"The rule {rule} replaces the usual payments."] if rule else []


def _between_two(
    variant: Variant, sides: Sequence[str], entries: Sequence[LedgerEntry], verb: str
) -> str:
    payer, receiver = entries[0].payer, entries[0].receiver
    net = gain_of(receiver, entries)
    if net < 0:
        payer, receiver, net = receiver, payer, -net
    who = "The bank" if payer is None else sides[payer]
    lead = f"{who} {verb} {net or 'nothing'} to {_party(sides, receiver)}"
    lead += " during play" if entries[0].in_play else ""
    book = rulebook(variant)
    if len(entries) == 1:
        return f"{lead} {reason_in_words(book, entries[0], sides, receiver)}."
    parts = [
        f"{'' if entry.payer == payer else 'less '}{entry.amount} "
        + reason_in_words(book, entry, sides, receiver)
        for entry in sorted(entries, key=lambda e: (e.payer != payer, e.on_behalf_of is not None))
    ]
    return f"{lead}: {'; '.join(parts)}."


def payment_line(
    variant: Variant, sides: Sequence[str], entry: LedgerEntry, side: int
) -> ScoreLine:
    """An entry as the side that pays or receives it sees it."""
    why = reason_in_words(rulebook(variant), entry, sides, entry.receiver)
    if entry.receiver == side:
        return ScoreLine(f"From {_party(sides, entry.payer)} {why}", "", f"+{entry.amount}")
    return ScoreLine(f"To {_party(sides, entry.receiver)} {why}", "", f"-{entry.amount}")


def gain_of(party: int | None, ledger: Iterable[LedgerEntry]) -> int:
    """What a side, or with None the bank, is paid, less what it pays."""
    return sum(one.amount * ((one.receiver == party) - (one.payer == party)) for one in ledger)


def _party(sides: Sequence[str], side: int | None) -> str:
    return "the bank" if side is None else sides[side]
