"""A variant's rules in sentences, made from the built variant so that they cannot drift."""

from dataclasses import dataclass

from koikoi.lint.idle_rows import why_idle
from koikoi.lint.sample_hands import sample_hand
from koikoi.presentation.sheets.differences import felt_changes
from koikoi.presentation.sheets.sections import Sections
from koikoi.presentation.words.scoring import RowWords
from koikoi.presentation.words.settings import in_japanese
from koikoi.rules.cards import Card
from koikoi.rules.rows import Yaku, title_of
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant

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
    """The text of a rule sheet, ready for any format."""

    title: str
    description: str
    source: str
    sections: dict[str, list[str]]
    yaku: list[YakuEntry]
    game: str
    japanese: str
    deck: tuple[Card, ...]


def rule_sheet(variant: Variant, parent: Variant | None = None) -> RuleSheet:
    """The rules that are in force. With a `parent`, the sheet opens with what differs from it."""
    words, sections = RowWords(variant), Sections(variant, parent).by_title()
    yaku = [
        YakuEntry(
            title_of(row),
            row.japanese,
            words.yaku_points(row),
            row.description or words.yaku(row),
            _pictured(row, variant),
        )
        for row in variant.yaku.values()
        if not why_idle(row, variant)
    ]
    told = [line for part in sections.values() for line in part] + [entry.rule for entry in yaku]
    # A description may speak of the month in other words.
    for table in (variant.yaku, variant.modifiers, variant.deal_checks):
        told += [words.rule(row) for row in table.values() if row.description]
    if any("round's month" in line for line in told):
        sections["The match"].append("The round's month is January in round 1, and so on in turn.")
    if parent:
        sections = {f"What differs from {parent.name}": felt_changes(parent, variant)} | sections
    filled = {title: lines for title, lines in sections.items() if lines}
    about = variant.name, variant.description, variant.source
    japanese = in_japanese(variant, "game", "こいこい")
    return RuleSheet(*about, filled, yaku, variant.game, japanese, tuple(variant.deck))


def _pictured(yaku: Yaku, variant: Variant) -> tuple[Card, ...]:
    """A sample of a few named cards would look like the only way, so those are all shown."""
    match [Need.read(clause) for clause in yaku.needs]:
        case [Need(of=names, count=int(count), excluded=())] if not yaku.months:
            cards = tuple(card for card in variant.deck if card.id in names)
            if count < len(cards) == len(names) <= _MOST_PICTURES:
                return cards
    return sample_hand(yaku, variant)
