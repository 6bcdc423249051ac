"""The table as one seat sees it."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from koikoi.cards import BIT_OF, KINDS, MONTH_NAMES, Card, CardSet, cards_in
from koikoi.game.moves import Move
from koikoi.game.view import View, seen_state
from koikoi.kernel import turns
from koikoi.render.card_text import (
    KIND_STYLES,
    full_name,
    listed,
    month_label,
    short_name,
    with_kind,
)
from koikoi.render.progress import progress_of
from koikoi.render.scores import totals_line
from koikoi.render.screen import Screen
from koikoi.text import counted

_STACK = 3
_NARROW = 64
# Ways to save lines on a short terminal, each including those before it
_ROOMY, _PACKED_FIELD, _STARTED_YAKU, _NEAREST_YAKU = range(4)


class TableDrawing:
    """A month to a row: its field cards, and beside them the hand cards that would meet them."""

    def __init__(self, view: View, names: Sequence[str], screen: Screen) -> None:
        self.view = view
        self.names = names
        self.screen = screen

    def lines(self, room: int | None = None) -> list[Text]:
        """The fullest drawing that fits in `room` lines, or else the shortest."""
        for squeeze in range(_NEAREST_YAKU + 1):
            lines = [
                *self._heading(),
                *self._player(1 - self.view.seat, squeeze),
                *self._middle(squeeze),
                *self._player(self.view.seat, squeeze),
            ]
            if room is None or len(lines) <= room:
                break
        return lines

    def _heading(self) -> list[Text]:
        view, state = self.view, seen_state(self.view)
        stock = len(view.unseen) - view.opponent_cards_left
        title = f"Round {view.round} of {view.variant.rounds}, {MONTH_NAMES[view.month - 1]}"
        words = f"{title} | stock {stock} | {totals_line(state.totals, self.names)}"
        heading = self.screen.text(f" {words} ", "bold")
        rule = self.screen.either("─", "-")
        return self.screen.lines(
            Text.assemble(
                (rule * 2, "dim"),
                heading,
                (rule * (self.screen.width - heading.cell_len - 2), "dim"),
            )
        )

    def _player(self, seat: int, squeeze: int) -> list[Text]:
        state, screen = seen_state(self.view), self.screen
        facts = ["dealer"] * (state.dealer == seat)
        facts += [f"{state.cards_left[seat]} in hand"] * (seat != self.view.seat)
        facts += [f"koi-koi x{state.calls[seat]}"] * (state.calls[seat] > 0)
        title = screen.text(self.names[seat], "bold")
        title.append(f" ({', '.join(facts)})" if facts else "", "not bold")
        piles = _captured(cards_in(state.captured[seat]))
        lines = screen.flow("", [title, *(piles or [Text("nothing captured", "dim")])], " | ")
        return lines + self._progress(seat, squeeze)

    def _progress(self, seat: int, squeeze: int) -> list[Text]:
        every = progress_of(self.view, seat)
        shown = [p for p in every if p.have or p.value] if squeeze >= _STARTED_YAKU else every
        while True:
            items = [
                self.screen.text(str(p), "bold" if p.value else "" if p.have else "dim")
                for p in shown
            ]
            if hidden := len(every) - len(shown):
                items.append(Text(f"{hidden} {'more' if shown else 'open'}: type yaku", "dim"))
            lines = self.screen.flow("  yaku: ", items or [Text("none left to make", "dim")], ", ")
            if squeeze < _NEAREST_YAKU or len(lines) == 1 or len(shown) <= 1:
                return lines
            shown = shown[:-1]

    def _middle(self, squeeze: int) -> list[Text]:
        view, screen = self.view, self.screen
        hand = list(enumerate(view.hand, 1))
        months = sorted({card.month for card in (*view.field, *view.hand)})
        field = {
            month: _field_cards([c for c in view.field if c.month == month]) for month in months
        }
        owner = "Your" if self.names[view.seat] == "You" else f"{self.names[view.seat]}'s"
        if screen.width < _NARROW:
            return self._narrow_middle(field, f"{owner} hand")
        held = {card.month for card in view.hand}
        packed = [month for month in months if month not in held and squeeze >= _PACKED_FIELD]
        rows: list[list[str | Text]] = [
            [screen.text(t, "underline") for t in ("Month", "Field", f"{owner} hand", "")]
        ]
        for month in (month for month in months if month not in packed):
            own = [self._hand_cells(n, card) for n, card in hand if card.month == month]
            lying = field[month] if own[1:] else [Text(", ").join(field[month])]
            for label, cards, cells in zip_longest([month_label(month)], lying or [Text()], own):
                rows.append([label or "", cards or Text(), *(cells or ["", ""])])
        others = [
            Text.assemble(f"{month_label(m).strip()}: ", Text(", ").join(field[m])) for m in packed
        ]
        return screen.lines(screen.grid(rows, fixed=1)) + (
            screen.flow("Also on the field: ", others, "; ") if others else []
        )

    def _narrow_middle(self, field: dict[int, list[Text]], hand_title: str) -> list[Text]:
        lines = [Text("Field", "underline")]
        for month, cards in field.items():
            if cards:
                lines += self.screen.hanging(
                    "  ", Text.assemble(f"{month_label(month).strip()}: ", Text(", ").join(cards))
                )
        lines += self.screen.lines(self.screen.text(hand_title, "underline"))
        for number, card in enumerate(self.view.hand, 1):
            words = Text.assemble(
                f"{month_label(card.month).strip()}: ", with_kind(card), " ", self._outcome(card)
            )
            lines += self.screen.hanging(f"{self._number(number):>4} ", words)
        return lines

    def _number(self, number: int) -> str:
        """Hand cards are numbered only while one is to be chosen: other prompts have their own."""
        choosing = any(move.kind == "play" for move in self.view.legal_moves)
        return f"{number})" if choosing else ""

    def _hand_cells(self, number: int, card: Card) -> list[Text]:
        label = self._number(number).rjust(3 if len(self.view.hand) > 9 else 2)
        return [Text.assemble((label, "bold"), " ", with_kind(card)), self._outcome(card)]

    def _outcome(self, card: Card) -> Text:
        """What a hand card would capture."""
        view = self.view
        if not self._number(0):
            return Text()
        if Move("play", (card,)) not in view.legal_moves:
            return Text("not allowed now", "dim")
        choices = [
            cards_in(mask)
            for mask in turns.captures(seen_state(view), view.seat, BIT_OF[card.id], True)
        ]
        same_month = all(other.month == card.month for choice in choices for other in choice)
        match choices:
            case [()]:
                return Text()
            case [(only,)]:
                return Text.assemble("takes ", short_name(only) if same_month else full_name(only))
            case [stack] if same_month:
                return Text(f"takes all {len(stack)}")
            case [(_,), (_,)] if same_month:
                return Text("takes either")
            case [several]:
                return Text.assemble("takes ", listed(map(full_name, several)))
        return Text(f"takes: {counted(len(choices), 'choice')}")


def _field_cards(cards: list[Card]) -> list[Text]:
    if len(cards) == _STACK:
        return [Text.assemble("[stack: ", Text(", ").join(map(with_kind, cards)), "]")]
    return [with_kind(card) for card in cards]


def _captured(cards: Sequence[Card]) -> list[Text]:
    """A pile for each kind. Ribbons go by their flowers, and plain chaff is only counted."""
    piles = []
    for kind in KINDS:
        if own := CardSet(card for card in cards if card.kind == kind):
            names = [
                Text(card.flower, full_name(card).style) if kind == "ribbon" else full_name(card)
                for card in own
                if not card.id[-1].isdigit()
            ]
            label = Text(
                counted(len(own), kind, "chaff" if kind == "chaff" else ""), KIND_STYLES[kind]
            )
            link = "" if not names else " with " if kind == "chaff" else ": "
            piles.append(Text.assemble(label, link, Text(" ").join(names)))
    return piles
