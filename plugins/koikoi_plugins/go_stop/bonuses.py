"""What a ttadak, a ppeok, empty turns or a chongtong earn: points at once, or the round."""

from functools import cache, lru_cache

from koikoi import Card, CardSet, Options, msg
from koikoi.effects import (
    Add,
    AddCards,
    Ask,
    Effect,
    EndRound,
    NewMove,
    Pay,
    Redeal,
    Reset,
    Show,
    Table,
    Then,
)
from koikoi_plugins._cards import MONTHS
from koikoi_plugins.go_stop.events import JOKERS, PPEOK_CARDS
from koikoi_plugins.go_stop.options import price_of
from koikoi_plugins.go_stop.pushing import offer_push
from koikoi_plugins.go_stop.text import REASONS

WINNING_PPEOK, WINNING_EMPTY_TURNS = 3, 5
COUNT_PPEOK = Add("ppeok")
NOTE_PPEOK = {month: AddCards(PPEOK_CARDS, cards) for month, cards in MONTHS.items()}
EARLY_PPEOK = msg("an early ppeok")
EMPTY_TURNS = "empty-turns"
COUNT_EMPTY_TURN, END_EMPTY_TURNS = Add(EMPTY_TURNS), Reset(EMPTY_TURNS)
# By the name of the follow-up that ends the round, which is that of its entry of `pays`
FIXED_WINS = {
    "third-ppeok": msg("a third ppeok"),
    "empty-turns": msg("five empty turns"),
    "chongtong": msg("a chongtong"),
}


def for_ppeok(options: Options, table: Table, played: Card) -> list[Effect]:
    count = table.counter("ppeok") + 1
    effects = [COUNT_PPEOK, NOTE_PPEOK[played.month]]
    if jokers := table.field & JOKERS:
        effects.append(_note_jokers(*jokers))
    if count == table.turn <= WINNING_PPEOK:  # every turn so far has been a ppeok
        times = options["third_bonus"] if count == WINNING_PPEOK else count
        price = times * price_of(options, "first_ppeok")
        effects += _bonus(price, table.opponents, table.seat, EARLY_PPEOK)
    if count == WINNING_PPEOK:
        effects += fixed_win(options, table, "third-ppeok")
    return effects


def for_ttadak(options: Options, table: Table) -> tuple[Effect, ...]:
    price = price_of(options, "first_ttadak") if table.turn == 1 else 0
    return _bonus(price, table.opponents, table.seat, REASONS["ttadak"])


def count_empty_turns(options: Options, table: Table, taken: CardSet) -> list[Effect]:
    """A third ppeok may have won already. Of two endings, koikoi keeps the first."""
    if taken:
        return [END_EMPTY_TURNS]
    if table.counter(EMPTY_TURNS) + 1 < WINNING_EMPTY_TURNS:
        return [COUNT_EMPTY_TURN]
    return [COUNT_EMPTY_TURN, *fixed_win(options, table, "empty-turns")]


def offer_dealt_chongtong(table: Table) -> Effect | None:
    """Whoever is dealt four of a month may show them and win."""
    holders = [seat for seat in table.seats if table.of(seat).hand.by_month(4)]
    if len(holders) != 1:
        return Redeal(why=msg("a chongtong in more than one hand")) if holders else None
    return _offer_chongtong(table.of(holders[0]).hand.by_month(4)[0], holders[0])


def drawn_chongtong(options: Options, table: Table) -> list[Effect]:
    """A joker's replacement may complete four of a month."""
    when = options["jokers"]["chongtong"]
    if not (when and price_of(options, "chongtong")) or (when == "first-turn" and table.turn > 1):
        return []
    for four in table.hand.by_month(4):
        if four & table.drawn:
            if options["chongtong_is_optional"]:
                return [_offer_chongtong(four, table.seat)]
            return [Show(four), *fixed_win(options, table, "chongtong")]
    return []


def fixed_win(options: Options, table: Table, name: str) -> list[Effect]:
    """The round ends at once, or as soon as its winner has said whether they push."""
    ending = end_round(options, table, name)
    if not ending.score:
        return []
    question = offer_push(options, table)
    return [question, Then(name)] if question else [ending]


def end_round(options: Options, table: Table, name: str) -> EndRound:
    price = price_of(options, name.replace("-", "_"))
    return EndRound(table.seat, price * table.counter("stake"), why=FIXED_WINS[name])


def _offer_chongtong(four: CardSet, holder: int) -> Ask:
    answers = [
        NewMove("win", four, label=msg("Show them and win")),
        NewMove("play-on", label=msg("Play on"), secret=True),
    ]
    return Ask(msg("You hold four of a month."), answers, holder)


@lru_cache(maxsize=256)  # an effect never changes, so it can be made once and used again
def _bonus(amount: int, payers: tuple[int, ...], receiver: int, why: str) -> tuple[Pay, ...]:
    return tuple(Pay(amount, by=seat, to=receiver, why=why) for seat in payers if amount)


@cache
def _note_jokers(*jokers: Card) -> AddCards:
    return AddCards(PPEOK_CARDS, jokers)
