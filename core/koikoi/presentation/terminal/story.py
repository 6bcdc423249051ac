"""Draws the log of play, the current question and a round's outcome in the terminal."""

import re
from collections.abc import Iterable
from typing import assert_never

from rich.text import Text

from koikoi.presentation.scene.names import move_words
from koikoi.presentation.scene.parts import Choice, Decision, Outcome, Scene, Sentence
from koikoi.presentation.terminal.card_text import full_name, listed, month_label, with_kind
from koikoi.presentation.terminal.scores import score_lines
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.cards import EVERY_CARD, Card

_STYLES = {"deal": "bold", "koikoi": "bold magenta", "rule": "yellow"}


def _coloured(words: str, cards: Iterable[Card], screen: Screen, style: str = "") -> Text:
    text = screen.text(words, style)
    for card in cards:
        text.highlight_regex(rf"(?<![\w-]){card.id}(?![\w-])", full_name(card).style or None)
    return text


def _by_clause(words: str, screen: Screen) -> list[Text]:
    """Lines that break at commas and semicolons, so that a name stays beside its number."""
    clauses = [screen.text(clause) for clause in re.split("(?<=[,;]) ", words)]
    return screen.flow("", clauses, " ", indent=2)


def log_lines(log: Iterable[Sentence], screen: Screen) -> list[Text]:
    """The log of play. The clauses of a turn share a line if they fit."""
    lines = []
    for told in log:
        parts = re.split(r"(?<=;) ", told.text) if told.kind == "turn" else [told.text]
        clauses = [
            _coloured(part, told.cards, screen, _STYLES.get(told.kind, "")) for part in parts
        ]
        lines += screen.flow("", clauses, " ", indent=2)
    return lines


def outcome_lines(outcome: Outcome, screen: Screen) -> list[Text]:
    lines = screen.lines(screen.text(outcome.headline, "bold"))
    for score in outcome.scores:
        is_plain = len(outcome.scores) == 1 and outcome.result.ending == "stop"
        lines += score_lines(score, screen, "Score" if is_plain else f"Score: {score.name}")
    for note in outcome.notes:
        lines += _by_clause(note, screen)
    if outcome.verdict:
        lines += [Text(), *screen.lines(screen.text(outcome.verdict, "bold"))]
    return lines


def question_lines(scene: Scene, decision: Decision, screen: Screen) -> list[Text]:
    """The question and its numbered choices, which go between the table and the prompt."""
    note = _coloured(decision.note, EVERY_CARD, screen)
    match decision.kind:
        case "play":  # the hand has the first numbers
            labels = [_new_move(c, screen) for c in decision.choices if c.move.kind != "play"]
            others = _numbered(labels, len(scene.hand) + 1)
            lines = screen.flow(Text("Or   ", "bold"), others, "   ") if others else []
            return lines + screen.lines(note) if decision.note else lines
        case "ask":
            labels = [_new_move(choice, screen) for choice in decision.choices]
            return screen.lines(note) + screen.flow("", _numbered(labels), "   ")
        case "take":
            labels = [_capture(choice, scene.pending) for choice in decision.choices]
            return screen.flow("", [note, *_numbered(labels)], "   ", indent=2)
        case "choose":
            labels = [screen.text(_in_full(choice, screen)) for choice in decision.choices]
            return screen.lines(note) + screen.flow("", _numbered(labels), "   ")
        case "call":
            assert decision.score is not None
            total = "Stopping now pays" if decision.payments else "Score so far"
            lines = score_lines(decision.score, screen, total)
            for risk in decision.risks:
                lines += _by_clause(risk, screen)
            labels = [screen.text(_in_full(choice, screen), "bold") for choice in decision.choices]
            return lines + screen.flow("", _numbered(labels), "    ")
    assert_never(decision.kind)


def _numbered(labels: Iterable[Text], first: int = 1) -> list[Text]:
    return [Text.assemble((f"{n}) ", "bold"), label) for n, label in enumerate(labels, first)]


def _new_move(choice: Choice, screen: Screen) -> Text:
    words = _in_full(choice, screen) if choice.move.kind == "pass" else move_words(choice.move)
    return _coloured(words, choice.move.cards, screen)


def _capture(choice: Choice, pending: Card | None) -> Text:
    return listed(
        with_kind(card)
        if pending and card.month == pending.month
        else Text.assemble(f"{month_label(card.month)}: ", with_kind(card))
        for card in choice.move.cards
    )


def _in_full(choice: Choice, screen: Screen) -> str:
    name = f"{choice.label} {screen.either(choice.japanese)}".strip()
    return f"{name}: {choice.detail}" if choice.detail else name
