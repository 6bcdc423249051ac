"""The chart of each yaku's price beside its rarity, and the sentences on the odd ones."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from koikoi.study.findings import Advice, Findings, Study, details_of
from koikoi.study.prices import Price
from koikoi.study.reports.wording import MOST_VARIANTS, percentage, subjects
from koikoi.util.messages import all_of, msg

HOW_OFTEN = msg("in wins by yaku", context="column of a study")
POINTS = msg("points", context="column of a study")
_MOST_ODDITIES, _MOST_NAMED = 2, 3
Oddity = tuple[list[Price], list[Price]]


@dataclass(frozen=True)
class PriceRow:
    """One yaku in the chart. The bars' lengths run from 0 to 1."""

    name: str
    rate: str
    rate_bar: float
    points: str
    points_bar: float
    is_odd: bool


@dataclass(frozen=True)
class PriceList:
    answer: Advice
    rows: list[PriceRow]


def price_lists(study: Study, own_yaku: Collection[str] = ()) -> list[PriceList]:
    """A chart for the first variant, and for the first few that list other yaku or prices."""
    by_terms: dict[frozenset[object], Findings] = {}
    for findings in subjects(study):
        if len(prices := details_of(findings).prices) > 1:
            terms = frozenset((price.id, price.fixed and price.points) for price in prices)
            by_terms.setdefault(terms, findings)
    charts = []
    for findings in list(by_terms.values())[:MOST_VARIANTS]:
        question = msg("Do rarer yaku pay more?")
        if len(subjects(study)) > 1:
            question = msg("Do rarer yaku pay more under {variant}?", variant=findings.variant)
        prices = details_of(findings).prices
        oddities = list(_oddities(prices, own_yaku))
        sentences = [_in_words(*oddity) for oddity in oddities] or [_nothing_odd(findings)]
        # Either end of an odd pair could be at fault. The author's own yaku is the likelier.
        odd = []
        for commons, rares in oddities:
            odd += [price for price in (*commons, *rares) if price.id in own_yaku] or commons
        charts.append(PriceList(Advice(question, sentences), list(_rows(prices, odd))))
    return charts


def _oddities(prices: Sequence[Price], own_yaku: Collection[str]) -> Iterator[Oddity]:
    """The most striking groups of yaku at one price, each with rarer ones that pay no more."""
    by_id = {price.id: price for price in prices}
    pairs = [(common, by_id[rare]) for common in prices for rare in common.odd_beside]

    def weight(pair: tuple[Price, Price]) -> tuple[bool, float]:
        common, rare = pair
        return common.id in own_yaku or rare.id in own_yaku, common.rate / rare.rate

    def alike(one: Price, among: Sequence[Price]) -> list[Price]:
        """`one`, and a few more that pay the same, commonest first."""
        others = [p for p in among if p is not one and _points(p) == _points(one)]
        return sorted([one, *others[: _MOST_NAMED - 1]], key=prices.index)

    for _ in range(_MOST_ODDITIES):
        if not pairs:
            return
        common, rare = max(pairs, key=weight)
        commons = alike(common, [one for one, other in pairs if other is rare])
        rares = alike(rare, [p for p in prices if all(p.id in c.odd_beside for c in commons)])
        yield commons, rares
        named = {price.id for price in (*commons, *rares)}
        pairs = [pair for pair in pairs if named.isdisjoint(price.id for price in pair)]


def _in_words(commons: Sequence[Price], rares: Sequence[Price]) -> str:
    common, rare = (
        all_of(msg("{name} ({rate})", name=p.name, rate=percentage(p.rate)) for p in group)
        for group in (commons, rares)
    )
    more, less = _points(commons[0]), _points(rares[0])
    if more == less:
        return msg(
            "{common} is in far more wins than {rare}, yet each pays {points}.",
            "{common} are in far more wins than {rare}, yet each pays {points}.",
            common=common,
            rare=rare,
            points=more,
            n=len(commons),
        )
    return msg(
        "{common} is in more wins than {rare}, yet pays more: {more} against {less}.",
        "{common} are in more wins than {rare}, yet pay more: {more} against {less}.",
        common=common,
        rare=rare,
        more=more,
        less=less,
        n=len(commons),
    )


def _nothing_odd(findings: Findings) -> str:
    return msg(
        "No yaku's price is clearly out of line in {n:,} match.",
        "No yaku's price is clearly out of line in {n:,} matches.",
        n=findings.matches,
    )


def _points(price: Price) -> str:
    if price.points is None:
        return "-"
    if price.fixed:
        return f"{price.points:,.0f}"
    # Translators: The average of a yaku's points, where they vary. It stands in a narrow column.
    return msg("about {points:,.1f}", context="points of a yaku", points=price.points)


def _rows(prices: Sequence[Price], odd: Sequence[Price]) -> Iterator[PriceRow]:
    most_often = max(price.rate for price in prices) or 1
    most_paid = max(1, *(price.points or 0 for price in prices))
    for price in prices:
        yield PriceRow(
            price.name,
            percentage(price.rate) if price.rate else msg("never", context="how often a yaku won"),
            price.rate / most_often,
            _points(price),
            max(price.points or 0, 0) / most_paid,
            price in odd,
        )
