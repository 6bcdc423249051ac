"""Draws the table in the terminal: each side's captures and yaku, the field, and the hand."""

from collections.abc import Iterable
from itertools import groupby

from rich.text import Text

from koikoi.presentation.scene.names import COMMA, remarked
from koikoi.presentation.scene.parts import HandCard, KindPile, Player, Scene, SideView, figure_of
from koikoi.presentation.scene.scores import HANDICAP
from koikoi.presentation.terminal.card_text import (
    KIND_STYLES,
    coloured,
    in_readers_order,
    month_label,
    short_name,
    with_kind,
)
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.words.phrases import labelled
from koikoi.rules.card_names import group_name
from koikoi.rules.cards import Card
from koikoi.rules.ledger import times
from koikoi.rules.plugin_code import rule_name
from koikoi.util.messages import all_of, any_of, as_text, joined, listed, msg, tagged

_STACK = 3
_GUTTER = 7
_NARROW = 72
_ROOM_FOR_A_YAKU = 13
_HAND = msg("Hand", context="a row of the table")
# Translators: It comes between the names of cards, which may have spaces of their own.
_BETWEEN_CARDS = msg(" ", context="between cards")
# Levels of detail, tried in order until the table fits the terminal: every yaku in progress; one
# line of yaku; captures as counts only; one line for each side.
_BEGUN_YAKU, _NEAREST_YAKU, _COUNTED_PILES, _ONE_LINE = _DETAIL_LEVELS = range(4)


class TableDrawing:
    """Draws a scene as lines of text, with the sides at the top and the hand at the bottom.

    The side of the seat `nearest` comes last, as if it sat on this side of the table.
    """

    def __init__(self, scene: Scene, screen: Screen, nearest: int | None = None) -> None:
        self.scene = in_readers_order(scene, screen.lang)
        self.screen = screen
        last = (scene.seat if nearest is None else nearest) or 0
        count = len(scene.sides)
        self.sides = [scene.sides[(last + turn) % count] for turn in range(1, count + 1)]

    def lines(self, room: int | None = None) -> list[Text]:
        """The fullest drawing that fits in `room` lines, or else the shortest."""
        heading = self._heading()
        field = msg("Field", context="a row of the table")
        below = [*self._by_month(field, self.scene.field, has_stacks=True), *self._hand()]
        if counters := [self.screen.text(as_text(count)) for count in self.scene.counters]:
            title = msg("Table", context="the row of counters that everyone shares")
            heading += self.screen.flow(self.screen.padded(title, _GUTTER, "bold"), counters, " | ")
        for level in _DETAIL_LEVELS:
            sides = [line for side_view in self.sides for line in self._side(side_view, level)]
            if room is None or len(heading) + len(sides) + len(below) <= room:
                break
        return [*heading, *sides, *below]

    def _heading(self) -> list[Text]:
        scene, screen = self.scene, self.screen
        parts = [scene.title, msg("stock {n}", n=scene.stock)]
        if len(scene.players) == 2:  # with more, the totals stand beside the names
            parts.append(listed(labelled(one.name, str(one.total)) for one in scene.sides))
        heading = screen.text(joined((" ", joined(parts, " | "), " ")), "bold")
        rule = screen.either("─", "-")
        rest = rule * (screen.width - heading.cell_len - 2)
        return screen.lines(Text.assemble((rule * 2, "dim"), heading, (rest, "dim")))

    def _side(self, side_view: SideView, level: int) -> list[Text]:
        scene, screen = self.scene, self.screen
        players = [self._player(scene.players[seat], level) for seat in side_view.seats]
        items = [coloured(all_of(players), screen)]
        if len(scene.players) > 2:
            items.append(screen.text(msg("total {n}", context="a side's", n=side_view.total)))
        if side_view.handicap:
            items.append(screen.text(HANDICAP if level == _ONE_LINE else side_view.handicap))
        if side_view.calls:
            items.append(screen.text(figure_of(scene.call, times(side_view.calls)), "bold magenta"))
        items += [screen.text(as_text(one), "yellow") for one in side_view.counters if one.value]
        declared = (one for seat in side_view.seats for one in scene.players[seat].declared)
        items += [screen.text(as_text(one), "bold") for one in declared]
        if level == _ONE_LINE:
            lead = Text(" | ").join([*items, Text()])
            if lead.cell_len + _ROOM_FOR_A_YAKU <= screen.width:
                return self._nearest_yaku(side_view, lead, True)
            items += [screen.text(as_text(one), "bold") for one in side_view.yaku if one.value]
            return screen.flow("", items, " | ", _GUTTER)
        items += [coloured(_pile(pile, level < _COUNTED_PILES), screen) for pile in side_view.piles]
        if not side_view.piles:
            items.append(screen.text(msg("nothing captured"), "dim"))
        lines = screen.flow("", items, " | ", _GUTTER)
        if not any(progress.have or progress.value for progress in side_view.yaku):
            return lines
        lead = screen.padded(joined((" ", msg("yaku:", context="a side's"))), _GUTTER, "dim")
        return lines + self._nearest_yaku(side_view, lead, level >= _NEAREST_YAKU)

    def _player(self, player: Player, level: int) -> str:
        facts = []
        if player.is_dealer:
            facts.append(msg("dealer"))
        if player.seat != self.scene.seat and level < _ONE_LINE:
            facts.append(msg("{n} in hand", n=player.cards_left))
        is_brief = level == _ONE_LINE and self.scene.outcome
        if player.shown and player.seat != self.scene.seat and not is_brief:
            facts.append(msg("holds {cards}", cards=joined(player.shown, _BETWEEN_CARDS)))
        if player.passes:
            facts.append(msg("{n} pass", "{n} passes", n=player.passes))
        if player.is_to_move and not player.is_called_you:
            facts.append(msg("to move"))
        return remarked(tagged(player.name, style="bold"), listed(facts))

    def _nearest_yaku(self, side_view: SideView, lead: Text, in_one_line: bool) -> list[Text]:
        screen, comma = self.screen, self.screen.text(COMMA)
        begun = [progress for progress in side_view.yaku if progress.have or progress.value]
        items = [screen.text(as_text(p), "bold" if p.value else "") for p in begun]
        while in_one_line and items[1:] and (lead + comma.join(items)).cell_len > screen.width:
            items.pop()
        if lead.cell_len > _GUTTER:
            none = screen.text(msg("no yaku begun"), "dim")
            return screen.lines(lead + comma.join(items or [none]))
        return screen.flow(lead, items, COMMA)

    def _by_month(self, title: str, pile: Iterable[Card], has_stacks: bool = False) -> list[Text]:
        screen, groups = self.screen, []
        for month, lying in groupby(pile, lambda card: card.month):
            cards = list(lying)
            names: str = listed(map(with_kind, cards))
            if len(cards) == _STACK and month and has_stacks:
                names = msg("[stack: {cards}]", cards=names)
            groups.append(coloured(labelled(self._month(month), names), screen))
        empty = screen.text(msg("empty", context="the field or a hand"), "dim")
        return screen.flow(screen.padded(title, _GUTTER, "bold"), groups or [empty], " | ")

    def _month(self, month: int) -> str:
        return month_label(month, self.scene.eleventh_month)

    def _hand(self) -> list[Text]:
        scene, screen = self.scene, self.screen
        if scene.seat is None or scene.outcome:
            return []
        if not (scene.decision and scene.decision.kind == "play"):
            # Leave the cards unnumbered, since this prompt numbers its own choices.
            return self._by_month(_HAND, (held.card for held in scene.hand))
        rows = [
            [
                Text(f"{n})", "bold"),
                coloured(self._month(held.card.month), screen),
                coloured(with_kind(held.card), screen),
                coloured(_outcome(held), screen, "dim" if held.is_forbidden else ""),
            ]
            for n, held in enumerate(scene.hand, 1)
        ]
        if screen.width >= _NARROW:
            title = screen.padded(_HAND, _GUTTER - 2, "bold")
            titled = [[Text() if n else title, *row] for n, row in enumerate(rows)]
            return screen.lines(screen.grid(titled, right=[1]))
        lines = [screen.text(_HAND, "bold")]
        for number, *rest in rows:
            lines += screen.hanging(number.append(" "), Text(" ").join(rest))
        return lines


def _outcome(held: HandCard) -> str:
    """What a hand card would capture."""
    if held.is_forbidden:
        return msg("not allowed now ({rule})", rule=rule_name(held.forbidden_by))
    same_month = all(other.month == held.card.month for choice in held.takes for other in choice)
    match held.takes:
        case []:
            return held.note
        case [(only,)] if same_month:
            return msg("takes {cards}", cards=short_name(only))
        case [stack] if same_month:
            return msg("takes all {n}", n=len(stack))
        case [(first,), (second,)] if same_month:
            return msg("takes {cards}", cards=any_of(map(short_name, (first, second))))
        case [several]:
            return msg("takes {cards}", cards=all_of(several))
    return msg("takes your pick of {n}", n=len(held.takes))


def _pile(pile: KindPile, with_names: bool) -> str:
    """A pile's count under the rules, and its cards. Plain chaff are not named."""
    count = tagged(_count(pile), style=KIND_STYLES[pile.kind])
    if not with_names:
        return count
    text = remarked(count, pile.note)
    names = [
        tagged(group_name(card.flower), card=card.id) if pile.kind == "ribbon" else card
        for card in pile.cards
        if not card.id[-1].isdigit() and card not in pile.noted
    ]
    if names and pile.kind == "chaff":
        return msg("{chaff} incl. {cards}", chaff=text, cards=joined(names, _BETWEEN_CARDS))
    return labelled(text, joined(names, _BETWEEN_CARDS))


def _count(pile: KindPile) -> str:
    match pile.kind:
        case "bright":
            return msg("{n} bright", "{n} brights", context="a pile", n=pile.count)
        case "animal":
            return msg("{n} animal", "{n} animals", context="a pile", n=pile.count)
        case "ribbon":
            return msg("{n} ribbon", "{n} ribbons", context="a pile", n=pile.count)
    return msg("{n} chaff", context="a pile", n=pile.count)
