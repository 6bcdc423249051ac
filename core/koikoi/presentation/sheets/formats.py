"""A rule sheet for the terminal, in Markdown, and as a page to print."""

import re
from functools import partial
from itertools import groupby

from rich.padding import Padding
from rich.text import Text

from koikoi.hooks.rule_text import TextTable
from koikoi.presentation.sheets.rule_sheet import RuleSheet
from koikoi.presentation.terminal.card_text import coloured
from koikoi.presentation.terminal.screen import Screen
from koikoi.presentation.words.card_sets import set_noun
from koikoi.presentation.words.phrases import labelled, sentence
from koikoi.presentation.words.second_names import language_of_name, second_name
from koikoi.rules.card_names import (
    JOKER,
    RIBBON_MONTHS,
    card_name,
    group_name,
    month_name,
    month_number,
)
from koikoi.rules.cards import KINDS, Card
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import as_text, listed, msg, render
from koikoi.util.text import printable

_YAKU = msg("Yaku", context="rule sheet")
_COLUMNS = (
    msg("Yaku", context="a column of a rule sheet"),
    msg("Points", context="a column of a rule sheet"),
    msg("Rule", context="a column of a rule sheet"),
    msg("Example", context="a column of a rule sheet"),
)


def _source(sheet: RuleSheet) -> str:
    return sheet.source and msg("Source: {source}", source=sheet.source)


def _sections(sheet: RuleSheet) -> dict[str, list[str]]:
    """The rules for a format that has no pictures, from which to tell a card's kind."""
    kinds = []
    for kind in KINDS:
        if names := dict.fromkeys(card_name(card.id) for card in sheet.deck if card.kind == kind):
            kinds.append(sentence(labelled(group_name(kind), listed(names))))
    return sheet.sections | {msg("The kinds of card", context="rule sheet"): kinds}


def sheet_lines(sheet: RuleSheet, screen: Screen) -> list[Text]:
    lines = screen.lines(screen.text(sheet.title, "bold underline"))
    for note in filter(None, (sheet.description, _source(sheet))):
        lines += screen.lines(screen.text(note))
    for title, sentences in _sections(sheet).items():
        lines += [Text(), screen.text(title, "bold")]
        for words in sentences:
            lines += screen.hanging("  - ", words)
        for table in sheet.tables.get(title, ()):
            lines += [Text(), *_table_lines(table, screen)]
    lines += [Text(), screen.text(_YAKU, "bold")]
    points = [screen.text(entry.points) for entry in sheet.yaku]
    indent = " " * (max((text.cell_len for text in points), default=0) + 4)
    lead = Text(indent) + screen.text(msg("Example: "), "dim")
    for entry, worth in zip(sheet.yaku, points, strict=True):
        name = screen.text(screen.beside(entry.title, entry.japanese), "bold")
        lines += screen.hanging(Text.assemble(indent[worth.cell_len + 2 :], worth, "  "), name)
        lines += screen.hanging(indent, entry.rule)
        if entry.example:
            cards = [coloured(as_text(card), screen) for card in entry.example]
            lines += screen.flow(lead, cards, msg(" ", context="between the cards of an example"))
    return lines


def _table_lines(table: TextTable, screen: Screen) -> list[Text]:
    headings = [screen.text(heading, "dim") for heading in table.headings]
    grid = screen.grid([headings, *table.rows], right=_of_numbers(table))
    title = screen.hanging("  ", screen.text(table.title, "bold")) if table.title else []
    return [*title, *screen.lines(Padding.indent(grid, 4))]


def _of_numbers(table: TextTable) -> list[int]:
    """The columns that have only whole numbers, and so align right."""
    columns = enumerate(zip(*table.rows, strict=True))
    return [n for n, cells in columns if all(re.fullmatch(r"-?\d+", cell) for cell in cells)]


def sheet_markdown(sheet: RuleSheet, lang: str = ENGLISH) -> str:
    text = partial(_escaped, lang)
    blocks = [f"# {text(sheet.title)}", text(sheet.description), text(_source(sheet))]
    for title, sentences in _sections(sheet).items():
        blocks += [f"## {text(title)}", "\n".join(f"- {text(words)}" for words in sentences)]
        for table in sheet.tables.get(title, ()):
            cells = [[*map(text, row)] for row in (table.headings, *table.rows)]
            blocks += [table.title and f"**{text(table.title)}**"]
            blocks += [_markdown_table(cells, _of_numbers(table))]
    rows = [[*map(text, _COLUMNS)]]
    for entry in sheet.yaku:
        name = f"{text(entry.title)} {text(entry.japanese)}".strip()
        example = listed(card_name(card.id) for card in entry.example)
        rows.append([name, *map(text, (entry.points, entry.rule, example))])
    blocks += [f"## {text(_YAKU)}", _markdown_table(rows, right=[1])]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown_table(rows: list[list[str]], right: list[int]) -> str:
    """The first row has the headings. The columns in `right` align right."""
    rule = ["---:" if column in right else "---" for column in range(len(rows[0]))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))


def _escaped(lang: str, text: str) -> str:
    """Text that no Markdown reader takes for markup, HTML or the start of a list."""
    inline = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", printable(render(text, lang)).strip())
    inline = inline.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", inline)


def sheet_html(sheet: RuleSheet, lang: str = ENGLISH) -> str:
    from koikoi.presentation.pages import page

    return page(
        "rule_sheet.html",
        lang,
        sheet=sheet,
        game=second_name(sheet.title, sheet.game),
        source=_source(sheet),
        months=_months(sheet, lang),
        card_name=card_name,
        caption=partial(_caption, lang),
        of_numbers=_of_numbers,
        render=render,
        language_of_name=language_of_name,
    )


def _months(sheet: RuleSheet, lang: str) -> list[tuple[int, str, str, list[Card]]]:
    """The number, the flower, the name and the cards of each month, in the reader's order."""
    eleventh, months, jokers = sheet.eleventh_month, {}, []
    for month, group in groupby(sheet.deck, lambda card: card.month):
        cards = list(group)
        if month:
            n = month_number(month, eleventh, lang)
            months[n] = n, group_name(cards[0].flower), month_name(month, eleventh), cards
        else:
            jokers = [(0, JOKER, "", cards)]
    return [*(months[n] for n in sorted(months)), *jokers]


def _caption(lang: str, card: Card) -> tuple[str, str]:
    """A card's name under its month's heading, and its kind if the name does not tell that."""
    if card.kind == "ribbon":
        sorts = (sort for sort, months in RIBBON_MONTHS.items() if card.month in months)
        return set_noun(next(sorts, "ribbon"), 1), ""
    if card.month and card.id[-1].isdigit():
        return group_name(card.kind), ""
    name, kind = render(card_name(card.id), lang), render(group_name(card.kind), lang)
    return name, "" if kind in name or not card.month else kind
