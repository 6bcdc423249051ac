"""Reads answers from a person, or from a pipe."""

import sys

from rich.text import Text

from koikoi.presentation.terminal.screen import Screen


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


def show_pages(lines: list[Text], screen: Screen) -> None:
    """Print lines, waiting after each screenful if someone is there to read them."""
    size = max(screen.console.height - 2, 5) if at_terminal(screen) else len(lines)
    screen.show(lines[:size])
    while lines := lines[size:]:
        answer = ask("[q: enough] Press Enter for more:", screen)
        if answer.lower() == "quit":
            raise QuitError
        if answer:
            return
        screen.show(lines[:size])


def at_terminal(screen: Screen) -> bool:
    """Whether someone is both watching and typing."""
    return screen.is_terminal and bool(sys.stdin) and sys.stdin.isatty()
