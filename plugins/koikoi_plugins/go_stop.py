"""What Go-Stop adds to a turn: shakes, bombs, thefts of chaff, and bonuses."""

from collections.abc import Iterator, Mapping
from typing import Any

from koikoi import DECK, Card, CardSet, Modifier, Move, Position, Problem, Variant, hookimpl
from koikoi.effects import (
    Add,
    Ask,
    Capture,
    Counter,
    Effect,
    EndRound,
    GivePass,
    NewMove,
    Pay,
    Play,
    Redeal,
    Show,
    Table,
)
from koikoi_plugins._options import number, options, switch

Options = Mapping[str, Any]
MONTHS = dict(enumerate(CardSet(DECK).by_month(), 1))
JOKERS = CardSet("double-joker-1 double-joker-2 triple-joker")
SHAKES = {card.id: NewMove("shake", card, label="Shake, and play") for card in DECK}


@hookimpl
def koikoi_options_schema() -> dict[str, Any]:
    return options(
        base_points=number("The base points, for bonuses and a third ppeok", 3),
        pi_bak_up_to=number("The most chaff that is pi-bak", 5),
        own_ppeok_steals_more=switch("Your own ppeok steals again if its first card was a single."),
        bonuses=switch("A ttadak or a ppeok in the first turns earns a bonus", default=True),
        third_bonus=number(
            "The bonus for a run's third ppeok, as a multiple of the base points", 3
        ),
        jokers_steal=switch("Each joker that you capture in your turn steals too."),
        two_card_bombs=switch("Two in hand and two on the field are a bomb too, with no doubling."),
        victim_picks=switch("The victim picks the card that is stolen."),
        cup_is_safe=switch("The sake cup, or the either-or card in its place, is never stolen."),
        last_ppeok_captures=switch("What would be a ppeok in your last turn takes all three."),
        chongtong_is_optional=switch("Four of a month in hand may be shown to win, or played."),
    )


@hookimpl
def koikoi_validate(options: Options, variant: Variant) -> Iterator[Problem]:
    if "stake" not in variant.counters:
        yield Problem("a fixed win is multiplied by the stake", "Switch on carried-stake.")
    if "bombs" in variant.plugins:
        yield Problem("it has bombs of its own", "Switch off the plugin bombs.", "plugins.bombs")
    if variant.capture != "after-flip":
        yield Problem("a ppeok needs capture: after-flip", "Set that.", "capture")
    if options["chongtong_is_optional"] and "chongtong" in variant.deal_checks:
        hint = "Under deal_checks, set chongtong: off."
        yield Problem("the deal check pays a chongtong before its holder can choose", hint)


@hookimpl
def koikoi_counters(options: Options) -> list[Counter]:
    ppeok = (
        "A ppeok is a turn whose two cards stay on the field in a stack. Your third in a round "
        f"wins {options['base_points']} times the stake from each opponent, at once."
    )
    doubling = "Each doubles your win." + options["two_card_bombs"] * " Two-card bombs do not."
    if options["bonuses"]:
        base, third = options["base_points"], options["base_points"] * options["third_bonus"]
        ppeok += (
            f" Each opponent also pays you {base} at once for a ttadak or a ppeok in your first "
            f"turn, {2 * base} if the run of ppeok goes on in the second, and {third} in the third."
        )
    return [
        Counter("shakes", name="Shakes and bombs", least=0, description=doubling),
        Counter("ppeok", least=0, description=ppeok),
        Counter("ppeok-months", shown=False),  # a bit for each that the side has made
    ]


@hookimpl
def koikoi_modifiers(options: Options) -> list[Modifier]:
    most = options["pi_bak_up_to"]

    def is_pi_bak(position: Position) -> bool:
        """You have 10 chaff or more, and the loser has some but too few."""
        return bool(
            position.captured("chaff") >= 10 and 1 <= position.opponent_captured("chaff") <= most
        )

    pi_bak = f"If you have 10 chaff or more, a loser with 1 to {most} pays double."
    shakes = "Double the score for each of your shakes and three-card bombs."
    return [
        Modifier(
            "shakes", name="Shakes and bombs", times='2 ** counter("shakes")', description=shakes
        ),
        Modifier(
            "pi-bak", name="Pi-bak", when=is_pi_bak, times=2, per_payer=True, description=pi_bak
        ),
    ]


@hookimpl
def koikoi_moves(options: Options, table: Table) -> list[NewMove] | None:
    """Shake: holding three of a month with none on the field, you may show them as you play one."""
    groups = table.hand.by_month(2 if options["two_card_bombs"] else 3)
    if not groups:
        return None
    moves = []
    for held in groups:
        first, *_ = held
        lying = len(table.field & MONTHS[first.month])
        if lying and lying + len(held) == 4:
            moves.append(NewMove("bomb", held, label=f"Bomb the {first.flower}"))
        elif not lying and len(held) >= 3:
            moves += [SHAKES[card.id] for card in held]
    return moves


@hookimpl
def koikoi_make_move(options: Options, table: Table, move: Move) -> list[Effect]:
    """Bomb: holding three of a month with the fourth on the field, you may capture all four in the
    place of playing a card. You gain two passes, each a later turn of the stock alone.
    """
    if move.name == "win":
        return [_fixed_win(options, table)]
    if move.name == "play-on":
        return []
    month = MONTHS[move.cards[0].month] if move.name in ("shake", "bomb") else CardSet()
    if move.name == "shake":
        return [Show(month & table.hand), Add("shakes"), Play(move.cards[0])]
    if move.name == "bomb":
        held = len(move.cards)
        return [Capture(month), GivePass(held - 1), Add("shakes", int(held == 3))]
    given: list[Effect] = [Capture(move.cards, table.mover)]
    chaff = _chaff_of(options, table, table.seat)
    if move.name == "give-first" and chaff.pop(move.cards[0], 0) == 1:
        given += _ask_victim(chaff, table.seat, False)
    return given


@hookimpl
def koikoi_after_turn(options: Options, table: Table) -> list[Effect] | None:
    """After your turn, steal from each opponent the chaff that counts for least, once for each of
    these: a bomb; a stack captured; jjok, where the turned card takes the played one; ttadak, where
    the two take the other two of their month; and a sweep, which empties the field. In your last
    turn the last three steal nothing. A turn whose two cards stay in a stack is a ppeok.
    """
    played, turned, taken = table.played, table.turned, table.taken
    is_same = played and turned and played.month == turned.month
    fours = taken.by_month(4)
    if not (is_same or fours or options["jokers_steal"]) and table.field:
        return None

    effects: list[Effect] = []
    is_last = not (table.cards_left or table.passes)
    own_stacks = table.counter("ppeok-months") if options["own_ppeok_steals_more"] else 0
    # For each theft, whether it may take a second card
    fours.sort(key=lambda four: (turned in four, played in four))  # a bomb comes first
    thefts = [bool(own_stacks >> next(iter(four)).month & 1) for four in fours]
    why = "four of a month" if fours else ""
    if played and turned and is_same:
        # A wild card may have parted the two, so what became of their whole month decides.
        month = MONTHS[played.month]
        won, lying = taken & month, table.field & month
        if len(lying) == 3 and played in lying and turned in lying:
            effects += _ppeok(options, table, played)
        elif is_last and len(won) == 2 and turned in lying:  # a last turn has no ppeok
            effects += [Capture(turned)] if options["last_ppeok_captures"] else []
        elif len(won) == 4 or (taken - JOKERS == {played, turned} and not lying):
            thefts, why = [] if is_last else [False], "a ttadak" if fours else "a jjok"
            effects += _bonus(options, table, 1, why) if fours and table.turn == 1 else []
    if taken and not table.field and not is_last:
        thefts.append(False)
        why = f"{why} and a sweep" if why else "a sweep"
    if options["jokers_steal"]:
        thefts += [False] * len(taken & JOKERS)
    for victim in table.opponents if thefts else ():
        effects += _steal(
            options, _chaff_of(options, table, victim), victim, thefts, why or "a joker"
        )
    return effects


def _ppeok(options: Options, table: Table, card: Card) -> list[Effect]:
    count = table.counter("ppeok") + 1
    effects: list[Effect] = [Add("ppeok"), Add("ppeok-months", 1 << card.month)]
    if count == table.turn:
        effects += _bonus(
            options, table, options["third_bonus"] if count == 3 else count, "an early ppeok"
        )
    return [*effects, _fixed_win(options, table)] if count == 3 else effects


def _bonus(options: Options, table: Table, times: int, why: str) -> list[Pay]:
    payers = table.opponents if options["bonuses"] else ()
    return [Pay(times * options["base_points"], by=seat, to=table.seat, why=why) for seat in payers]


def _fixed_win(options: Options, table: Table) -> EndRound:
    return EndRound(table.seat, options["base_points"] * table.counter("stake"))


def _chaff_of(options: Options, table: Table, seat: int) -> dict[Card, int]:
    """What can be stolen from a seat, and what each card counts."""
    chaff = table.of(seat).captured.weights("chaff")
    if options["cup_is_safe"]:
        safe = table.either_or_card or "sake-cup"
        return {card: weight for card, weight in chaff.items() if card != safe}
    return chaff


def _steal(
    options: Options, chaff: dict[Card, int], victim: int, thefts: list[bool], why: str
) -> list[Effect]:
    if options["victim_picks"]:
        return [ask for again in thefts for ask in _ask_victim(chaff, victim, again)]
    # Equals stay in the deck's order, which goes by month and ends with the jokers.
    cheapest = sorted(chaff, key=chaff.__getitem__)
    count = 0
    for again in thefts:
        is_single = count < len(cheapest) and chaff[cheapest[count]] == 1
        count += 2 if again and is_single else 1
    return [Capture(cheapest[:count], why=why)] if cheapest else []


def _ask_victim(chaff: dict[Card, int], victim: int, again: bool) -> list[Effect]:
    answers = [NewMove("give-first" if again else "give", card, label="Give") for card in chaff]
    return [Ask("Which chaff do you give up?", answers, victim)] if answers else []


@hookimpl
def koikoi_after_deal(options: Options, table: Table) -> Effect | None:
    if not options["chongtong_is_optional"]:
        return None
    holders = [seat for seat in table.seats if table.of(seat).hand.by_month(4)]
    if len(holders) != 1:
        return Redeal() if holders else None
    four = table.of(holders[0]).hand.by_month(4)[0]
    answers = [NewMove("win", four, label="Show them and win"), NewMove("play-on", secret=True)]
    return Ask("You hold four of a month.", answers, holders[0])
