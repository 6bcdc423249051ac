"""A deal's ledger as the library gives it: who paid whom, how much, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, assert_never, get_args

from koikoi.kernel import codes
from koikoi.kernel.ledger import Entry
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rulebook import Rulebook
from koikoi.util.messages import all_of, msg

Reason = Literal[
    "yaku",
    "card-points",
    "par",
    "deal-check",
    "dealer",
    "passed-up",
    "plugin",
    "saved",
    "handicap",
    "forgiven",
]
# In the order of the kernel's FOR_ codes, of which the last is for a plugin too
_REASONS: tuple[Reason, ...] = (*get_args(Reason), "plugin")
_SEAT_NAMES = tuple(
    msg("seat {n}", context="a player, by number", n=seat) for seat in range(codes.MAX_SEATS)
)


@dataclass(frozen=True)
class LedgerEntry:
    """One payment. `payer` and `receiver` are seats, or None for the bank.

    A team goes by its lowest seat. `text` says why, such as "for the yaku, with Gwang-bak x2", and
    the other fields say the same as data. `scorer` is the seat whose score is paid for, and
    `on_behalf_of` the seat whose share this is, if another pays it. `modifiers` has the id and
    amount of each modifier that changed it and is on no scoresheet: one that is `per_payer`, or
    one of `everything` where the payment is not for yaku. `rule` is a deal check's id or a
    plugin's name, and `why` is the plugin's own reason, or a handicap's steps. One that is
    `in_play` was paid before the round was scored.
    """

    payer: int | None
    receiver: int | None
    amount: int
    text: str
    reason: Reason
    scorer: int | None = None
    on_behalf_of: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    rule: str = ""
    why: str = ""
    in_play: bool = False


def public_entry(book: Rulebook, raw: Entry) -> LedgerEntry:
    """One of the kernel's entries as the library gives it."""
    payer, receiver, amount, purpose, scorer, debtor, (subject, steps) = raw
    sides = [None if side == codes.NOBODY else side for side in (payer, receiver, scorer, debtor)]
    details: dict[str, Any] = {"scorer": sides[2], "on_behalf_of": sides[3]}
    details["modifiers"] = tuple(sorted((book.modifier_ids[row], n) for row, n in steps))
    if purpose == codes.FOR_DEAL_CHECK:
        details["rule"] = book.check_ids[subject]
    elif purpose == codes.FOR_HANDICAP:
        details["why"] = handicap_steps(*subject)
    elif purpose == codes.FOR_FORGIVEN:
        details["in_play"] = subject
    elif _REASONS[purpose] == "plugin":
        details |= {"rule": subject[0], "why": subject[1], "in_play": purpose != codes.FOR_PLUGIN}
    entry = LedgerEntry(sides[0], sides[1], amount, "", _REASONS[purpose], **details)
    vars(entry)["text"] = reason_in_words(book, entry, _SEAT_NAMES, entry.receiver)
    return entry


def reason_in_words(
    book: Rulebook, entry: LedgerEntry, names: Sequence[str], receiver: int | None
) -> str:
    """An entry's `text`, with a name for each side. It reads on from an amount: "8 for par".

    `receiver` is whoever the sentence says is paid, and whose yaku therefore need no name.
    """
    why = _purpose(book, entry, names, receiver)
    if entry.modifiers:
        steps = all_of(_modifier_step(book, *step) for step in entry.modifiers)
        why = msg("{reason}, with {modifiers}", reason=why, modifiers=steps)
        if entry.amount == book.config.score_cap:
            why = msg("{reason}, up to the cap", reason=why)
    if entry.on_behalf_of is not None and entry.payer is not None:
        parts = {"reason": why, "debtor": names[entry.on_behalf_of], "caller": names[entry.payer]}
        if book.config.liable_caller == codes.LIABLE_FIRST:
            return msg("{reason}, in place of {debtor}, since {caller} called first", **parts)
        if book.config.liable_caller == codes.LIABLE_ONLY:
            return msg("{reason}, in place of {debtor}, since {caller} called", **parts)
        return msg("{reason}, in place of {debtor}, since {caller} called last", **parts)
    return why


def _purpose(book: Rulebook, entry: LedgerEntry, names: Sequence[str], receiver: int | None) -> str:
    match entry.reason:
        case "yaku" if entry.scorer is not None and entry.scorer != receiver:
            # Translators: Each "for ..." is the {reason} of a payment. A noun phrase will do.
            return msg("for the yaku that {who} made", who=names[entry.scorer])
        case "yaku":
            return msg("for the yaku")
        case "card-points":
            return msg("for card points")
        case "par":
            return msg("for par")
        case "deal-check":
            return msg("for {check}", check=book.check_titles[book.check_ids.index(entry.rule)])
        case "dealer":
            return msg("for the dealer's privilege")
        case "passed-up":
            return msg("for a failed call on a score of {n}", n=entry.amount)
        case "plugin":
            return plugin_reason(entry.rule, entry.why)
        case "saved":
            return msg("as it was saved", context="the reason of a payment")
        case "handicap":
            return msg("for the handicap ({steps})", steps=entry.why)
        case "forgiven":
            return forgiven_reason(book)
    assert_never(entry.reason)


def forgiven_reason(book: Rulebook) -> str:
    """Why a loser is paid something back."""
    if book.config.winnings_limit or book.config.payment_cap:
        return msg("as a forgiven debt, since it is over the limit")
    return msg("as a forgiven debt, since nobody pays more than they have")


def handicap_steps(add: int, factor: int) -> str:
    """What a handicap does to a win, such as "+1, then x2"."""
    if add and factor != 1:
        return msg("{add}, then {times}", add=f"{add:+}", times=times(factor))
    return f"{add:+}" if add else times(factor)


def plugin_reason(rule: str, why: str) -> str:
    if why:
        return msg("for {why} ({rule})", why=why, rule=rule_name(rule))
    return msg("by the rule {rule}", rule=rule_name(rule))


def _modifier_step(book: Rulebook, modifier: str, amount: int) -> str:
    row = book.modifier_ids.index(modifier)
    return modifier_step(book.modifier_titles[row], amount, book.config.modifiers[row].multiplies)


def modifier_step(title: str, amount: int, multiplies: bool) -> str:
    """A modifier and what it does, such as "Gwang-bak x2"."""
    step = times(amount) if multiplies else f"{amount:+}"
    return msg("{modifier} {step}", modifier=title, step=step)


def times(factor: int) -> str:
    return msg("x{n}", context="multiplied by", n=factor)
