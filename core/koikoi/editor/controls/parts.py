"""The data classes of the editor's controls. The page draws them without knowing any key."""

from dataclasses import dataclass, field
from typing import Any, Literal

from koikoi.editor.formula_parts import Amount, Clause, Condition
from koikoi.editor.rewrite import Route
from koikoi.rules.texts import is_text
from koikoi.util.messages import msg, translated

Kind = Literal[
    "switch",
    "number",
    "text",
    "languages",  # a text that is given by language
    "translation",  # one language of such a text
    "condition",  # always, never, or a formula
    "conditions",  # several of those, each under a label
    "choice",
    "checks",  # any number of the choices
    "cards",  # a list whose names are picked from the deck, or from the choices
    "list",
    "mapping",  # entries under names that the author gives
    "table",  # rows, to which one can be added
    "group",
    "row",  # a group with a switch, unless its value is None
    "yaml",  # a value of a shape that no other kind fits, as text
]
# Where a formula stands, which decides what it may read
Place = Literal["yaku", "modifier", "deal", "turn"]


@dataclass(frozen=True)
class Choice:
    value: Any
    label: str
    help: str = ""


@dataclass(frozen=True)
class Override:
    """A value of the draft's own that keeps a ticked choice from having its full effect."""

    choice: Any
    words: str
    # Setting this value at this route lets the choice take effect.
    route: Route
    value: Any


@dataclass(frozen=True)
class Builder:
    """What it takes to build a control's formula from choices."""

    place: Place
    # What a new condition says, and the number that a new amount starts from
    first_clause: Clause
    base: int
    # None unless the value is a formula that choices can show
    parts: Condition | Amount | None = None
    sentence: str = ""
    note: str = ""


@dataclass
class Control:
    """One value of a draft. Setting it is `changed(draft, route, value)`; None takes it out."""

    route: Route
    kind: Kind
    label: str
    help: str = ""
    # None where nothing is set, or where what is written cannot be read
    value: Any = None
    inherited: Any = None
    # Whether the draft's own text sets it, and whether it would be gone without that
    is_own: bool = False
    is_removable: bool = False
    # Whether it is in sight from the start: a number on its group's line, or a group as open
    is_first: bool = False
    # Whether it waits behind a second fold until it is set
    is_rare: bool = False
    step: int = 1
    minimum: float | None = None
    maximum: float | None = None
    may_be_off: bool = False
    takes_formula: bool = False
    choices: list[Choice] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    # The ids of cards that picture it
    cards: list[str] = field(default_factory=list)
    children: list["Control"] = field(default_factory=list)
    # The words for adding a child, and its first value. With words and no blank, cards make it.
    # For a number that is off, the blank is what it is switched on as.
    adding: str = ""
    blank: Any = None
    # The languages that a text could be given in too
    languages: list[Choice] = field(default_factory=list)
    builder: Builder | None = None

    @property
    def holds_formulas(self) -> bool:
        return self.takes_formula or self.kind == "condition"

    def words_for(self, value: Any) -> str:
        """A value as this control would show it."""
        if listed := [choice.label for choice in self.choices if choice.value == value]:
            return listed[0]
        if isinstance(value, bool):
            return msg("on", context="a switch") if value else msg("off", context="a switch")
        return translated(value) if is_text(value) else str(value)


@dataclass(frozen=True)
class Section:
    """Some top-level controls. The first section has no title, and is never folded away."""

    title: str
    controls: list[Control]
