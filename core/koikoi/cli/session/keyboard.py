"""Reads answers from a person, or from a pipe."""

import sys

from rich.text import Text

from koikoi.presentation.terminal.guide import COMMANDS
from koikoi.presentation.terminal.screen import Screen
from koikoi.util.languages import languages
from koikoi.util.messages import msg, render
from koikoi.util.text import fold


class QuitError(Exception):
    """The player typed quit, or the input ended."""


def ask(prompt: str, screen: Screen) -> str:
    """One line of input. Raises QuitError at the end of input."""
    screen.console.print(screen.text(prompt, "bold"), end=" ", soft_wrap=True)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except OSError:  # the terminal has gone
        line = ""
    # A terminal echoes what is typed. Elsewhere, the transcript should show it too.
    if not (line.endswith("\n") and at_terminal(screen)):
        screen.say_whole(line.strip()[:200])
    if not line:
        raise QuitError
    return line.strip()


def word_of(answer: str) -> str:
    """An answer as it is compared: folded, and without the mark that may follow a number."""
    return fold(answer).strip(".。)")


def is_typed(answer: str, *words: str) -> bool:
    """Whether an answer is one of some printed words, in any language."""
    printed = (word_of(render(word, lang)) for word in words for lang in languages())
    return word_of(answer) in filter(None, printed)


def confirm(question: str, screen: Screen) -> bool:
    """Ask a question to which the answer is no, unless it is clearly yes."""
    # Translators: Both "y" and your word for "yes" are taken for yes.
    answer = ask(msg("{question} [y/N]", question=question), screen)
    return is_typed(answer, "y", msg("yes", context="an answer to type"))


def show_pages(lines: list[Text], screen: Screen) -> None:
    """Print lines, waiting after each screenful if someone is there to read them."""
    size = max(screen.console.height - 2, 5) if at_terminal(screen) else len(lines)
    screen.show(lines[:size])
    while lines := lines[size:]:
        answer = ask(msg("[q: enough] Press Enter for more:"), screen)
        if is_typed(answer, COMMANDS["quit"][0]):
            raise QuitError
        if answer:
            return
        screen.show(lines[:size])


def at_terminal(screen: Screen) -> bool:
    """Whether someone is both watching and typing."""
    return screen.is_terminal and bool(sys.stdin) and sys.stdin.isatty()
