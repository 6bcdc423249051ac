"""Who paid whom, how much and why, as the ledger has it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from koikoi.presentation.scene.names import SEMICOLON, remarked
from koikoi.presentation.scene.parts import ScoreLine
from koikoi.rules.ledger import LedgerEntry, modifier_step, reason_in_words
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import all_of, joined, msg

# An entry's amount before the factors of its `modifiers`, if that is known and told nowhere else
BaseOf = Callable[[LedgerEntry], int | None]


def payments_in_words(
    variant: Variant,
    sides: Sequence[str],
    ledger: Iterable[LedgerEntry],
    is_supposed: bool = False,
    base_of: BaseOf = lambda entry: None,
) -> list[str]:
    """A sentence for each two parties that have paid one another. `sides` are their names.

    What was paid during play has changed hands already, so it is told apart from the rest. So is
    a declared hand, and what a plugin has had several sides pay alike. Payments that
    `is_supposed` marks would be made, and have not been.
    """
    entries = merged(ledger)
    alike = Counter(replace(entry, payer=None) for entry in entries if entry.payer is not None)
    groups: dict[object, list[LedgerEntry]] = {}
    for entry in entries:
        key: object = frozenset((entry.payer, entry.receiver)), entry.in_play
        if entry.receiver is not None and not (is_supposed or entry.in_play):
            whoever = replace(entry, payer=None)
            if is_declared(variant, entry) or (entry.reason == "plugin" and alike[whoever] > 1):
                key = whoever
        groups.setdefault(key, []).append(entry)

    def reason_of(entry: LedgerEntry, receiver: int | None) -> str:
        return _reason(variant, sides, entry, receiver, base_of(entry))

    return [
        _paid_by_each(sides, group, reason_of(group[0], group[0].receiver))
        if isinstance(key, LedgerEntry) and len(group) > 1
        else _between_two(sides, group, reason_of, is_supposed)
        for key, group in groups.items()
    ]


def is_declared(variant: Variant, entry: LedgerEntry) -> bool:
    """Whether it pays for a deal check that was shown, and played on."""
    return entry.reason == "deal-check" and variant.deal_checks[entry.rule].then == "pay"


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


def _reason(
    variant: Variant, sides: Sequence[str], entry: LedgerEntry, to: int | None, base: int | None
) -> str:
    book = rulebook(variant)
    if base is None or not entry.modifiers:
        return reason_in_words(book, entry, sides, to)
    steps = (modifier_step(title_of(variant.modifiers[m]), n, True) for m, n in entry.modifiers)
    working = msg("{reason}, with {modifiers}", reason=str(base), modifiers=all_of(steps))
    return remarked(reason_in_words(book, replace(entry, modifiers=()), sides, to), working)


def _paid_by_each(sides: Sequence[str], entries: Sequence[LedgerEntry], reason: str) -> str:
    first = entries[0]
    assert first.receiver is not None
    who = all_of(sides[entry.payer] for entry in entries if entry.payer is not None)
    points = msg("{n}", context="points paid", n=first.amount)
    payment = msg(
        "{who} each paid {points} to {to}", who=who, points=points, to=sides[first.receiver]
    )
    return msg("{Payment} {reason}.", payment=payment, reason=reason)


def _between_two(
    sides: Sequence[str],
    entries: Sequence[LedgerEntry],
    reason_of: Callable[[LedgerEntry, int | None], str],
    is_supposed: bool,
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
    if len(entries) == 1:
        reason = reason_of(entries[0], receiver)
        return msg("{Payment} {reason}.", payment=payment, reason=reason)
    parts = [
        _part(entry.amount, reason_of(entry, receiver), entry.payer == payer)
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
    why = _reason(variant, sides, entry, entry.receiver, base)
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
