"""The `Entry`: one deal as the players report it, and its conversion to and from JSON."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal

from koikoi.game.places import at
from koikoi.rules.assumed_state import check_in_deck, reading_of
from koikoi.rules.cards import Card, CardSet, distinct_cards, find_card, mask_of
from koikoi.rules.moves import Move
from koikoi.rules.rows import DealCheck
from koikoi.rules.sets import KIND_OF_READING
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import KoikoiError, NotationError
from koikoi.util.messages import code, msg, paragraph
from koikoi.util.text import fold, printable, quote, suggest

Ending = Literal["stop", "exhausted", "deal-check", "plugin", "counted"]
MOST_PEOPLE = 10
KEYS_OF_PEOPLE = ("playing", "away", "blank", "sales", "side_payments", "buy_ins")
_OF_ANY = ("sides", "dealt_to_field", "stock", "counted_as", "brief", *KEYS_OF_PEOPLE)
_OF_PLAY = (*_OF_ANY, "calls", "field", "counters", "answers", "dealt_hands")
_OF_HANDS = ("cards_left", "hands", "hand_sizes")
_KEYS_BY_ENDING: dict[Ending, tuple[str, ...]] = {
    "stop": ("winner", *_OF_HANDS, *_OF_PLAY),
    "exhausted": _OF_PLAY,
    "deal-check": ("winner", "deal_check", "shown", "hands", *_OF_ANY),
    "plugin": ("winner", "score", "priced_with", "void", *_OF_HANDS, *_OF_PLAY),
    "counted": ("winner", "score", *_OF_HANDS, *_OF_PLAY),
}


@dataclass(frozen=True)
class SideEntry:
    """What is known of a side. schemas/scorebook.schema.json describes each field."""

    captured: tuple[Card, ...] = ()
    chaff: int = 0
    rest: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    paid: int = 0
    improved: bool = False
    passed_up: int | None = None
    rulings: tuple[tuple[str, int], ...] = ()
    owes: int | None = None
    holds: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Sale:
    """What someone who was forced out sold: some `cards`, or else for some `points`."""

    seller: int
    cards: tuple[Card, ...] = ()
    points: int = 0


@dataclass(frozen=True)
class SidePayment:
    payer: int
    receiver: int
    points: int
    note: str = ""


@dataclass(frozen=True)
class BuyIn:
    player: int
    points: int


@dataclass(frozen=True)
class Entry:
    """One deal, with an item in `sides` for each side. The schema describes each field.

    It holds nothing that follows from earlier deals, so that any of those can be corrected. It goes
    by the match's players, of whom there may be more than seats: see `lineup.by_seat`.
    """

    ending: Ending
    winner: int | None = None
    deal_check: str = ""
    shown: tuple[Card, ...] = ()
    score: int | None = None
    priced_with: tuple[tuple[str, tuple[int, ...]], ...] = ()
    void: bool = False
    sides: tuple[SideEntry, ...] = ()
    calls: tuple[int, ...] = ()
    cards_left: int = 0
    hand_sizes: tuple[int | None, ...] = ()
    hands: tuple[tuple[Card, ...], ...] = ()
    stock: int | None = None
    field: tuple[Card, ...] = ()
    dealt_to_field: tuple[Card, ...] = ()
    counted_as: str = ""
    counters: tuple[tuple[str, int], ...] = ()
    answers: tuple[Move, ...] = ()
    dealt_hands: tuple[tuple[Card, ...], ...] = ()
    brief: bool = False
    playing: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    blank: int | None = None
    sales: tuple[Sale, ...] = ()
    side_payments: tuple[SidePayment, ...] = ()
    buy_ins: tuple[BuyIn, ...] = ()


def count_sides(variant: Variant, people: int) -> int:
    """How many totals a match has. Without teams, each person is a side."""
    return rulebook(variant).config.sides if variant.teams else people


def entry_document(entry: Entry | SideEntry | Sale | SidePayment | BuyIn) -> dict[str, Any]:
    """An entry as plain data, omitting fields that have their default values."""
    document: dict[str, Any] = {}
    for spec in fields(entry):
        value = getattr(entry, spec.name)
        if spec.name == "sides":
            if any(sides := list(map(entry_document, value))):
                document["sides"] = sides
        elif value == spec.default:
            continue
        elif spec.name in ("counters", "rulings", "priced_with", "holds"):
            document[spec.name] = {name: _plain(part) for name, part in value}
        else:
            document[spec.name] = _plain(value)
    return document


def _plain(value: object) -> object:
    if isinstance(value, Card | Move):
        return str(value)
    if isinstance(value, Sale | SidePayment | BuyIn):
        return entry_document(value)
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def read_entry(variant: Variant, document: Mapping[str, Any], people: int) -> Entry:
    """Read an entry that has passed the schema. Raises NotationError if these rules forbid it."""
    player, by_player = partial(read_player, people), partial(_by_player, people)

    def hands(named: list[list[str]]) -> tuple[tuple[Card, ...], ...]:
        return by_player([_cards(variant, hand) for hand in named])

    readers: dict[str, Callable[[Any], Any]] = {
        "winner": player,
        "deal_check": lambda name: _check(variant, name).id,
        "shown": partial(_cards, variant),
        "score": int,
        "priced_with": lambda then: tuple(sorted((id, (*map(int, then[id]),)) for id in then)),
        "void": bool,
        "sides": lambda sides: _sides(variant, sides, count_sides(variant, people)),
        "calls": lambda callers: tuple(map(player, callers)),
        "cards_left": int,
        "hand_sizes": lambda sizes: by_player([n if n is None else int(n) for n in sizes]),
        "hands": hands,
        "stock": int,
        "field": partial(_cards, variant),
        "dealt_to_field": partial(_cards, variant),
        "counted_as": lambda kind: KIND_OF_READING[reading_of(rulebook(variant), kind)],
        "counters": lambda changes: _counters(variant, changes, "table"),
        "answers": lambda moves: tuple(map(Move.parse, moves)),
        "dealt_hands": lambda named: hands(named) if any(named) else (),
        "brief": bool,
        "playing": lambda some: tuple(sorted(set(map(player, some)))),
        "away": lambda some: tuple(sorted(set(map(player, some)))),
        "blank": player,
        "sales": lambda sales: tuple(_sales(variant, sales, people)),
        "side_payments": lambda payments: tuple(_side_payments(payments, people)),
        "buy_ins": lambda some: tuple(BuyIn(player(n["player"]), int(n["points"])) for n in some),
    }
    values: dict[str, Any] = {"sides": (SideEntry(),) * count_sides(variant, people)}
    for key, read in readers.items():
        if document.get(key) not in (None, "", [], {}):
            with placed(key):
                values[key] = read(document[key])
    entry = Entry(document["ending"], **values)
    distinct_cards(entry.field, *entry.hands, *(side.captured for side in entry.sides))
    distinct_cards(entry.dealt_to_field, *entry.dealt_hands)
    _check_ending(variant, entry)
    return entry


def read_player(people: int, player: int) -> int:
    if player >= people:
        raise NotationError(
            msg("the seats go from 0 to {last}, and this is {seat}", last=people - 1, seat=player)
        )
    return int(player)


def tidy_name(typed: str) -> str:
    """A name or a note on one line, with no stray spaces."""
    return printable(" ".join(unicodedata.normalize("NFC", typed).split()))


def winner_choices(variant: Variant, check: DealCheck, people: int) -> list[int | None]:
    """The allowed values of `winner` for a deal check. None means that no one seat won by it."""
    if check.then != "win" or check.in_ == "field":
        return [None]  # the dealer wins, and a correction may change who that is
    seats: list[int | None] = list(range(people))
    is_a_tie = variant.both_lucky in ("redeal", "draw")
    return [*seats, None] if is_a_tie else seats


def ending_checks(variant: Variant) -> list[DealCheck]:
    """The deal checks that end a deal."""
    return [one for one in variant.deal_checks.values() if one.then not in ("capture", "pay")]


@contextmanager
def placed(place: str, kind: type[KoikoiError] = NotationError) -> Iterator[None]:
    """Prefix `place` to the message of any error of this kind that the block raises."""
    try:
        yield
    except kind as error:
        raise kind(at(place, error)) from None


@contextmanager
def in_field(field: str) -> Iterator[None]:
    """Mark any error that the block raises as being about one field of a form, such as `price`."""
    try:
        yield
    except KoikoiError as error:
        vars(error).setdefault("field", field)
        raise


def field_of(error: Exception) -> str:
    """The field that `in_field` marked an error with, or ""."""
    return str(vars(error).get("field", ""))


def _check_ending(variant: Variant, entry: Entry) -> None:
    for key in entry_document(entry):
        if key not in ("ending", *_KEYS_BY_ENDING[entry.ending]):
            raise NotationError(
                msg(
                    "{key} does not go with the ending {ending}",
                    key=code(key),
                    ending=code(entry.ending),
                )
            )
    if entry.winner is None and (entry.ending in ("stop", "counted") or entry.score is not None):
        raise NotationError(msg("it lacks the key {key}", key=code("winner")))
    if entry.void and entry.winner is not None:
        raise NotationError(msg("a void deal has no winner"))
    if entry.ending == "plugin" and not rulebook(variant).act_in_play:
        raise NotationError(msg("these rules have no plugin that could end a round"))
    if entry.ending == "deal-check":
        if not entry.deal_check:
            raise NotationError(msg("it lacks the key {key}", key=code("deal_check")))
        choices = winner_choices(variant, variant.deal_checks[entry.deal_check], MOST_PEOPLE)
        if entry.winner not in choices:
            check = quote(entry.deal_check)
            if entry.winner is None:
                raise NotationError(msg("the check {check} needs a winner", check=check))
            raise NotationError(msg("the check {check} takes no winner", check=check))


def _check(variant: Variant, name: str) -> DealCheck:
    checks = {fold(check.id): check for check in ending_checks(variant)}
    if fold(name) not in checks:
        problem = msg("{name} ends no deal in these rules.", name=quote(name))
        raise NotationError(paragraph(problem, suggest(name, checks)))
    return checks[fold(name)]


def _cards(variant: Variant, names: list[str]) -> tuple[Card, ...]:
    [cards] = distinct_cards(map(find_card, names))
    check_in_deck(rulebook(variant), mask_of(cards))
    return tuple(CardSet(cards))


def _by_player(people: int, values: list[Any]) -> tuple[Any, ...]:
    if len(values) != people:
        raise NotationError(
            msg("this match has {n} players, not {given}", n=people, given=len(values))
        )
    return tuple(values)


def _sales(variant: Variant, documents: list[dict[str, Any]], people: int) -> Iterator[Sale]:
    """The sales that have something in them."""
    for sale in documents:
        cards = _cards(variant, sale.get("cards", []))
        seller, points = read_player(people, sale["seller"]), int(sale.get("points") or 0)
        if cards and points:
            raise NotationError(msg("a sale has cards or points, and not both"))
        if cards or points:
            yield Sale(seller, cards, points)


def _side_payments(documents: list[dict[str, Any]], people: int) -> Iterator[SidePayment]:
    """The side payments that are not blank. One with just a note is kept, to be asked about."""
    for payment in documents:
        payer, receiver = (read_player(people, payment[key]) for key in ("payer", "receiver"))
        points, note = int(payment.get("points", 0)), tidy_name(payment.get("note", ""))
        if points or note:
            yield SidePayment(payer, receiver, points, note)


def _sides(variant: Variant, documents: list[dict[str, Any]], count: int) -> tuple[SideEntry, ...]:
    if len(documents) != count:
        raise NotationError(
            msg("these rules have {n} sides, not {given}", n=count, given=len(documents))
        )
    rests = [side for side in documents if side.get("rest")]
    if len(rests) > 1:
        raise NotationError(msg("only one side can have the rest of the cards"))
    if any(side.get("captured") or side.get("chaff") for side in rests):
        raise NotationError(msg("a side that has the rest takes no captured or chaff"))
    return tuple(
        SideEntry(
            _cards(variant, side.get("captured", [])),
            int(side.get("chaff", 0)),
            side.get("rest", False),
            _counters(variant, side.get("counters", {}), "side"),
            int(side.get("paid", 0)),
            side.get("improved", False),
            None if side.get("passed_up") is None else int(side["passed_up"]),
            tuple(sorted((rule, int(n)) for rule, n in side.get("rulings", {}).items())),
            None if side.get("owes") is None else int(side["owes"]),
            tuple(sorted((name, int(n)) for name, n in side.get("holds", {}).items())),
        )
        for side in documents
    )


def _counters(variant: Variant, changes: dict[str, int], per: str) -> tuple[tuple[str, int], ...]:
    counters, found = rulebook(variant).counters, {}
    for name, change in changes.items():
        row = counters.row(name)
        if row.per != per:
            raise NotationError(
                msg("the counter {name} is the whole table's", name=quote(row.id))
                if row.per == "table"
                else msg("the counter {name} is kept for each side", name=quote(row.id))
            )
        if row.id in found:
            raise NotationError(msg("the counter {name} is given twice", name=quote(row.id)))
        found[row.id] = int(change)
    return tuple(sorted((name, change) for name, change in found.items() if change))
