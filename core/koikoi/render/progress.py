"""How near a player is to each yaku."""

from dataclasses import dataclass

from koikoi.game.view import View, seen_state
from koikoi.kernel import policies, scoring
from koikoi.rules.rows import conditions_of, title_of


@dataclass(frozen=True)
class Progress:
    """`value` is what the yaku counts for now. `needed` is 0 if a plugin's function decides."""

    title: str
    have: int
    needed: int
    value: int

    def __str__(self) -> str:
        if self.value:
            return f"{self.title} = {self.value}"
        if not self.needed:
            return f"{self.title} ?"
        # The cards are there, and a condition or the rule on standing alone holds it back.
        held_back = " (not counting)" if self.have >= self.needed else ""
        return f"{self.title} {self.have}/{self.needed}{held_back}"


def progress_of(view: View, seat: int) -> list[Progress]:
    """The yaku that a seat has or can still make: those made first, then the nearest."""
    state, table = seen_state(view), view.variant.yaku
    scoring.count_yaku(state, seat)
    values = dict(state.holdings[seat].counted())
    yaku = list(table.values())
    replaced = {other for row in values for other in yaku[row].replaces}
    found = []
    for number, row in enumerate(state.tables.yaku):
        missing = policies.shortfall(state, row, seat)
        if missing < 0 or yaku[number].id in replaced or 0 in conditions_of(yaku[number]):
            continue
        # Clauses may share cards, so the largest of them is the measure.
        needed = max([missing, *(clause.count for clause in row.clauses)])
        found.append(
            Progress(title_of(yaku[number]), needed - missing, needed, values.get(number, 0))
        )
    return sorted(found, key=lambda p: (not p.value, not p.have, p.needed - p.have))


def close_to(view: View, seat: int) -> list[Progress]:
    """The yaku that a seat has, or is within two cards of."""
    return [p for p in progress_of(view, seat) if p.value or (p.have and p.needed - p.have <= 2)]
