"""Define, check and play house rules for Koi-Koi.

The names below, and those of `koikoi.testing`, are the public API. Nothing else is.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from koikoi.rules.position import Pile, Position
    from koikoi.rules.result import Result, Scoresheet
    from koikoi.rules.rows import DealCheck, Modifier, Yaku
    from koikoi.rules.variant import Variant
    from koikoi.study.findings import Findings, Study
    from koikoi.study.simulation import StudyInterrupt, simulate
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
    "Pile",
    "PluginError",
    "Position",
    "Problem",
    "Record",
    "RecordError",
    "Result",
    "RuleError",
    "Scoresheet",
    "Study",
    "StudyInterrupt",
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

# Each name is imported when it is first used, so that `koikoi --help` pays for none of them.
_MODULES = {
    "analysis.validation": "validate",
    "bots.registry": "load_bot",
    "cards": "DECK Card CardSet",
    "config.loading": "load_variant",
    "errors": (
        "Diagnostic IllegalMoveError KoikoiError NotationError "
        "PluginError RecordError RuleError VariantError"
    ),
    "game.events": "Event",
    "game.match": "Bot Match",
    "game.moves": "Move",
    "game.reading": "load_record",
    "game.record": "Deal Record",
    "game.verifying": "replay",
    "game.view": "View",
    "hooks.specs": "Problem hookimpl",
    "rules.position": "Pile Position",
    "rules.result": "Result Scoresheet",
    "rules.rows": "DealCheck Modifier Yaku",
    "rules.variant": "Variant",
    "study.findings": "Findings Study",
    "study.simulation": "StudyInterrupt simulate",
    "study.statistics": "Estimate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"koikoi.{module}"), name)
                return value
        raise AttributeError(f"module 'koikoi' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
