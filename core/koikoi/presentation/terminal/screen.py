"""Wraps rich to lay out and print text on a terminal or a pipe, in any encoding."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console, ConsoleDimensions, RenderableType
from rich.table import Table
from rich.text import Text

from koikoi.presentation.terminal.line_breaks import Prose
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import joined, render
from koikoi.util.text import printable

_PIPE_WIDTH, _PIPE_HEIGHT = 80, 25
_NARROWEST, _WIDEST = 20, 110


class _Console(Console):
    @property  # type: ignore[misc]
    def size(self) -> ConsoleDimensions:
        # rich believes COLUMNS=0, and then prints nothing.
        columns, lines = shutil.get_terminal_size((_PIPE_WIDTH, _PIPE_HEIGHT))
        width = max(min(columns - self.legacy_windows, _WIDEST), _NARROWEST)
        return ConsoleDimensions(width, lines)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # the command line decides what a closed pipe means


class Screen:
    """An output stream for a reader of `lang`.

    Strings go through `text`, which translates messages, and lets nothing act as markup or a
    control code.
    """

    def __init__(self, stream: TextIO, lang: str = ENGLISH) -> None:
        self.stream = stream
        self.lang = lang
        self.is_terminal = self.stream.isatty()
        self.console = _Console(
            file=self.stream,
            width=_PIPE_WIDTH,  # given these, rich leaves the environment to `size`
            height=_PIPE_HEIGHT,
            force_terminal=self.is_terminal,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            markup=False,
            emoji=False,
            highlight=False,
        )

    @property
    def width(self) -> int:
        known = self.is_terminal or "COLUMNS" in os.environ
        return self.console.width if known else _PIPE_WIDTH

    def can_show(self, text: str) -> bool:
        """Whether the stream's encoding has every character."""
        return self._encodable(text) == text

    def either(self, fine: str, plain: str = "") -> str:
        """`fine` if the stream can encode it, or else `plain`."""
        return fine if self.can_show(render(fine, self.lang)) else plain

    def beside(self, name: str, second: str) -> str:
        """A name, and then its second name if the reader has one that the stream can encode."""
        return joined((name, second), " ") if render(self.either(second), self.lang) else name

    def text(self, words: str, style: str = "") -> Text:
        """One line of plain text. Unencodable characters are escaped now, to keep widths right."""
        return Text(self._encodable(printable(render(words, self.lang))), style)

    def padded(self, words: str, width: int, style: str = "") -> Text:
        """A label that fills a column of `width` cells, and always ends in a space."""
        label = self.text(words, style)
        label.pad_right(max(width - label.cell_len, 1))
        return label

    def lines(self, renderable: RenderableType) -> list[Text]:
        """Anything that rich can draw, as lines that fit the screen."""
        options = self.console.options.update(width=self.width)
        renderable = Prose.assemble(renderable) if isinstance(renderable, Text) else renderable
        lines = []
        for segments in self.console.render_lines(renderable, options, pad=False):
            lines.append(Text.assemble(*((part.text, part.style or "") for part in segments)))
            lines[-1].rstrip()
        return lines

    def hanging(self, lead: str | Text, body: str | Text) -> list[Text]:
        """`body` wrapped in a column of its own, to the right of `lead`."""
        lead, body = (self.text(part) if isinstance(part, str) else part for part in (lead, body))
        if lead.cell_len > self.width // 2:
            return self.lines(lead) + self.hanging("  ", body)
        room = self.width - lead.cell_len
        wrapped = Prose.assemble(body).wrap(self.console, room, overflow="fold")
        lines = [
            Text.assemble(" " * lead.cell_len if n else lead, line)
            for n, line in enumerate(wrapped)
        ]
        for line in lines:
            line.rstrip()
        return lines

    def flow(
        self, lead: str | Text, items: Iterable[Text], separator: str, indent: int = 0
    ) -> list[Text]:
        """Wrap items after `lead`, breaking lines only between items where possible."""
        label = self.text(lead, "dim") if isinstance(lead, str) else lead
        between = self.text(separator, "dim")
        lines: list[Text] = []
        for item in items:
            longer = Text.assemble(lines[-1], between, item) if lines else None
            if longer and label.cell_len + cell_len(longer.plain.rstrip()) <= self.width:
                lines[-1] = longer
            else:
                lines.append(Text.assemble(" " * indent if lines else "", item))
        return self.hanging(label, Text("\n").join(lines))

    def grid(
        self,
        rows: Iterable[Iterable[str | Text]],
        right: Iterable[int] = (),
        gap: int = 2,
    ) -> Table:
        """Rows in aligned columns. Those in `right` align right."""
        cells = [[self.text(c) if isinstance(c, str) else c for c in row] for row in rows]
        table = Table.grid(padding=(0, gap, 0, 0))
        for column in range(max(map(len, cells), default=0)):
            table.add_column(justify="right" if column in right else "left", overflow="fold")
        for row in cells:
            table.add_row(*map(Prose.assemble, row))
        return table

    def say(self, words: str = "", style: str = "") -> None:
        """Print a paragraph, wrapped."""
        self.show(self.lines(self.text(words, style)))

    def say_whole(self, words: str, style: str = "") -> None:
        """Print one line unbroken, for paths and commands that people copy."""
        self.show([self.text(words, style)])

    def show(self, lines: Iterable[Text]) -> None:
        """Print lines as they are."""
        if kept := list(lines):
            self.console.print(Text("\n").join(kept), soft_wrap=True)

    @contextmanager
    def waiting(self, words: str) -> Iterator[None]:
        """Show a temporary status line while the block runs, if the stream is a terminal."""
        line = self.text(joined((words, "...")), "dim")
        line.truncate(self.width - 1)
        if self.is_terminal:
            self.console.print(line, end="")
        try:
            yield
        finally:
            if self.is_terminal:
                self.stream.write(f"\r{' ' * line.cell_len}\r")

    def clear(self) -> None:
        """Clear the terminal, including its scrollback."""
        self.console.clear()
        if self.is_terminal and not (self.console.is_dumb_terminal or self.console.legacy_windows):
            self.stream.write("\x1b[3J")
        elif self.console.is_dumb_terminal:
            self.stream.write("\n" * 100)

    def _encodable(self, text: str) -> str:
        encoding = self.console.encoding
        return text.encode(encoding, "backslashreplace").decode(encoding)
