"""The table as one seat sees it."""

from collections.abc import Sequence
from itertools import groupby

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
_GUTTER = 7
_NARROW = 72
# Ways to save lines on a short terminal: list every yaku, those begun, or one line's worth
_EVERY_YAKU, _BEGUN_YAKU, _NEAREST_YAKU = range(3)


class TableDrawing:
    """From the top: each player's captures and yaku, the field by month, and the hand."""

    def __init__(self, view: View, names: Sequence[str], screen: Screen) -> None:
        self.view = view
        self.names = names
        self.screen = screen
        self.is_choosing_a_card = any(move.kind == "play" for move in view.legal_moves)

    def lines(self, room: int | None = None) -> list[Text]:
        """The fullest drawing that fits in `room` lines, or else the shortest."""
        heading, field, hand = (
            self._heading(),
            self._by_month("Field", self.view.field),
            self._hand(),
        )
        for squeeze in (_EVERY_YAKU, _BEGUN_YAKU, _NEAREST_YAKU):
            theirs, ours = (
                self._player(seat, squeeze) for seat in (1 - self.view.seat, self.view.seat)
            )
            lines = [*heading, *theirs, *ours, *field, *hand]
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
        facts += ["to move"] * (seat == self.view.seat and self.names[seat] != "You")
        facts += [f"koi-koi x{state.calls[seat]}"] * (state.calls[seat] > 0)
        title = screen.text(self.names[seat], "bold")
        title.append(f" ({', '.join(facts)})" if facts else "", "not bold")
        piles = _captured(cards_in(state.captured[seat]))
        lines = screen.flow(
            "", [title, *(piles or [Text("nothing captured", "dim")])], " | ", _GUTTER
        )
        return lines + self._progress(seat, squeeze)

    def _progress(self, seat: int, squeeze: int) -> list[Text]:
        every = progress_of(self.view, seat)
        shown = every if squeeze == _EVERY_YAKU else [p for p in every if p.have or p.value]
        while True:
            items = [
                self.screen.text(str(p), "bold" if p.value else "" if p.have else "dim")
                for p in shown
            ]
            if hidden := len(every) - len(shown):
                items.append(Text(f"{hidden} more" if shown else "none begun", "dim"))
            lines = self.screen.flow(" yaku: ", items or [Text("none left to make", "dim")], ", ")
            if squeeze != _NEAREST_YAKU or len(lines) == 1 or len(shown) <= 1:
                return lines
            shown = shown[:-1]

    def _by_month(self, title: str, pile: CardSet) -> list[Text]:
        groups = []
        for month, lying in groupby(pile, lambda card: card.month):
            cards = list(lying)
            names = Text(", ").join(map(with_kind, cards))
            if len(cards) == _STACK and title == "Field":
                names = Text.assemble("[stack: ", names, "]")
            groups.append(Text.assemble((month_label(month), "cyan"), ": ", names))
        lead = Text(title.ljust(_GUTTER), "bold")
        return self.screen.flow(lead, groups or [Text("empty", "dim")], " | ")

    def _hand(self) -> list[Text]:
        hand = self.view.hand
        if not self.is_choosing_a_card:  # other prompts have numbers of their own
            return self._by_month("Hand", hand)
        rows = [
            [
                Text(f"{n})", "bold"),
                Text(month_label(c.month, 2), "cyan"),
                with_kind(c),
                self._outcome(c),
            ]
            for n, c in enumerate(hand, 1)
        ]
        if self.screen.width >= _NARROW:
            titled = [[Text("" if n else "Hand ", "bold"), *row] for n, row in enumerate(rows)]
            return self.screen.lines(self.screen.grid(titled, right=[1]))
        lines = [Text("Hand", "bold")]
        for number, *rest in rows:
            lines += self.screen.hanging(number.append(" "), Text(" ").join(rest))
        return lines

    def _outcome(self, card: Card) -> Text:
        """What a hand card would capture."""
        view = self.view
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
                return Text.assemble(
                    "takes ", listed((short_name(one[0]) for one in choices), "or")
                )
            case [several]:
                return Text.assemble("takes ", listed(map(full_name, several)))
        return Text(f"takes your pick of {len(choices)}")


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
