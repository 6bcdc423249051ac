"""The moves and questions that plugins put before a seat. They are plain data, kept in a state."""

from typing import NamedTuple

from koikoi.errors import PluginError


class Site(NamedTuple):
    """The line of a plugin's hook that asked for something."""

    plugin: str
    hook: str
    file: str
    line: int

    def error(self, problem: str) -> PluginError:
        return PluginError(self.plugin, f"{self.hook} {problem}", self.file, self.line)


class Offer(NamedTuple):
    """A new move, or an answer to a question. One that `is_free` does not stand for a card."""

    site: Site
    name: str
    cards: int
    label: str
    is_free: bool
    is_required: bool


class Question(NamedTuple):
    seat: int
    text: str
    answers: tuple[Offer, ...]
