"""A rule sheet for the terminal, in Markdown, and as a page to print."""

import re
from itertools import groupby

from rich.text import Text

from koikoi.presentation.sheets.rule_sheet import RuleSheet
from koikoi.presentation.terminal.card_text import coloured, with_kind
from koikoi.presentation.terminal.screen import Screen
from koikoi.rules.cards import MONTH_NAMES
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import as_text, localized
from koikoi.util.text import printable


def sheet_lines(sheet: RuleSheet, screen: Screen) -> list[Text]:
    lines = screen.lines(screen.text(sheet.title, "bold underline"))
    for note in (sheet.description, sheet.source and f"Source: {sheet.source}"):
        lines += screen.lines(screen.text(note)) if note else []
    for title, sentences in sheet.sections.items():
        lines += [Text(), screen.text(title, "bold")]
        for words in sentences:
            lines += screen.hanging("  - ", words)
    lines += [Text(), Text("Yaku", "bold")]
    widest = max((len(entry.points) for entry in sheet.yaku), default=0)
    indent = " " * (widest + 4)
    for entry in sheet.yaku:
        name = screen.text(f"{entry.title} {screen.either(entry.japanese)}".strip(), "bold")
        lines += screen.hanging(f"  {entry.points:>{widest}}  ", name)
        lines += screen.hanging(indent, entry.rule)
        if entry.example:
            lines += screen.flow(
                f"{indent}Example: ", (coloured(as_text(c), screen) for c in entry.example), " "
            )
    return lines


def sheet_markdown(sheet: RuleSheet, lang: str = ENGLISH) -> str:
    sheet = localized(sheet, lang)
    blocks = [f"# {_escaped(sheet.title)}", _escaped(sheet.description)]
    blocks.append(sheet.source and f"Source: {_escaped(sheet.source)}")
    for title, sentences in sheet.sections.items():
        bullets = "\n".join(f"- {_escaped(words)}" for words in sentences)
        blocks += [f"## {_escaped(title)}", bullets]
    rows = [["Yaku", "Points", "Rule", "Example"], ["---", "---:", "---", "---"]]
    for entry in sheet.yaku:
        title, example = f"{entry.title} {entry.japanese}", ", ".join(map(str, entry.example))
        cells = (title, entry.points, entry.rule, example)
        rows.append([_escaped(cell) for cell in cells])
    blocks += ["## Yaku", "\n".join(f"| {' | '.join(row)} |" for row in rows)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup, HTML or the start of a list."""
    inline = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", printable(text).strip())
    inline = inline.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", inline)


def sheet_html(sheet: RuleSheet, lang: str = ENGLISH) -> str:
    from koikoi.presentation.pages import page

    by_month = groupby(sheet.deck, lambda card: card.month)
    months = [(n or "", MONTH_NAMES[n - 1] if n else "", list(cards)) for n, cards in by_month]
    return page(
        "rule_sheet.html",
        lang,
        sheet=sheet,
        months=months,
        caption=with_kind,
    )
