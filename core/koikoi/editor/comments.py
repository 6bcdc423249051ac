"""Comments out an entry that cannot stay in a text, and brings it back.

Deleting such an entry would lose its author's work, or leave its comment on another rule.
"""

import re

from koikoi.editor.outline import Entry, Outline
from koikoi.util.text import fold

# How an entry starts once it is commented out. Only the second kind is ever brought back.
REMOVED, SWITCHED_OFF = "# Was: ", "# When on: "
_NEXT_LINE = r"\n *# +\|(?: |$)"
_COMMENTED_OUT = rf"(?:{REMOVED}|{SWITCHED_OFF}|# +\|)"
_SWITCHED_OFF = re.compile(rf"\n *{SWITCHED_OFF}((.+?):.*(?:{_NEXT_LINE}.*)*)", re.MULTILINE)


def start_with_comments(outline: Outline, at: int) -> int:
    """Where the comment lines directly above an entry start, or `at` if it has none."""
    column = outline.column(at)
    comment = re.compile(rf" {{0,{column}}}(?!{_COMMENTED_OUT})(?=#)")
    while outline.starts_line(at) and (line := outline.line_start(at)):
        if not (above := comment.match(outline.bare, outline.line_start(line - 1))):
            break
        at = above.end()
    return at


def end_with_comments(outline: Outline, entry: Entry) -> int:
    """Where an entry's last line ends, or the last of the comment lines that belong to it."""
    deeper = outline.column(entry.start) + 1
    rest = re.compile(rf".*(?:\n(?: {{{deeper},}}#| *{_COMMENTED_OUT}).*)*")
    found = rest.match(outline.bare, entry.value.end)
    assert found is not None
    return found.end()


def is_commented(outline: Outline, entry: Entry) -> bool:
    """Whether there is a comment above an entry's lines, on them, or indented below them."""
    first = outline.line_start(entry.start) + outline.margin(entry.start)
    lines = outline.bare[start_with_comments(outline, first) : end_with_comments(outline, entry)]
    return "#" in re.sub(f"{_COMMENTED_OUT}.*", "", lines)


def commented_out(outline: Outline, start: int, end: int, label: str) -> str:
    """A part of the text as comment lines, each after a line break."""
    margin = outline.margin(start)
    first, *others = re.split(rf"\n {{0,{margin}}}", outline.text[start:end])
    bar = "#".ljust(len(label) - 2) + "|"
    lines = [label + first, *(f"{bar} {line}" if line else bar for line in others)]
    return "".join(f"\n{' ' * margin}{line}" for line in lines)


def restored(outline: Outline, entry: Entry) -> list[str]:
    """For each `# When on:` comment with this entry's key, the text with that entry restored."""
    assert entry.key is not None
    text, texts = outline.text, []
    for found in _SWITCHED_OFF.finditer(text):
        if fold(found[2].strip("'\" ")) == fold(entry.key.text):
            margin = "\n" + " " * outline.margin(entry.start)
            lines = re.split(_NEXT_LINE, found[1], flags=re.MULTILINE)
            written = margin.join(lines).replace(f"{margin}\n", "\n\n")
            splices = [(*found.span(), ""), (entry.start, entry.value.end, written)]
            result = text
            for start, end, new in sorted(splices, reverse=True):
                result = result[:start] + new + result[end:]
            texts.append(result)
    return texts
