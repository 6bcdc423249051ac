"""Define, check and play house rules for Koi-Koi.

The names below, and those of `koikoi.testing`, are the public API. Nothing else is.
"""

from koikoi.analysis.validation import validate
from koikoi.bots.registry import load_bot
from koikoi.cards import DECK, Card, CardSet
from koikoi.config.loading import load_variant
from koikoi.errors import (
    Diagnostic,
    IllegalMoveError,
    KoikoiError,
    NotationError,
    PluginError,
    RecordError,
    RuleError,
    VariantError,
)
from koikoi.game.events import Event
from koikoi.game.match import Bot, Match
from koikoi.game.moves import Move
from koikoi.game.reading import load_record
from koikoi.game.record import Deal, Record
from koikoi.game.verifying import replay
from koikoi.game.view import View
from koikoi.hooks.specs import Problem, hookimpl
from koikoi.rules.position import Position
from koikoi.rules.result import Result, Scoresheet
from koikoi.rules.rows import DealCheck, Modifier, Yaku
from koikoi.rules.variant import Variant
from koikoi.study.findings import Findings, Study
from koikoi.study.simulation import simulate
from koikoi.study.statistics import Estimate

__all__ = [
    "DECK",
    "Bot",
    "Card",
    "CardSet",
    "Deal",
    "DealCheck",
    "Diagnostic",
    "Estimate",
    "Event",
    "Findings",
    "IllegalMoveError",
    "KoikoiError",
    "Match",
    "Modifier",
    "Move",
    "NotationError",
    "PluginError",
    "Position",
    "Problem",
    "Record",
    "RecordError",
    "Result",
    "RuleError",
    "Scoresheet",
    "Study",
    "Variant",
    "VariantError",
    "View",
    "Yaku",
    "hookimpl",
    "load_bot",
    "load_record",
    "load_variant",
    "replay",
    "simulate",
    "validate",
]
