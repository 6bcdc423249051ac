"""What is won beside yaku and card points: the three special cases, two bonuses, and a sale."""

from collections.abc import Iterator, Sequence

from koikoi import CardSet, Combination, Options, Pile, msg
from koikoi.effects import EndRound, Pay, Table
from koikoi_plugins._cards import MONTHS
from koikoi_plugins.hachi_hachi.rows import POOR_HANDS, TRIPLES

EVEN_SHARE, DOUBLE_EIGHTS, MANY_CHAFF = 88, 168, 16
POINTS_FOR_A_CARD = 3
BETTER_WILLOWS = CardSet(["rain-man", "swallow", "willow-ribbon"])


def special_case(options: Options, table: Table) -> EndRound | None:
    """The first that applies, in a round that was played out with no yaku."""
    kan, players = options["kan"], [table.of(seat) for seat in table.seats]
    if all(player.card_points == EVEN_SHARE for player in players):
        return EndRound(table.dealer, 10 * kan, why=msg("everyone having 88"))
    for player in players:
        if (beyond := player.card_points - DOUBLE_EIGHTS) >= 0:
            why = msg("{n} card points", context="a special case", n=player.card_points)
            return EndRound(player.seat, (10 + beyond) * kan, why=why)
    for player in players:
        chaff = player.captured("chaff") + len(player.captured & BETTER_WILLOWS)
        if (beyond := chaff - MANY_CHAFF) >= 0:
            why = msg("{n} chaff, with the willows", n=chaff)
            return EndRound(player.seat, (12 + 2 * beyond) * kan, why=why)
    return None


def bonuses(options: Options, table: Table) -> Iterator[Pay]:
    for player in map(table.of, table.seats):
        for bonus in _bonuses_of(player):
            kan, factor = options["kan"], player.multiplier
            working = msg("{bonus}, {kan} x{factor}", bonus=bonus, kan=kan, factor=factor)
            amount, why = kan * factor, bonus if factor == 1 else working
            yield from (Pay(amount, by=seat, to=player.seat, why=why) for seat in player.opponents)


def _bonuses_of(player: Table) -> Iterator[str]:
    declared = player.declared
    triples = [three for check in TRIPLES & {*declared} for three in declared[check].by_month(3)]
    months = [month for month in MONTHS.values() for three in triples if three <= month]
    if any(player.captured & month == month for month in months):
        yield msg("capturing a triple's whole month")
    if POOR_HANDS & {*declared} and player.card_points > EVEN_SHARE:
        yield msg("passing 88 with a hand of chaff")


def sale(hand: Pile, combinations: Sequence[Combination]) -> Iterator[tuple[str, int]]:
    """Half of each yaku in the hand, and a little for each good card that is in none."""
    spare = CardSet([*hand.weights("bright"), *hand.weights("poetry"), *hand.weights("blue")])
    for made in combinations:
        yield msg("half of {yaku}", yaku=made.name), made.points // 2
        spare -= made.cards
    if spare:
        yield (
            msg("{cards}", context="cards that are sold", cards=list(spare)),
            POINTS_FOR_A_CARD * len(spare),
        )
