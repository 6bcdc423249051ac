"""The errors that koikoi raises, and the diagnostics that describe a variant's problems."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from koikoi.util.messages import as_text, code, joined, msg


@dataclass(frozen=True)
class Diagnostic:
    """One problem in a variant. Lines and columns count from 1; 0 means there is none."""

    file: str
    line: int
    column: int
    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str = ""
    source_line: str = ""
    width: int = 1

    @property
    def place(self) -> str:
        """`file:line:column`, or the file alone."""
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def _as_text(self) -> str:
        severity = msg("error") if self.severity == "error" else msg("warning")
        parts = (code(self.place), ": ", severity, ": ", self.message, " [", code(self.code), "]")
        return joined((*parts, "\n  ", self.hint) if self.hint else parts)

    def __str__(self) -> str:
        return str(self._as_text())


class KoikoiError(Exception):
    """The base of every error that koikoi raises on purpose."""

    def _as_text(self) -> str:
        """What `as_text` gives: a message, for any reader. `str` gives its English."""
        return as_text(self.args[0]) if len(self.args) == 1 else super().__str__()

    def __str__(self) -> str:
        return str(self._as_text())


class VariantError(KoikoiError):
    """A variant cannot be built. `diagnostics` has every problem found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def _as_text(self) -> str:
        return joined(self.diagnostics, "\n")


class RecordError(KoikoiError):
    """A game record cannot be read or written, or does not follow its rules."""


class ArgumentError(KoikoiError, TypeError, ValueError):
    """A public function was given an argument of the wrong type or value."""


class NotationError(KoikoiError, ValueError):
    """Text does not name a card, a move or a bot, or the given cards are not a valid position."""


class IllegalMoveError(KoikoiError, ValueError):
    """A move is well formed, but is not legal in the current position."""


class RuleError(KoikoiError):
    """A rule made play impossible, such as by a value over the limit or by endless redeals."""

    def __init__(self, rule: str, problem: str) -> None:
        super().__init__(rule, problem)
        self.rule = rule
        self.problem = problem

    def _as_text(self) -> str:
        # Translators: The problem is what the rule did, such as "gave a value over the limit".
        return msg("the rule {rule} {problem}", rule=code(self.rule), problem=self.problem)


class VoidDealsError(RuleError):
    """A rule makes every deal void, so that no round is ever played."""


class PluginError(KoikoiError):
    """A plugin failed. `file` and `line` say where, if that is known."""

    def __init__(self, plugin: str, problem: str, file: str = "", line: int = 0) -> None:
        super().__init__(plugin, problem, file, line)
        self.plugin = plugin
        self.problem = problem
        self.file = file
        self.line = line

    def _as_text(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        words = msg("plugin {plugin}: {problem}", plugin=code(self.plugin), problem=self.problem)
        return joined((code(place), words), ": ") if place else words


class PluginRuleError(PluginError, RuleError):
    """A RuleError caused by a plugin's rule. It can also be caught as a PluginError."""

    def __init__(self, rule: str, fault: PluginError) -> None:
        KoikoiError.__init__(self, rule, fault)
        self.rule, self.plugin, self.problem = rule, fault.plugin, fault.problem
        self.file, self.line = fault.file, fault.line
