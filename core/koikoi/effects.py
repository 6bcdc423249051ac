"""For plugins that remember, ask and act: what their hooks are given, and what they return."""

from koikoi.rules.counters import Counter
from koikoi.rules.effects import (
    Add,
    AddCards,
    Ask,
    Capture,
    Draw,
    Effect,
    EndRound,
    Flip,
    GivePass,
    NewMove,
    NextTurn,
    Pay,
    Play,
    Redeal,
    RemoveCards,
    Reset,
    Show,
    Then,
    ToField,
    ToHand,
)
from koikoi.rules.history import History
from koikoi.rules.table import Table

__all__ = [
    "Add",
    "AddCards",
    "Ask",
    "Capture",
    "Counter",
    "Draw",
    "Effect",
    "EndRound",
    "Flip",
    "GivePass",
    "History",
    "NewMove",
    "NextTurn",
    "Pay",
    "Play",
    "Redeal",
    "RemoveCards",
    "Reset",
    "Show",
    "Table",
    "Then",
    "ToField",
    "ToHand",
]
