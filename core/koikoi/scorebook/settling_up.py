"""Who pays whom at the end of an evening, for one match or for several together."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from koikoi.scorebook.debts import netted
from koikoi.scorebook.extras import Payment, changes_by
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.money import Price, sign_of
from koikoi.scorebook.tally import Tally
from koikoi.util.messages import all_of, msg, paragraph
from koikoi.util.text import fold

Key = TypeVar("Key")
Amount = TypeVar("Amount", int, Decimal)
_FEWEST = msg("Whoever owes the most pays whoever is owed the most, until all are square.")
_OWN_NET = msg("Each pair settles what passed between them.")
_DIFFERENCE = msg("The results do not add up to 0, so each pair settles its difference.")


@dataclass(frozen=True)
class Gain:
    name: str
    amount: str


@dataclass(frozen=True)
class Debt:
    """`text` says the rest as a sentence."""

    payer: str
    receiver: str
    amount: str
    text: str


@dataclass(frozen=True)
class SettleUp:
    """Amounts are in money, or in points where there is no price. `note` says how it was done."""

    title: str
    results: tuple[Gain, ...]
    payments: tuple[Debt, ...]
    note: str


class _Owings(NamedTuple):
    """One match, in points and by side. `how` is the way in which its `debts` were found."""

    names: Sequence[str]
    results: Sequence[int]
    debts: Sequence[tuple[int, int, int]]
    how: str


class _Deal(NamedTuple):
    """The payments between sides, and with the bank. The `absent` were not dealt a hand."""

    direct: Sequence[tuple[int, int, int]]
    banked: Sequence[Payment]
    absent: Container[int | None]


def settle_ups(matches: Sequence[Tally | Locked], place: int) -> list[SettleUp]:
    """For the match at an index, for its day's, and for all, where those are in one unit."""
    match = matches[place]
    of_day = [other for other in matches if other.date == match.date]
    scopes = [(msg("This match"), [match])]
    if match.date and len(of_day) > 1:
        title = msg("The {n} matches of {date}", n=len(of_day), date=match.date)
        scopes.append((title, of_day))
    if len(matches) > len(scopes[-1][1]):
        scopes.append((msg("All {n} matches", n=len(matches)), list(matches)))
    return [_settle_up(title, some) for title, some in scopes if share_a_unit(some)]


def share_a_unit(matches: Iterable[Tally | Locked]) -> bool:
    """Whether all have a price in the same unit, or none has a price."""
    prices = [match.terms.price for match in matches]
    return len({price and fold(price.unit) for price in prices}) <= 1


def _settle_up(title: str, matches: Sequence[Tally | Locked]) -> SettleUp:
    names: dict[str, str] = {}
    results: defaultdict[str, Decimal] = defaultdict(Decimal)
    owed: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    ways: dict[str, None] = {}
    for match in matches:
        owings, price = _owings(match), match.terms.price
        worth, keys = (
            price.amount if price else Decimal(1),
            [fold(str(name)) for name in owings.names],
        )
        names |= zip(keys, owings.names, strict=True)
        for key, points in zip(keys, owings.results, strict=True):
            results[key] += points * worth
        for payer, receiver, points in owings.debts:
            owed[keys[payer], keys[receiver]] += points * worth
            owed[keys[receiver], keys[payer]] -= points * worth
        if owings.debts:
            ways[owings.how] = None
    debts = [(*pair, amount) for pair, amount in owed.items() if amount > 0]
    if list(ways) == [_FEWEST]:
        debts = list(fewest_payments(results))
    price = matches[-1].terms.price
    gains = (Gain(names[key], sign_of(n) + _written(price, n)) for key, n in results.items())
    payments = tuple(_debt(names[a], names[b], _written(price, n)) for a, b, n in debts)
    note = paragraph(*ways) if debts else msg("Nobody owes anything.")
    return SettleUp(title, tuple(gains), payments, note)


def _written(price: Price | None, amount: Decimal) -> str:
    return price.written(amount) if price else str(abs(amount))


def _debt(payer: str, receiver: str, amount: str) -> Debt:
    text = msg("{Who} pays {amount} to {to}.", who=payer, amount=amount, to=receiver)
    return Debt(payer, receiver, amount, text)


def _owings(match: Tally | Locked) -> _Owings:
    if isinstance(match, Locked):
        names: list[str] = [all_of(match.players[n :: match.sides]) for n in range(match.sides)]
        paid = [_saved_payments(deal, match.sides) for deal in match.counted]
        absent = [(*deal.get("away", ()), deal.get("blank")) for deal in match.counted]
    else:
        names = [side.name for side in match.sides]
        paid = [netted(line.payments) for line in match.lines]
        absent = [(*entry.away, entry.blank) for entry in match.entries]
    results = changes_by((payment for deal in paid for payment in deal), len(names))
    deals = list(map(_deal, paid, absent))
    if sum(results):
        return _Owings(names, results, list(_by_differences(deals, len(names))), _DIFFERENCE)
    if match.terms.settle == "pairs":
        return _Owings(names, results, list(_between_pairs(deals, len(names))), _OWN_NET)
    return _Owings(names, results, list(fewest_payments(dict(enumerate(results)))), _FEWEST)


def _saved_payments(deal: Mapping[str, Any], sides: int) -> list[Payment]:
    """The file says who made a side payment. The rest of the points go through the bank."""
    aside = [
        Payment(int(one["payer"]) % sides, int(one["receiver"]) % sides, int(one["points"]))
        for one in deal.get("side_payments", ())
    ]
    changes = enumerate(changes_by(aside, sides))
    return [*aside, *(Payment(None, side, int(deal["points"][side]) - n) for side, n in changes)]


def _deal(payments: Sequence[Payment], absent: Container[int | None]) -> _Deal:
    direct = [(a, b, n) for a, b, n, *_ in payments if a is not None and b is not None]
    return _Deal(direct, [one for one in payments if None in (one.payer, one.receiver)], absent)


def _by_differences(deals: Iterable[_Deal], sides: int) -> Iterator[tuple[int, int, int]]:
    """Each payment between two sides, and the difference in what the bank paid each pair."""
    net: defaultdict[tuple[int, int], int] = defaultdict(int)
    for deal in deals:
        yield from deal.direct
        changes = changes_by(deal.banked, sides)
        for a, b in combinations((n for n in range(sides) if n not in deal.absent), 2):
            net[a, b] += changes[b] - changes[a]
    yield from ((a, b, n) if n >= 0 else (b, a, -n) for (a, b), n in net.items())


def _between_pairs(deals: Iterable[_Deal], sides: int) -> Iterator[tuple[int, int, int]]:
    """Each payment between two sides. Those through the bank are paired off once they cancel."""
    banked: list[Payment] = []
    for deal in deals:
        yield from deal.direct
        banked += deal.banked
        if not sum(changes := changes_by(banked, sides)):
            yield from fewest_payments(dict(enumerate(changes)))
            banked = []


def fewest_payments(results: Mapping[Key, Amount]) -> Iterator[tuple[Key, Key, Amount]]:
    """The largest debtor pays the largest creditor, repeatedly. The results must add up to 0."""
    left = dict(results)
    while any(left.values()):
        payer, receiver = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[receiver])
        left[payer] += amount
        left[receiver] -= amount
        yield payer, receiver, amount
