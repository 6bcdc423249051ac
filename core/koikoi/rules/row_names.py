"""Finds the yaku, or other row, that a person means by a name in any language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from koikoi.rules.texts import in_every_language
from koikoi.util.errors import NotationError
from koikoi.util.languages import ENGLISH, languages
from koikoi.util.messages import any_of, by_reader, catalogued, code, msg, render
from koikoi.util.text import STRAY, choose_from, did_you_mean, fold, nearest, quote


def title_from(row_id: str) -> str:
    """What a row with no name is called: its id in title case."""
    return " ".join(word[:1].upper() + word[1:] for word in row_id.split("-"))


@dataclass(frozen=True)
class Named:
    """What one row is called. Its `name` knows its languages."""

    id: str
    name: str = ""
    japanese: str = ""
    is_on: bool = True

    @classmethod
    def off(cls, table: str, row_id: str) -> "Named":
        """A row of which a built variant keeps only the id. The catalogues may know its name."""
        return cls(row_id, catalogued(title_from(row_id), f"{table}.{row_id}.name"), is_on=False)

    def printed(self) -> list[str]:
        """Its names for every reader, folded."""
        names = in_every_language(self.name).values()
        typeable = (str(name) for name in (*names, self.japanese) if not STRAY.search(name))
        return [fold(name) for name in typeable if name]


class RowNames:
    """The rows of one table. No catalogue is read until something other than an id is typed."""

    def __init__(self, rows: Iterable[Named]) -> None:
        self._rows = {fold(row.id): row for row in rows}

    def matches(self, typed: str) -> list[str]:
        """The ids that fit best: by id, or else by printed name, or else by nickname.

        A row that is on is preferred to one that is off.
        """
        name = fold(typed)
        if name in self._rows:
            return [self._rows[name].id]
        others = _nicknames().get(name, ())
        printed = self._by_name.get(name, [])
        nicknamed = [row for other in others for row in self._by_name.get(other, ())]
        for is_on in (True, False):
            for rows in (printed, nicknamed):
                if ids := [row.id for row in rows if row.is_on == is_on]:
                    return list(dict.fromkeys(ids))
        return []

    def find(self, typed: str) -> str | None:
        """The id that a name stands for, if any. Raises NotationError if it fits several."""
        ids = self.matches(typed)
        if len(ids) > 1:
            raise NotationError(ambiguous(typed, ids))
        return ids[0] if ids else None

    def spellings(self) -> list[str]:
        """Every id, printed name and nickname, folded."""
        nicknames = (other for name in self._by_name for other in _nicknames().get(name, ()))
        return [*self._rows, *self._by_name, *nicknames]

    def guess(self, typed: str) -> str:
        """A hint with the row of which this is most likely a misspelling. Empty if none is near."""
        if close := nearest(typed, (row.id for row in self._rows.values())):
            return did_you_mean(close)
        if not (close := nearest(typed, self.spellings())):
            return ""
        return self.for_readers(lambda names: did_you_mean(*names), self.matches(close)[:1])

    def hint(self, typed: str) -> str:
        """The `guess`, or else the choices."""
        return self.guess(typed) or self.for_readers(choose_from)

    def for_readers(self, say: Callable[[list[str]], str], ids: Iterable[str] = ()) -> str:
        """What `say` makes of some rows, or of all, as each reader would type them."""
        rows = [self._rows[fold(one)] for one in ids] or self._rows.values()
        return by_reader(
            {lang: say([self._as_typed(row, lang) for row in rows]) for lang in languages()}
        )

    def _as_typed(self, row: Named, lang: str) -> str:
        name = render(row.name, lang)
        is_translated = name != render(row.name, ENGLISH)
        return name if is_translated and self.matches(name) == [row.id] else row.id

    @cached_property
    def _by_name(self) -> dict[str, list[Named]]:
        found: dict[str, list[Named]] = {}
        for row in self._rows.values():
            for name in row.printed():
                found.setdefault(name, []).append(row)
        return found


def ambiguous(typed: str, ids: Iterable[str]) -> str:
    """Says that a name fits several rows."""
    return msg("{name} could mean {ids}", name=quote(typed), ids=any_of(map(code, ids)))


@cache
def _nicknames() -> dict[str, list[str]]:
    lines = (files("koikoi.variants") / "nicknames.txt").read_text("utf-8").splitlines()
    groups = [list(map(fold, line.split(","))) for line in lines if not line.startswith("#")]
    return {name: group for group in groups for name in group}
