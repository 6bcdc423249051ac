"""The `Record` of a match, and saving it as JSON. `record_reader` loads one."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from koikoi.game.json_text import RawJson, json_text, without_none
from koikoi.game.places import at
from koikoi.rules.cards import Card
from koikoi.rules.moves import Move
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import RecordError
from koikoi.util.files import reason, write_atomically
from koikoi.util.messages import listed, msg, paragraph

FORMAT = 1
HUMAN = "human"  # in `seats`, instead of a bot's name
_DEFAULT_BOT = "search"
LABELS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Deal:
    """The cards of one deal and the decisions made. `payments` is None until it ends."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    field: tuple[Card, ...]
    stock: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    payments: tuple[int, ...] | None = None

    @cached_property
    def _text(self) -> RawJson:
        """The deal's JSON, cached because a match is saved after every move."""
        return RawJson(json_text(_deal_document(self), 2))


@dataclass(frozen=True)
class Difference:
    """A saved deal that the current rules would play or score differently. It counts as saved.

    `deal` is an index of `Record.deals`. `due` is what the rules now pay each seat, if that is all
    that differs. `problem` names the deal and the move, and may name hidden cards and a plugin's
    files. The string of a Difference is a sentence that anyone may read.
    """

    deal: int
    saved: tuple[int, ...] | None
    due: tuple[int, ...] | None
    problem: str

    def _as_text(self) -> str:
        if self.saved is None:
            return msg(
                "Today's rules do not allow a move of this deal, so it goes on from before that."
            )
        if self.due is None:
            today = msg("Today's rules would not go this way.")
        else:
            today = msg("Today's rules give {points}.", points=_signed(self.due))
        kept = msg("The deal counts as it was saved: {points}.", points=_signed(self.saved))
        return paragraph(today, kept)

    def __str__(self) -> str:
        return str(self._as_text())


def _signed(points: Sequence[int]) -> str:
    return listed(f"{number:+}" if number else "0" for number in points)


@dataclass(frozen=True)
class Record:
    """A match, finished or not. `totals` is None until it is over.

    `players` are labels. `seats` and `seed` let `koikoi play` resume it. `warnings` says
    where this machine's plugins differ from the record's, and `differences` where today's rules
    give something other than what was saved.
    """

    variant: Variant
    deals: tuple[Deal, ...]
    players: tuple[str, ...] = LABELS[:2]
    totals: tuple[int, ...] | None = None
    seats: tuple[str, ...] | None = None
    seed: int | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False)
    differences: tuple[Difference, ...] = field(default=(), compare=False, kw_only=True)
    # Keys that another program added, to be written back as they were
    _others: Mapping[str, Any] = field(
        default_factory=dict, compare=False, repr=False, kw_only=True
    )

    def __post_init__(self) -> None:
        if self.players == LABELS[:2]:  # the default, for however many seats there are
            object.__setattr__(self, "players", LABELS[: self.variant.players])

    def to_document(self) -> dict[str, Any]:
        """The record as plain data, in format 1."""
        return self._document([_deal_document(deal) for deal in self.deals])

    def _document(self, deals: Sequence[object]) -> dict[str, Any]:
        rules = rules_document(self.variant)
        document = {
            "format": FORMAT,
            "requires": rules["requires"],
            "players": list(self.players),
            "seats": self.seats and list(self.seats),
            "seed": self.seed,
            "totals": self.totals and list(self.totals),
            "plugins": rules.get("plugins"),
            "variant": rules["variant"],
            "deals": deals,
        }
        return without_none(document) | dict(self._others)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record atomically. Raises RecordError."""
        document = self._document([deal._text for deal in self.deals])
        try:
            write_atomically(Path(path), json_text(document) + "\n")
        except OSError as error:
            problem = msg("cannot save the game: {cause}", cause=reason(error))
            raise RecordError(at(path, problem)) from error


def people_of(record: Record) -> list[int]:
    """The seats that people played, as far as the record tells."""
    return [seat for seat, kind in enumerate(record.seats or record.players) if kind == HUMAN]


def with_seats(record: Record) -> Record:
    """The record with `seats` filled in. The default is one person against bots."""
    if record.seats:
        return record
    seats = (HUMAN, *[_DEFAULT_BOT] * (record.variant.players - 1))
    has_names = record.players != LABELS[: len(seats)]
    return replace(record, seats=seats, players=record.players if has_names else seats)


def rules_document(variant: Variant) -> dict[str, Any]:
    """The `requires`, `plugins` and `variant` keys, which embed the rules in a saved file."""
    plugins = [without_none(asdict(info)) for info in rulebook(variant).plugins]
    rules = variant.to_document()
    keys = {"requires": rules["requires"], "plugins": plugins or None, "variant": rules}
    return without_none(keys)


def _deal_document(deal: Deal) -> dict[str, Any]:
    document = {
        "dealer": deal.dealer,
        "hands": [list(map(str, hand)) for hand in deal.hands],
        "field": list(map(str, deal.field)),
        "stock": list(map(str, deal.stock)),
        "moves": list(map(str, deal.moves)),
        "points": deal.payments and list(deal.payments),
    }
    return without_none(document)


def reseated(record: Record, seat: int, kind: str) -> Record:
    """The record with a seat given to a person or a bot. A name that somebody chose stays."""
    seats, labels = list(record.seats or ()), list(record.players)
    if labels[seat] == seats[seat]:
        labels[seat] = kind
    seats[seat] = kind
    return replace(record, seats=tuple(seats), players=tuple(labels))
