"""Lays a review out for the terminal."""

from collections.abc import Sequence

from rich.text import Text

from koikoi.presentation.terminal.card_text import coloured
from koikoi.presentation.terminal.screen import Screen
from koikoi.reviews.parts import Chance, Review, ReviewedMove, SeatReview
from koikoi.reviews.wording import METHOD
from koikoi.rules.cards import Card
from koikoi.util.messages import listed, msg, paragraph

_STYLES = {"best": "green", "close": "", "mistake": "bold"}
_BAR_CELLS, _MOST_BARS = 20, 16


def review_lines(review: Review, screen: Screen, lists_all: bool) -> list[Text]:
    """Each seat's summary, and then its other mistakes, or with `lists_all` every decision."""
    lines = [line for note in review.notes for line in screen.lines(screen.text(note, "yellow"))]
    for summary in review.seats:
        own = [one for one in review.decisions if one.seat == summary.seat]
        lines += [Text()] if lines else []
        lines += _summary_lines(summary, screen)
        title = msg("Every decision")
        if not lists_all:
            title = msg("Other mistakes")
            own = [one for one in own if one.verdict == "mistake" and one not in summary.costliest]
        told = [line for one in own for line in _decision_lines(one, "- ", screen)]
        lines += _section(title, told, screen)
    return (
        [*lines, Text(), *screen.lines(screen.text(METHOD, "dim"))] if review.decisions else lines
    )


def _summary_lines(summary: SeatReview, screen: Screen) -> list[Text]:
    lines = screen.lines(screen.text(summary.headline, "bold"))
    costliest = []
    for rank, one in enumerate(summary.costliest, 1):
        costliest += _decision_lines(one, f"{rank}. ", screen)
        costliest += _cards(msg("Hand", context="a row of the table"), one.hand, screen)
        costliest += _cards(msg("Field", context="a row of the table"), one.field, screen)
    lines += _section(msg("Costliest moves"), costliest, screen)
    lines += _section(msg("Chance to win"), _bars(summary.chances, screen), screen)
    luck = screen.lines(screen.text(summary.luck.text)) if summary.luck else []
    return lines + _section(msg("Luck"), luck, screen)


def _section(title: str, lines: list[Text], screen: Screen) -> list[Text]:
    return [Text(), screen.text(title, "bold underline"), *lines] if lines else []


def _decision_lines(one: ReviewedMove, lead: str, screen: Screen) -> list[Text]:
    made = msg("Round {n}, turn {turn}: {move}.", n=one.round, turn=one.turn, move=one.move_text)
    better = msg("Better: {move}.", move=one.best_text) if one.verdict == "mistake" else ""
    if one.verdict == "close":
        better = msg("Perhaps better: {move}.", move=one.best_text)
    lines = screen.hanging(lead, coloured(paragraph(made, better), screen, _STYLES[one.verdict]))
    for words in (one.cost, one.reason):
        lines += screen.hanging(" " * len(lead), coloured(words, screen))
    return lines


def _cards(label: str, cards: Sequence[Card], screen: Screen) -> list[Text]:
    lead = Text.assemble("   ", screen.padded(label, 7, "dim"))
    return screen.hanging(lead, coloured(listed(cards), screen, "dim")) if cards else []


def _bars(chances: Sequence[Chance], screen: Screen) -> list[Text]:
    """A bar for the start and for the end of each round, or of every few in a long match."""
    by_round = {one.round: one.chance for one in chances if one.index is None}
    if len(by_round) < 2:
        return []
    every, cells = len(by_round) // _MOST_BARS + 1, min(_BAR_CELLS, screen.width // 4)
    full, empty = screen.either("█", "#"), screen.either("·", ".")
    rows = []
    for number, chance in by_round.items():
        if number % every == 0 or number == max(by_round):
            when = msg("After round {n}", n=number) if number else msg("At the start")
            filled = round(chance * cells)
            rows.append((when, f"{chance:.0%}", full * filled + empty * (cells - filled)))
    return screen.lines(screen.grid(rows, right=(1,)))
