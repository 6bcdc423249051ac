"""A variant's rules in sentences, made from the built variant so that they cannot drift."""

from dataclasses import dataclass

from koikoi.hooks.rule_text import TextTable
from koikoi.lint.sample_hands import sample_hand
from koikoi.presentation.sheets.differences import felt_changes
from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.sheets.sections import sections_of, tables_of
from koikoi.presentation.words.second_names import second_name
from koikoi.presentation.words.settings import in_japanese
from koikoi.rules.cards import Card
from koikoi.rules.rows import Yaku, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant
from koikoi.util.messages import msg

_MOST_PICTURES = 10


@dataclass(frozen=True)
class YakuEntry:
    """One yaku as the sheet shows it."""

    title: str
    japanese: str
    points: str
    rule: str
    example: tuple[Card, ...]


@dataclass(frozen=True)
class RuleSheet:
    """The text of a rule sheet, ready for any format and any reader.

    `tables` has those that follow a section's sentences, by its title.
    """

    title: str
    description: str
    source: str
    sections: dict[str, list[str]]
    tables: dict[str, list[TextTable]]
    yaku: list[YakuEntry]
    game: str
    japanese: str
    deck: tuple[Card, ...]
    eleventh_month: str


def rule_sheet(variant: Variant, parent: Variant | None = None) -> RuleSheet:
    """The rules that are in force. With a `parent`, the sheet opens with what differs from it."""
    rules = InForce(variant)
    yaku = [
        YakuEntry(
            title_of(row),
            second_name(title_of(row), row.japanese),
            rules.rows.worth(row),
            rules.told(row.description or rules.rows.yaku(row), f"yaku.{row.id}"),
            _pictured(row, variant),
        )
        for row in rules.yaku
    ]
    tables = tables_of(rules)
    sections = sections_of(rules, parent)
    if parent:
        title: str = msg("What differs from {parent}", parent=parent.name)
        sections = {title: felt_changes(parent, variant)} | sections
    return RuleSheet(
        variant.name,
        variant.description,
        variant.source,
        {title: lines for title, lines in sections.items() if lines or title in tables},
        tables,
        yaku,
        variant.game,
        second_name(variant.game, in_japanese(variant, "game", "こいこい")),
        tuple(variant.deck),
        variant.eleventh_month,
    )


def _pictured(yaku: Yaku, variant: Variant) -> tuple[Card, ...]:
    """A sample of a few named cards would look like the only way, so those are all shown."""
    match [Need.read(clause) for clause in yaku.needs]:
        case [Need(of=names, count=int(count), excluded=())] if not yaku.months:
            cards = tuple(card for card in variant.deck if card.id in names)
            if count < len(cards) == len(names) <= _MOST_PICTURES:
                return cards
    return sample_hand(yaku, variant)
