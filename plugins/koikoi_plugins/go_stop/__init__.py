"""What Go-Stop adds to a turn: shakes, bombs, thefts of chaff, and bonuses.

The hooks are here. After a turn, `events` says what happened, and `bonuses` and `thefts` turn that
into effects. `text` has the words for the rule sheet. `events.TurnEvent` explains the Korean terms
for a turn. A chongtong is four of a month in a dealt hand, and pi-bak a loser's want of chaff.
"""

from collections.abc import Iterator, Sequence

from koikoi import (
    DECK,
    Combination,
    Modifier,
    Move,
    Options,
    Pile,
    Problem,
    Schema,
    Variant,
    hookimpl,
    msg,
)
from koikoi.effects import Add, Capture, Counter, Effect, GivePass, NewMove, Play, Show, Table
from koikoi_plugins.go_stop.bonuses import answer_chongtong, bonuses_for, offer_chongtong
from koikoi_plugins.go_stop.events import MONTHS, TurnEvent, events_of_turn
from koikoi_plugins.go_stop.options import schema
from koikoi_plugins.go_stop.sales import Line, sale_lines
from koikoi_plugins.go_stop.text import REASONS, rule_text
from koikoi_plugins.go_stop.thefts import GIVE, GIVE_FIRST, give_up, thefts_for

# Moves and effects never change, so the common ones are made once. That keeps studies fast.
COUNT_SHAKE = Add("shakes")
SHAKES = {card.id: NewMove("shake", card, label=msg("Shake, and play")) for card in DECK}
BOMB_LABELS = {card.month: msg("Bomb the {flower}", flower=card.flower_name) for card in DECK}
PLAYS = {card.id: Play(card) for card in DECK}


@hookimpl
def koikoi_options_schema() -> Schema:
    return schema()


@hookimpl
def koikoi_rule_text(options: Options) -> Iterator[str]:
    return rule_text(options)


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    if "stake" not in variant.counters:
        yield Problem(
            msg("a fixed win is multiplied by the stake"), msg("Switch on carried-stake.")
        )
    if "bombs" in variant.plugins:
        yield Problem(
            msg("it has bombs of its own"), msg("Switch off the plugin bombs."), "plugins.bombs"
        )
    if variant.capture != "after-flip":
        yield Problem(msg("a ppeok needs capture: after-flip"), msg("Set that."), "capture")
    if options["chongtong_is_optional"] and "chongtong" in variant.deal_checks:
        hint = msg("Under deal_checks, set chongtong: off.")
        yield Problem(msg("the deal check pays a chongtong before its holder can choose"), hint)


@hookimpl
def koikoi_counters(options: Options) -> Iterator[Counter]:
    yield Counter(
        "shakes", name=msg("Shakes and bombs"), least=0, description=msg("Each doubles your win.")
    )
    ppeok = msg(
        "A ppeok is a turn whose two cards stay on the field in a stack. Your third in a round "
        "wins {n} times the stake from each opponent, at once.",
        n=options["base_points"],
    )
    yield Counter("ppeok", name=msg("Ppeok"), least=0, description=ppeok)
    yield Counter("ppeok-months", name=msg("Ppeok months"), holds="cards", shown=False)


@hookimpl
def koikoi_modifiers(options: Options) -> Iterator[Modifier]:
    rule = msg("Double the score for each of your shakes and three-card bombs.")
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


@hookimpl
def koikoi_after_deal(options: Options, table: Table) -> Effect | None:
    return offer_chongtong(table) if options["chongtong_is_optional"] else None


@hookimpl
def koikoi_moves(options: Options, table: Table) -> list[NewMove] | None:
    if not (groups := table.hand.by_month(2 if options["two_card_bombs"] else 3)):
        return None
    moves = []
    for held in groups:
        first, *_ = held
        on_field = len(table.field & MONTHS[first.month])
        if on_field and on_field + len(held) == 4:
            moves.append(NewMove("bomb", held, label=BOMB_LABELS[first.month]))
        elif not on_field and len(held) >= 3:
            moves += [SHAKES[card.id] for card in held]
    return moves


@hookimpl
def koikoi_make_move(options: Options, table: Table, move: Move) -> list[Effect]:
    if move.name == "shake":
        card = move.cards[0]
        return [Show(table.hand & MONTHS[card.month]), COUNT_SHAKE, PLAYS[card.id]]
    if move.name == "bomb":
        bomb = [Capture(MONTHS[move.cards[0].month]), GivePass(len(move.cards) - 1)]
        return [*bomb, COUNT_SHAKE] if len(move.cards) == 3 else bomb
    if move.name in (GIVE, GIVE_FIRST):
        return give_up(options, table, move)
    return answer_chongtong(options, table, move)


@hookimpl
def koikoi_after_turn(options: Options, table: Table) -> list[Effect] | None:
    if not (events := events_of_turn(options, table)):
        return None
    effects = [*bonuses_for(events, options, table), *thefts_for(events, options, table)]
    if options["last_ppeok_captures"] and TurnEvent.LAST_PPEOK in events and table.turned:
        return [Capture(table.turned, why=REASONS[TurnEvent.LAST_PPEOK]), *effects]
    return effects


@hookimpl
def koikoi_sale(
    options: Options, hand: Pile, people: int, combinations: Sequence[Combination]
) -> list[Line]:
    return sale_lines(options, hand, people, combinations)
