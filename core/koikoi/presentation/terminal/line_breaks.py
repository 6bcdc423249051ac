"""Line breaking for Japanese and Chinese, which rich would break only at spaces."""

import re
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.containers import Lines
from rich.text import Text

# Han characters, kana and full-width marks. Korean has spaces, and breaks at them.
_SPACELESS = "\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"
_OPENING = "「『（［【〈《“‘("
_CLOSING = (
    "、。，．・：；！？」』）］】〉》”’ー〜…々ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ),.:;!?%"
)
# What stays on one line: a character or a word, with its marks, and a number with its neighbours.
_UNBROKEN = re.compile(
    rf"\s*[{_OPENING}]*(?:[^\s{_SPACELESS}{_OPENING}]+|\S)"
    rf"(?:[{_CLOSING}]|[0-9/]+|(?<=[0-9])(?![{_OPENING}])[{_SPACELESS}])*"
)
_HAS_SPACELESS = re.compile(f"[{_SPACELESS}]")


class Prose(Text):
    """Text that may break between characters, though never before a closing mark."""

    def wrap(self, console: Console, width: int, **options: Any) -> Lines:
        if not _HAS_SPACELESS.search(self.plain):
            return super().wrap(console, width, **options)
        paragraphs = self.split(allow_blank=True)
        lines = (line for one in paragraphs for line in one.divide(_breaks(one.plain, width)))
        return Text("\n").join(lines).wrap(console, width, **options)


def _breaks(line: str, width: int) -> list[int]:
    """Where each line but the first begins."""
    starts = [0]
    for unit in _UNBROKEN.finditer(line):
        begins = unit.end() - len(unit[0].lstrip())
        if cell_len(line[starts[-1] : unit.end()]) > width and line[starts[-1] : begins].strip():
            starts.append(begins)
    return starts[1:]
