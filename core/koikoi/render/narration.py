"""Tells the events of a match in sentences."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from koikoi.cards import MONTH_NAMES
from koikoi.game.events import Event
from koikoi.render.card_text import full_name, listed
from koikoi.render.row_words import RowWords
from koikoi.render.scores import row_name, score_lines
from koikoi.render.screen import Screen
from koikoi.rules.result import Result
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant
from koikoi.text import counted, join_words

_TURN_KINDS = ("play", "draw", "capture", "miss")


class Narrator:
    """It speaks in the past tense, which suits `You` and a bot's name alike."""

    def __init__(self, variant: Variant, names: Sequence[str], screen: Screen) -> None:
        self.variant = variant
        self.names = names
        self.screen = screen
        self._has_stopped = False

    def tell(self, events: Iterable[Event]) -> list[Text]:
        """The lines for some events, with each turn's steps in one sentence."""
        lines: list[Text] = []
        turn: list[Event] = []
        for event in (*events, None):
            if turn and (event is None or event.kind not in _TURN_KINDS or event.kind == "play"):
                lines += self._turn(turn)
                turn = []
            if event and event.kind in _TURN_KINDS:
                turn.append(event)
            elif event and event.kind != "stop":
                lines += self._other(event)
            self._has_stopped = bool(event and event.kind == "stop")
        return lines

    def _wrapped(self, words: str, style: str = "") -> list[Text]:
        return self.screen.lines(self.screen.text(words, style))

    def _name(self, seat: int | None) -> str:
        return self.names[seat or 0]

    def _turn(self, events: list[Event]) -> list[Text]:
        """A clause for the hand card and one for the stock's, on one line if they fit."""
        clauses = [self.screen.text(self._name(events[0].seat) + " ")]
        for number, event in enumerate(events):
            card = full_name(event.card) if event.card else Text()
            taken = listed(map(full_name, event.cards))
            if event.kind == "play":
                clauses[-1] += Text.assemble("played ", card)
            elif event.kind == "draw":
                clauses[-1].append(";")
                clauses.append(Text.assemble("turned ", card))
            elif not number:  # the card was told of before its capture was chosen
                clauses[-1] += Text.assemble("took ", taken, " with ", card)
            else:
                clauses[-1] += (
                    Text.assemble(" and took ", taken) if event.cards else Text(", no match")
                )
        clauses[-1].append(".")
        return self.screen.flow("", clauses, " ", indent=2)

    def _other(self, event: Event) -> list[Text]:
        who = self._name(event.seat)
        if event.kind == "cut":
            cuts = [
                f"{name} cut {MONTH_NAMES[m - 1]}"
                for name, m in zip(self.names, event.months, strict=True)
            ]
            again = len(set(event.months)) == 1
            return self._wrapped(
                f"{join_words(cuts)}: {'cut again' if again else 'the earlier month deals'}."
            )
        if event.kind == "deal":
            extra = ", an extra round to break the tie" if event.round > self.variant.rounds else ""
            return self._wrapped(f"Round {event.round}{extra}: {who} dealt.", "bold")
        if event.kind == "koikoi" and event.scoresheet:
            yaku = join_words(title_of(self.variant.yaku[name]) for name in event.scoresheet.yaku)
            forgone = counted(event.scoresheet.score, "point")
            return self._wrapped(
                f"{who} called koi-koi on {yaku}, passing up {forgone}.", "bold magenta"
            )
        if event.result:
            return self._result(event, event.result)
        return self._wrapped(
            "The match is drawn." if event.seat is None else f"{who} won the match.", "bold"
        )

    def _result(self, event: Event, result: Result) -> list[Text]:
        lines = self._wrapped(self._headline(event, result), "bold")
        if result.deal_check and result.winner is not None:
            check = self.variant.deal_checks[result.deal_check]
            lines += self._wrapped(f"The rule: {RowWords(self.variant).deal_check(check)}.")
        if event.scoresheet:
            lines += score_lines(event.scoresheet, self.variant, self.screen)
        if not result.void:
            changes = zip(self.names, result.totals, result.payments, strict=True)
            totals = ", ".join(
                f"{name}: {total}" + (f" ({paid:+})" if paid else "")
                for name, total, paid in changes
            )
            lines += self._wrapped(f"Totals - {totals}.")
        return [*lines, Text()]

    def _headline(self, event: Event, result: Result) -> str:
        who, points = self._name(result.winner), counted(result.score, "point")
        if result.ending == "stop":
            if self._has_stopped:
                return f"{who} stopped and won round {result.round}."
            return f"{who} won round {result.round}, with no koi-koi left to call."
        if result.deal_check is not None:
            check = self.variant.deal_checks[result.deal_check]
            name = row_name(check, self.screen)
            if result.void:
                cause = name if check.then == "redeal" else "Both players were lucky"
                return f"{cause}: the cards are dealt again."
            if result.winner is None:
                return "Both players were dealt a lucky hand, so the round is drawn."
            return f"A lucky deal: {who} won {points} at once with {name}."
        if result.winner is None:
            return f"The hands ran out: the round is {'dealt again' if result.void else 'drawn'}."
        if event.scoresheet:
            return f"The hands ran out, and {who} collected as the last to call."
        return f"The hands ran out, and {who} won {points} as the dealer."


def seat_names(labels: Sequence[str], people_are_here: bool = True) -> list[str]:
    """What to call each seat. A lone person at the keyboard is `You`."""
    if labels[0] != labels[1]:
        return ["You" if label == "human" and people_are_here else label for label in labels]
    return [f"{'Player' if label == 'human' else label} {n}" for n, label in enumerate(labels, 1)]
