"""Writes docs/table.svg: the screen of a real `koikoi play` in an 80x24 terminal."""

import os
import re
import sys
import tempfile
from pathlib import Path

import pexpect
import pyte
from rich.console import Console
from rich.text import Text

PICTURE = Path(__file__).parents[1] / "table.svg"
COMMAND = ["play", "--seed", "12"]
TURNS = 3
COLOURS = {"brown": "yellow", "brightblue": "bright_blue", "default": ""}


def play():
    screen = pyte.Screen(80, 24)
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_DATA_HOME": folder, "TERM": "xterm", "PYTHONUTF8": "1"}
        game = pexpect.spawn(
            sys.executable, ["-m", "koikoi", *COMMAND], env=environment, dimensions=(24, 80)
        )
        for turn in range(TURNS + 1):
            game.expect(r"quit\]:")
            pyte.ByteStream(screen).feed(game.before + game.after)
            if turn < TURNS:
                game.sendline(
                    [*re.findall(r"(\d+)\).* takes ", "\n".join(screen.display[-9:])), "1"][0]
                )
        game.close(force=True)
    return screen


def main():
    screen = play()
    console = Console(width=80, record=True)
    heading = max(row for row, line in enumerate(screen.display) if " Round " in line)
    start = max(row for row in range(heading) if screen.display[row].startswith("You played"))
    for row in range(start, screen.cursor.y + 1):
        cells = (screen.buffer[row][column] for column in range(80))
        parts = ((c.data, f"{COLOURS.get(c.fg, c.fg)} {'bold' * c.bold}".strip()) for c in cells)
        console.print(Text.assemble(*parts), soft_wrap=True)
    svg = console.export_svg(title="koikoi play", unique_id="table")
    # The picture must not fetch a font from the web.
    before, after = svg[: svg.index("@font-face")], svg[svg.index(".table-matrix") :]
    PICTURE.write_text(before + after, encoding="utf-8")


if __name__ == "__main__":
    main()
