"""Calls the function of a plugin's yaku, modifier or deal check.

Cython compiles this with the kernel, since a Python yaku goes through it at every turn.
"""

from koikoi.kernel.facts import Snapshot
from koikoi.rules.history import History
from koikoi.rules.plugin_code import FAILURES, PluginCode, failure, takes_history
from koikoi.rules.position import Position
from koikoi.rules.rulebook import Rulebook


class RuleFunction:
    """A plugin's function of a Position, as the kernel calls it: with `State.facts`."""

    def __init__(self, code: PluginCode, rules: Rulebook, inside_yaku: bool) -> None:
        self.code = code
        self.function = code.function
        self.rules = rules
        self.inside_yaku = inside_yaku
        self.wants_history = takes_history(code.function)

    def answer(self, facts: Snapshot) -> None:
        """Write the function's checked answer in `facts`."""
        code = self.code
        position = Position.__new__(Position)
        position._place(self.rules, facts, self.inside_yaku)
        facts.read_beyond_captured = self.wants_history
        try:
            if self.wants_history:
                value = self.function(position, History(self.rules, facts))
            else:
                value = self.function(position)
        except FAILURES as error:
            raise failure(code.plugin, code.file, code.role, error) from error
        facts.answer = 0 if value is False else 1 if value is True else code.whole_number(value)
