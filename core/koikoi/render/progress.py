"""How near a player is to each yaku."""

from collections.abc import Sequence
from dataclasses import dataclass

from koikoi.cards import ALL_CARDS, BIT_OF, cards_in
from koikoi.game.view import View, seen_state
from koikoi.kernel import policies, scoring
from koikoi.kernel.tables import Clause
from koikoi.rules.rows import conditions_of, title_of


@dataclass(frozen=True)
class Progress:
    """`value` is what the yaku counts for now. `needed` is 0 if a plugin's function decides."""

    id: str
    title: str
    have: int
    needed: int
    value: int

    def __str__(self) -> str:
        return f"{self.title} {self.standing}"

    @property
    def standing(self) -> str:
        if self.value:
            return f"= {self.value}"
        if not self.needed:
            return "?"
        # The cards are there, and a condition or the rule on standing alone holds it back.
        held_back = " (not counting)" if self.have >= self.needed else ""
        return f"{self.have}/{self.needed}{held_back}"


def progress_of(view: View, seat: int) -> list[Progress]:
    """The yaku that a seat has or can still make: those made first, then the nearest."""
    state, table = seen_state(view), view.variant.yaku
    scoring.count_yaku(state, seat)
    values = dict(state.holdings[seat].counted())
    yaku = list(table.values())
    replaced = {other for row in values for other in yaku[row].replaces}
    found = []
    for number, row in enumerate(state.tables.yaku):
        spoilt = policies.shortfall(state, row, seat) < 0
        if spoilt or yaku[number].id in replaced or 0 in conditions_of(yaku[number]):
            continue
        own, free = state.captured[seat], ALL_CARDS & ~state.captured[1 - seat]
        missing = _cards_missing(row.clauses, own, free, state.month)
        needed = max(_cards_missing(row.clauses, 0, ALL_CARDS, state.month), missing)
        named = (yaku[number].id, title_of(yaku[number]))
        found.append(Progress(*named, needed - missing, needed, values.get(number, 0)))
    return sorted(
        found, key=lambda p: (not p.value, not p.have, p.needed - p.have, p.needed, p.title)
    )


def close_to(view: View, seat: int) -> list[Progress]:
    """The yaku that a seat has, or is within two cards of."""
    return [p for p in progress_of(view, seat) if p.value or (p.have and p.needed - p.have <= 2)]


def _cards_missing(clauses: Sequence[Clause], held: int, free: int, month: int) -> int:
    """What `held` lacks: by weight for one clause, and in cards where several may share them."""

    def lack(cards: int) -> int:
        return sum(max(clause.count - clause.cards.count(cards, month), 0) for clause in clauses)

    if len(clauses) == 1:
        return lack(held)
    added = 0
    while lack(held) and (spare := cards_in(free & ~held)):
        held = min((held | BIT_OF[card.id] for card in spare), key=lack)
        added += 1
    return added
