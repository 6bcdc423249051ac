"""Draws the table in the terminal: each side's captures and yaku, the field, and the hand."""

from collections.abc import Iterable
from itertools import groupby

from rich.text import Text

from koikoi.presentation.scene.parts import HandCard, KindPile, Player, Scene, SideView
from koikoi.presentation.terminal.card_text import (
    KIND_STYLES,
    full_name,
    listed,
    month_label,
    short_name,
    with_kind,
)
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.cards import Card
from koikoi.util.text import counted

_STACK = 3
_GUTTER = 7
_NARROW = 72
# Levels of detail, tried in order until the table fits the terminal: every yaku in progress; one
# line of yaku; captures as counts only; one line for each side.
_BEGUN_YAKU, _NEAREST_YAKU, _COUNTED_PILES, _ONE_LINE = _DETAIL_LEVELS = range(4)


class TableDrawing:
    """Draws a scene as lines of text, with the sides at the top and the hand at the bottom.

    The side of the seat `nearest` comes last, as if it sat on this side of the table.
    """

    def __init__(self, scene: Scene, screen: Screen, nearest: int | None = None) -> None:
        self.scene = scene
        self.screen = screen
        last = (scene.seat if nearest is None else nearest) or 0
        count = len(scene.sides)
        self.sides = [scene.sides[(last + turn) % count] for turn in range(1, count + 1)]

    def lines(self, room: int | None = None) -> list[Text]:
        """The fullest drawing that fits in `room` lines, or else the shortest."""
        heading = self._heading()
        below = [*self._by_month("Field", self.scene.field), *self._hand()]
        if counters := [self.screen.text(str(count)) for count in self.scene.counters]:
            heading += self.screen.flow(Text("Table".ljust(_GUTTER), "bold"), counters, " | ")
        for level in _DETAIL_LEVELS:
            sides = [line for side_view in self.sides for line in self._side(side_view, level)]
            if room is None or len(heading) + len(sides) + len(below) <= room:
                break
        return [*heading, *sides, *below]

    def _heading(self) -> list[Text]:
        scene, screen = self.scene, self.screen
        totals = ", ".join(f"{side_view.name}: {side_view.total}" for side_view in scene.sides)
        heading = screen.text(f" {scene.title} | stock {scene.stock} | {totals} ", "bold")
        if len(scene.players) > 2:  # the totals stand beside the names instead
            heading = screen.text(f" {scene.title} | stock {scene.stock} ", "bold")
        rule = screen.either("─", "-")
        rest = rule * (screen.width - heading.cell_len - 2)
        return screen.lines(Text.assemble((rule * 2, "dim"), heading, (rest, "dim")))

    def _side(self, side_view: SideView, level: int) -> list[Text]:
        players = [self.scene.players[seat] for seat in side_view.seats]
        items = [Text(" and ").join(self._player(player, level) for player in players)]
        if len(self.scene.players) > 2:
            items.append(Text(f"total {side_view.total}"))
        if side_view.calls:
            items.append(self.screen.text(f"{self.scene.call} x{side_view.calls}", "bold magenta"))
        items += [
            self.screen.text(str(count), "yellow") for count in side_view.counters if count.value
        ]
        if level == _ONE_LINE:
            return self._nearest_yaku(side_view, Text(" | ").join([*items, Text()]), True)
        items += [_pile(pile, level < _COUNTED_PILES) for pile in side_view.piles]
        if not side_view.piles:
            items.append(Text("nothing captured", "dim"))
        lines = self.screen.flow("", items, " | ", _GUTTER)
        if not any(progress.have or progress.value for progress in side_view.yaku):
            return lines
        return lines + self._nearest_yaku(side_view, Text(" yaku: ", "dim"), level >= _NEAREST_YAKU)

    def _player(self, player: Player, level: int) -> Text:
        facts = []
        if player.is_dealer:
            facts.append("dealer")
        if player.seat != self.scene.seat and level < _ONE_LINE:
            facts.append(f"{player.cards_left} in hand")
        if player.shown and player.seat != self.scene.seat:
            facts.append(f"holds {' '.join(map(str, player.shown))}")
        if player.passes:
            facts.append(counted(player.passes, "pass", "passes"))
        if player.is_to_move and player.name != "You":
            facts.append("to move")
        title = self.screen.text(player.name, "bold")
        return title.append(f" ({', '.join(facts)})" if facts else "", "not bold")

    def _nearest_yaku(self, side_view: SideView, lead: Text, in_one_line: bool) -> list[Text]:
        begun = [progress for progress in side_view.yaku if progress.have or progress.value]
        items = [self.screen.text(str(p), "bold" if p.value else "") for p in begun]
        while (
            in_one_line
            and items[1:]
            and (lead + Text(", ").join(items)).cell_len > self.screen.width
        ):
            items.pop()
        if lead.cell_len > _GUTTER:
            return self.screen.lines(
                lead + Text(", ").join(items or [Text("no yaku begun", "dim")])
            )
        return self.screen.flow(lead, items, ", ")

    def _by_month(self, title: str, pile: Iterable[Card]) -> list[Text]:
        groups = []
        for month, lying in groupby(pile, lambda card: card.month):
            cards = list(lying)
            names = Text(", ").join(map(with_kind, cards))
            if len(cards) == _STACK and month and title == "Field":
                names = Text.assemble("[stack: ", names, "]")
            groups.append(Text.assemble((month_label(month), "cyan"), ": ", names))
        lead = Text(title.ljust(_GUTTER), "bold")
        return self.screen.flow(lead, groups or [Text("empty", "dim")], " | ")

    def _hand(self) -> list[Text]:
        scene = self.scene
        if scene.seat is None or scene.outcome:
            return []
        if not (scene.decision and scene.decision.kind == "play"):
            # Leave the cards unnumbered, since this prompt numbers its own choices.
            return self._by_month("Hand", (held.card for held in scene.hand))
        rows = [
            [
                Text(f"{n})", "bold"),
                Text(month_label(held.card.month), "cyan"),
                with_kind(held.card),
                _outcome(held),
            ]
            for n, held in enumerate(scene.hand, 1)
        ]
        if self.screen.width >= _NARROW:
            titled = [[Text("" if n else "Hand ", "bold"), *row] for n, row in enumerate(rows)]
            return self.screen.lines(self.screen.grid(titled, right=[1]))
        lines = [Text("Hand", "bold")]
        for number, *rest in rows:
            lines += self.screen.hanging(number.append(" "), Text(" ").join(rest))
        return lines


def _outcome(held: HandCard) -> Text:
    """What a hand card would capture."""
    if held.is_forbidden:
        return Text(f"not allowed now ({held.forbidden_by})", "dim")
    same_month = all(other.month == held.card.month for choice in held.takes for other in choice)
    match held.takes:
        case []:
            return Text(held.note)
        case [(only,)]:
            return Text.assemble("takes ", short_name(only) if same_month else full_name(only))
        case [stack] if same_month:
            return Text(f"takes all {len(stack)}")
        case [(first,), (second,)] if same_month:
            return Text.assemble("takes ", listed(map(short_name, (first, second)), "or"))
        case [several]:
            return Text.assemble("takes ", listed(map(full_name, several)))
    return Text(f"takes your pick of {len(held.takes)}")


def _pile(pile: KindPile, with_names: bool) -> Text:
    """A pile's count under the rules, and its cards. Plain chaff are not named."""
    kind = pile.kind
    text = Text(counted(pile.count, kind, "chaff" if kind == "chaff" else ""), KIND_STYLES[kind])
    text = Text.assemble(text, f" ({pile.note})" if pile.note and with_names else "")
    names = [
        Text(card.flower, full_name(card).style) if kind == "ribbon" else full_name(card)
        for card in pile.cards
        if with_names and not card.id[-1].isdigit() and card not in pile.noted
    ]
    if not names:
        return text
    return Text.assemble(text, " incl. " if kind == "chaff" else ": ", Text(" ").join(names))
