"""What Go-Stop adds to a turn: shakes, bombs, thefts of chaff, and bonuses.

The hooks are here. `options` has what a house may change, and `house` what that comes to. After a
turn, `events` says what happened, and `bonuses` and `thefts` turn that into effects. `text` has the
words for the rule sheet. `events.TurnEvent` explains the Korean terms for a turn. A chongtong is
four of a month in a dealt hand, and pi-bak a loser's want of chaff.
"""

from collections.abc import Iterable, Iterator, Sequence

from koikoi import (
    CardSet,
    Combination,
    LedgerEntry,
    Modifier,
    Move,
    Options,
    Paragraph,
    Pile,
    Position,
    Problem,
    Result,
    RuleTable,
    Schema,
    Variant,
    hookimpl,
    msg,
)
from koikoi.effects import AddCards, Capture, Counter, Effect, NewMove, Table
from koikoi_plugins.go_stop import bombs, bonuses, pushing
from koikoi_plugins.go_stop.checks import problems
from koikoi_plugins.go_stop.events import (
    DISCARD,
    JOKERS,
    LAID,
    PPEOK_CARDS,
    STOLEN_EARLY,
    captured_in_turn,
    events_of_turn,
    holds_now,
    may_have_events,
)
from koikoi_plugins.go_stop.house import house_of
from koikoi_plugins.go_stop.options import bomb_doublings, price_of, schema
from koikoi_plugins.go_stop.sales import Line, sale_lines
from koikoi_plugins.go_stop.text import REASONS, rule_text
from koikoi_plugins.go_stop.thefts import GIVE, give_up, thefts_for


@hookimpl
def koikoi_options_schema() -> Schema:
    return schema()


@hookimpl
def koikoi_rule_text(options: Options, variant: Variant) -> Iterator[str | Paragraph | RuleTable]:
    return rule_text(options, variant)


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    return problems(options, variant)


@hookimpl
def koikoi_counters(options: Options) -> Iterator[Counter]:
    yield Counter(
        "shakes", name=msg("Shakes and bombs"), least=0, description=msg("Each doubles your win.")
    )
    price = price_of(options, "third_ppeok")
    rule = msg(
        "Your third in a round wins {n} times the stake from each opponent, at once.", n=price
    )
    yield Counter("ppeok", name=msg("Ppeok"), least=0, description=rule if price else "")
    yield Counter(PPEOK_CARDS, name=msg("Ppeok months"), holds="cards", shown=False)
    if price := price_of(options, "empty_turns"):
        rule = msg(
            "These are your turns running that capture nothing, not even a joker. The fifth wins "
            "{n} times the stake from each opponent, at once (heodang).",
            n=price,
        )
        yield Counter(bonuses.EMPTY_TURNS, name=msg("Empty turns"), least=0, description=rule)
    house = house_of(options)
    notes = [LAID, STOLEN_EARLY] * house.steals_as_laid + [DISCARD] * house.watches_discards
    yield from (Counter(note, holds="cards", per="table", shown=False) for note in notes)
    if options["pushes"]:
        yield from pushing.COUNTERS


@hookimpl
def koikoi_modifiers(options: Options) -> Iterator[Modifier]:
    rule = msg("Double the score for each of your shakes and three-card bombs.")
    if bomb_doublings(options, 2) or bomb_doublings(options, 4):
        rule = msg("Double the score for each of your shakes, and as each of your bombs says.")
    doubling = '2 ** counter("shakes")'
    yield Modifier("shakes", name=msg("Shakes and bombs"), times=doubling, description=rule)

    most = options["pi_bak_up_to"]
    rule = msg(
        "If you have 10 chaff or more, a loser with 1 to {n} pays double. A double chaff counts "
        "as two.",
        n=most,
    )
    when = f'captured("chaff") >= 10 and 1 <= opponent_captured("chaff") <= {most}'
    yield Modifier(
        "pi-bak", name=msg("Pi-bak"), when=when, times=2, per_payer=True, description=rule
    )
    if options["pushes"]:
        yield pushing.DOUBLING


@hookimpl(when=lambda options: house_of(options).offers_chongtong)
def koikoi_after_deal(options: Options, table: Table) -> Effect | None:
    return bonuses.offer_dealt_chongtong(table) if house_of(options).offers_chongtong else None


@hookimpl(when=lambda options: bombs.may_bar_cards(house_of(options)))
def koikoi_playable(options: Options, position: Position, playable: CardSet) -> CardSet:
    return bombs.playable_singly(house_of(options), position, playable)


@hookimpl(when=lambda options: bombs.may_have_moves(house_of(options)))
def koikoi_moves(options: Options, table: Table) -> list[NewMove]:
    return bombs.moves_for(house_of(options), table)


@hookimpl
def koikoi_make_move(options: Options, table: Table, move: Move) -> Iterable[Effect] | None:
    match move.name:
        case "shake":
            return bombs.shake(table, move)
        case "bomb":
            return bombs.bomb(house_of(options), move)
        case "win":
            return bonuses.fixed_win(options, table, "chongtong")
        case pushing.PUSH:
            return [pushing.NOTE_PUSH]
        case name if name in bonuses.FIXED_WINS:
            return [bonuses.end_round(options, table, name)]
        case name if name.startswith(GIVE):
            return give_up(house_of(options), table, move)
    return None  # to play on, or to take a win


def jokers_matter(options: Options) -> bool:
    return bool(house_of(options).steals_as_laid or options["jokers"]["chongtong"])


@hookimpl(when=jokers_matter)
def koikoi_after_joker(options: Options, table: Table) -> Iterator[Effect]:
    house = house_of(options)
    yield from bonuses.drawn_chongtong(options, table)
    if house.steals_as_laid:
        yield AddCards(LAID, captured_in_turn(house, table) & JOKERS)
        yield from thefts_for(["laid_joker"], house, table)


@hookimpl(when=lambda options: house_of(options).changes_stacks)
def koikoi_stack(options: Options, table: Table, cards: CardSet) -> CardSet | None:
    house = house_of(options)
    if not house.changes_stacks:
        return None
    if not holds_now(options, table, "ppeok"):
        return CardSet()
    buried = options["jokers"]["buried"]
    if buried == "turned-and-laid":
        return cards | captured_in_turn(house, table) & JOKERS
    return cards if buried else cards - JOKERS


def turns_that_matter(options: Options) -> str | bool:
    house = house_of(options)
    return house.counts_empty_turns or house.watches_discards or may_have_events(house)


@hookimpl(when=turns_that_matter)
def koikoi_after_turn(options: Options, table: Table) -> list[Effect]:
    house = house_of(options)
    taken = captured_in_turn(house, table)
    events = events_of_turn(house, table, taken)
    effects: list[Effect] = []
    if "ppeok" in events and (played := table.played):
        effects += bonuses.for_ppeok(options, table, played)
    elif "ttadak" in events:
        effects += bonuses.for_ttadak(options, table)
    elif "last_ppeok" in events and options["last_ppeok_captures"] and table.turned:
        effects.append(Capture(table.turned, why=REASONS["last_ppeok"]))
    if taken and events:
        effects += thefts_for(events, house, table)
    if house.counts_empty_turns:
        effects += bonuses.count_empty_turns(options, table, taken)
    if house.watches_discards:
        effects += bombs.note_discard(table)
    return effects


@hookimpl(when=lambda options: options["pushes"] and "has_winner")
def koikoi_before_scoring(options: Options, table: Table, winner: int | None) -> Effect | None:
    return None if winner is None else pushing.offer_push(options, table)


@hookimpl(when=lambda options: options["pushes"] and f'counter("{pushing.PUSHED}")')
def koikoi_payments(options: Options, table: Table, result: Result) -> list[LedgerEntry] | None:
    return pushing.still_owed(table, result) if options["pushes"] else None


@hookimpl(when=lambda options: options["pushes"])
def koikoi_after_round(options: Options, table: Table, result: Result) -> Effect | None:
    return pushing.carry_pushes(table, result) if options["pushes"] else None


@hookimpl
def koikoi_sale(
    options: Options, hand: Pile, people: int, combinations: Sequence[Combination]
) -> list[Line]:
    return sale_lines(options, hand, people, combinations)
