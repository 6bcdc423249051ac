"""Draws the log of play, the current question and a round's outcome in the terminal."""

from collections.abc import Iterable
from typing import assert_never

from rich.text import Text

from koikoi.presentation.scene.names import NOTHING, move_words
from koikoi.presentation.scene.parts import Choice, Decision, Outcome, Scene, Sentence
from koikoi.presentation.scene.scores import SCORE
from koikoi.presentation.terminal.card_text import coloured, month_label, pieces, with_kind
from koikoi.presentation.terminal.scores import score_lines
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.words.phrases import labelled
from koikoi.util.messages import all_of, msg

_STYLES = {"deal": "bold", "koikoi": "bold magenta", "rule": "yellow"}


def _by_clause(words: str, screen: Screen, style: str = "") -> list[Text]:
    """Lines that break at the text's pauses, so that a name stays beside its number."""
    return screen.flow("", pieces(words, screen, style), "", indent=2)


def log_lines(log: Iterable[Sentence], screen: Screen) -> list[Text]:
    """The log of play. The clauses of a turn share a line if they fit."""
    return [
        line for told in log for line in _by_clause(told.text, screen, _STYLES.get(told.kind, ""))
    ]


def outcome_lines(outcome: Outcome, screen: Screen) -> list[Text]:
    lines = screen.lines(screen.text(outcome.headline, "bold"))
    for score in outcome.scores:
        is_plain = len(outcome.scores) == 1 and outcome.result.ending == "stop"
        lines += score_lines(score, screen, SCORE if is_plain else labelled(SCORE, score.name))
    for note in outcome.notes:
        lines += _by_clause(note, screen)
    if outcome.verdict:
        lines += [Text(), *screen.lines(screen.text(outcome.verdict, "bold"))]
    return lines


def question_lines(scene: Scene, decision: Decision, screen: Screen) -> list[Text]:
    """The question and its numbered choices, which go between the table and the prompt."""
    note = coloured(decision.note, screen)
    match decision.kind:
        case "play":  # the hand has the first numbers
            labels = [_new_move(c, screen) for c in decision.choices if c.move.kind != "play"]
            others = _numbered(labels, len(scene.hand) + 1)
            lead = screen.padded(msg("Or", context="before the moves that play no card"), 5, "bold")
            if len(others) == len(decision.choices):  # there is no card to play instead
                return screen.lines(note) + screen.flow("", others, "   ")
            lines = screen.flow(lead, others, "   ") if others else []
            return lines + screen.lines(note) if decision.note else lines
        case "ask":
            labels = [_new_move(choice, screen) for choice in decision.choices]
            return screen.lines(note) + screen.flow("", _numbered(labels), "   ")
        case "take":
            labels = [coloured(capture_words(c, scene), screen) for c in decision.choices]
            return screen.flow("", [note, *_numbered(labels)], "   ", indent=2)
        case "choose":
            labels = [screen.text(_in_full(choice, screen)) for choice in decision.choices]
            return screen.lines(note) + screen.flow("", _numbered(labels), "   ")
        case "call":
            assert decision.score is not None
            total = msg("Stopping now pays") if decision.payments else msg("Score so far")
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
    return coloured(words, screen)


def capture_words(choice: Choice, scene: Scene) -> str:
    """The cards of a capture. One of another month than the capturing card's has its month."""
    names = [
        with_kind(card)
        if scene.pending and card.month == scene.pending.month
        else labelled(month_label(card.month, scene.eleventh_month), with_kind(card))
        for card in choice.move.cards
    ]
    return all_of(names) or NOTHING


def _in_full(choice: Choice, screen: Screen) -> str:
    return labelled(screen.beside(choice.label, choice.japanese), choice.detail)
