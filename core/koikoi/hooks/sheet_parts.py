"""What `koikoi_rule_text` may return beside plain text."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from koikoi.util.messages import Wording


@dataclass(frozen=True)
class Paragraph:
    """Words that stand in the place of koikoi's own sentence for each key in `replaces`."""

    text: Wording
    _: KW_ONLY
    replaces: str | Sequence[str] = ()


@dataclass(frozen=True)
class RuleTable:
    """A table for the rule sheet. Each row has a cell for each heading."""

    title: Wording
    headings: Sequence[Wording]
    rows: Sequence[Sequence[Wording | int]]
