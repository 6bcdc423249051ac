"""Define, check and play house rules for Koi-Koi.

The public API is the names below, and those of `koikoi.effects`, `koikoi.env` and `koikoi.testing`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used, so that `koikoi --help` pays for none of them.
# A new one goes in this table, and in the imports below, which are for type checkers.
_MODULES = {
    "lint.validation": "validate",
    "game.bots.registry": "load_bot",
    "rules.cards": "DECK Card CardSet",
    "loader.loading": "load_variant",
    "util.errors": (
        "Diagnostic IllegalMoveError KoikoiError NotationError "
        "PluginError RecordError RuleError VariantError"
    ),
    "util.messages": "msg",
    "rules.events": "Event",
    "game.match": "Bot Match",
    "rules.ledger": "LedgerEntry",
    "rules.moves": "Move",
    "game.record_reader": "load_record",
    "game.record": "Deal Record",
    "game.replay": "replay",
    "game.view": "View",
    "hooks.options": "Options Schema",
    "hooks.sheet_parts": "Paragraph RuleTable",
    "hooks.specs": "Problem hookimpl",
    "rules.combinations": "Combination",
    "rules.people": "Handicap",
    "rules.position": "Pile Position Side",
    "rules.result": "Result Scoresheet",
    "rules.rows": "DealCheck Modifier Yaku",
    "rules.variant": "Variant",
    "presentation.scene.builder": "describe",
    "presentation.scene.parts": "Scene",
    "reviews.parts": "Review ReviewedMove",
    "reviews.reviewer": "review",
    "study.findings": "Findings Study",
    "study.simulation": "StudyInterrupt simulate",
    "study.statistics": "Estimate",
}

if TYPE_CHECKING:
    from koikoi.game.bots.registry import load_bot as load_bot
    from koikoi.game.match import Bot as Bot
    from koikoi.game.match import Match as Match
    from koikoi.game.record import Deal as Deal
    from koikoi.game.record import Record as Record
    from koikoi.game.record_reader import load_record as load_record
    from koikoi.game.replay import replay as replay
    from koikoi.game.view import View as View
    from koikoi.hooks.options import Options as Options
    from koikoi.hooks.options import Schema as Schema
    from koikoi.hooks.sheet_parts import Paragraph as Paragraph
    from koikoi.hooks.sheet_parts import RuleTable as RuleTable
    from koikoi.hooks.specs import Problem as Problem
    from koikoi.hooks.specs import hookimpl as hookimpl
    from koikoi.lint.validation import validate as validate
    from koikoi.loader.loading import load_variant as load_variant
    from koikoi.presentation.scene.builder import describe as describe
    from koikoi.presentation.scene.parts import Scene as Scene
    from koikoi.reviews.parts import Review as Review
    from koikoi.reviews.parts import ReviewedMove as ReviewedMove
    from koikoi.reviews.reviewer import review as review
    from koikoi.rules.cards import DECK as DECK
    from koikoi.rules.cards import Card as Card
    from koikoi.rules.cards import CardSet as CardSet
    from koikoi.rules.combinations import Combination as Combination
    from koikoi.rules.events import Event as Event
    from koikoi.rules.ledger import LedgerEntry as LedgerEntry
    from koikoi.rules.moves import Move as Move
    from koikoi.rules.people import Handicap as Handicap
    from koikoi.rules.position import Pile as Pile
    from koikoi.rules.position import Position as Position
    from koikoi.rules.position import Side as Side
    from koikoi.rules.result import Result as Result
    from koikoi.rules.result import Scoresheet as Scoresheet
    from koikoi.rules.rows import DealCheck as DealCheck
    from koikoi.rules.rows import Modifier as Modifier
    from koikoi.rules.rows import Yaku as Yaku
    from koikoi.rules.variant import Variant as Variant
    from koikoi.study.findings import Findings as Findings
    from koikoi.study.findings import Study as Study
    from koikoi.study.simulation import StudyInterrupt as StudyInterrupt
    from koikoi.study.simulation import simulate as simulate
    from koikoi.study.statistics import Estimate as Estimate
    from koikoi.util.errors import Diagnostic as Diagnostic
    from koikoi.util.errors import IllegalMoveError as IllegalMoveError
    from koikoi.util.errors import KoikoiError as KoikoiError
    from koikoi.util.errors import NotationError as NotationError
    from koikoi.util.errors import PluginError as PluginError
    from koikoi.util.errors import RecordError as RecordError
    from koikoi.util.errors import RuleError as RuleError
    from koikoi.util.errors import VariantError as VariantError
    from koikoi.util.messages import msg as msg

    __version__: str
else:
    _MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name == "__version__":
            value = import_module("importlib.metadata").version("koikoi")
        elif name in ("effects", "env", "testing"):
            value = import_module(f"koikoi.{name}")
        elif name in _MODULE_OF:
            value = getattr(import_module(f"koikoi.{_MODULE_OF[name]}"), name)
        else:
            raise AttributeError(f"module 'koikoi' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
