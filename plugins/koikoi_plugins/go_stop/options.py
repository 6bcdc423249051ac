"""The options: a few plain ones, and small tables. The editor's controls come from these words."""

from collections.abc import Mapping
from typing import Any

from koikoi import Options, Schema, msg

# An entry that follows another, and a price that follows `base_points`
SAME, BASE = "same", "base"
# When an event does not hold in a last turn, beside always (False) and never (True)
WITH_A_CARD, IN_THE_VERY_LAST = "off-with-a-card", "off-in-the-very-last"
# How many times a bomb doubles its maker's win
DOUBLINGS = {"plain": 0, "doubles": 1, "doubles-twice": 2}
Part = dict[str, Any]
Labels = Mapping[str | bool, str]

# The options that are off by default, and the rule that each adds
SWITCHES = {
    "own_ppeok_steals_more": msg(
        "Retaking your own ppeok steals two cards if the first is a single."
    ),
    "victim_picks": msg("The victim picks which chaff is stolen."),
    "cup_is_safe": msg("The sake cup, or the either-or card in its place, is never stolen."),
    "last_ppeok_captures": msg("What would be a ppeok in your last turn takes all three."),
    "chongtong_is_optional": msg("Four of a month in hand may be shown to win, or played."),
}
NOTHING = msg("Nothing", context="what is stolen or paid")
NOT_PLAYED = msg("Not played", context="a house rule")
# What each entry of `steals` and of `pays` is for
THEFTS = {
    "bomb": msg("A bomb"),
    "bomb_on_discard": msg("A three-card bomb on the card just discarded"),
    "stack": msg("Capturing a stack"),
    "dealt_stack": msg("Capturing a stack that was dealt"),
    "own_ppeok": msg("Retaking your own ppeok"),
    "jjok": msg("A jjok"),
    "ttadak": msg("A ttadak"),
    "sweep": msg("A sweep"),
    "joker": msg("Each joker that you capture"),
    "laid_joker": msg("A joker from your hand, as you lay it down"),
    "buried_joker": msg("A joker that lay in a ppeok"),
}
PRICES = {
    "first_ppeok": msg("A ppeok in your first turn"),
    "first_ttadak": msg("A ttadak in your first turn"),
    "third_ppeok": msg("Your third ppeok"),
    "empty_turns": msg("Five empty turns (heodang)"),
    "chongtong": msg("A chongtong that is optional, or made by a joker"),
}
# The entry of `steals` that each follows, until it is given a number
FOLLOWS = {
    "bomb_on_discard": "bomb",
    "dealt_stack": "stack",
    "own_ppeok": "stack",
    "laid_joker": "joker",
    "buried_joker": "joker",
}
_LIKE = {
    "bomb": msg("As any bomb"),
    "stack": msg("As any stack"),
    "joker": msg("As any joker"),
}


def schema() -> Schema:
    return Schema(
        base_points=Schema.number(msg("The base points, for bonuses and a third ppeok"), 3),
        pi_bak_up_to=Schema.number(
            msg("Pi-bak applies to a loser with this many chaff or fewer"), 5
        ),
        steals=_steals(),
        pays=_pays(),
        third_bonus=Schema.number(msg("A run's third ppeok pays this many times the first"), 3),
        last_turn=_last_turn(),
        jokers=_jokers(),
        bombs=_bombs(),
        pushes=Schema.number(
            msg("A winner may give up the win to double the next round, this many times running."),
            0,
            least=0,
            most=10,
        )
        | {"title": msg("Pushing")},
        sale=_sale(),
        **{name: Schema.switch(rule) for name, rule in SWITCHES.items()},
        bonuses=_plain_form(msg("A ttadak or a ppeok in the first turns earns a bonus"), True),
        jokers_steal=_plain_form(msg("Each joker that you capture in your turn steals too.")),
        two_card_bombs=_plain_form(
            msg("Two in hand and two on the field are a bomb, for one pass and no doubling.")
        ),
    )


def stolen_for(options: Options, entry: str) -> int:
    """What an entry of `steals` comes to."""
    count = options["steals"][entry]
    if count == SAME:
        return stolen_for(options, FOLLOWS[entry])
    return int(count or (entry == "joker" and options["jokers_steal"]))


def own_ppeok_steals_more(options: Options) -> bool:
    """That switch gives way to a number of the entry's own, and to stacks that all steal two."""
    follows = options["steals"]["own_ppeok"] == SAME and options["steals"]["stack"] < 2
    return bool(follows and options["own_ppeok_steals_more"])


def price_of(options: Options, entry: str) -> int:
    """What an entry of `pays` comes to. 0 if it is off."""
    if (price := options["pays"][entry]) != BASE:
        return int(price)
    is_off = entry in ("first_ppeok", "first_ttadak") and not options["bonuses"]
    return 0 if is_off else int(options["base_points"])


def bomb_doublings(options: Options, held: int) -> int | None:
    """How often a bomb of so many hand cards doubles the win. None if there is no such bomb."""
    if held == 3:
        return 1
    kind = options["bombs"]["two_cards" if held == 2 else "four_cards"]
    return DOUBLINGS.get(kind, 0 if held == 2 and options["two_card_bombs"] else None)


def _steals() -> Part:
    entries = {}
    for entry, title in THEFTS.items():
        like: Labels = {SAME: _LIKE[FOLLOWS[entry]]} if entry in FOLLOWS else {}
        default = SAME if like else 0 if entry == "joker" else 1
        entries[entry] = _number(title, default, {**like, False: NOTHING}, most=10)
    return _table(
        msg("What each event steals"),
        msg("How many chaff cards you take from each opponent."),
        **entries,
        counted_in=_choice(
            msg("These numbers count"),
            {
                "cards": msg("Cards, the cheapest first"),
                "chaff": msg("Chaff, added up: the largest card that fits goes first"),
            },
        ),
    )


def _pays() -> Part:
    words: Labels = {BASE: msg("The base points"), False: NOT_PLAYED}
    return _table(
        msg("What each bonus and fixed win pays"),
        msg(
            "Points from each opponent. The first two are paid at once. The others win the round, "
            "and are multiplied by the stake. A dealt chongtong has its points under deal checks."
        ),
        **{
            entry: _number(title, False if entry == "empty_turns" else BASE, words)
            for entry, title in PRICES.items()
        },
    )


def _last_turn() -> Part:
    when: Labels = {
        True: msg("Yes, as in any turn"),
        False: msg("Not in your last turn"),
        WITH_A_CARD: msg("Not in your last turn, if you play a card in it"),
        IN_THE_VERY_LAST: msg("Not in the round's very last turn"),
    }
    return _table(
        msg("What holds in a last turn"),
        msg("Your last turn is the one that leaves you no cards or passes."),
        ppeok=_choice(msg("A ppeok happens"), when, False),
        jjok=_choice(msg("A jjok steals"), when, False),
        ttadak=_choice(msg("A ttadak steals"), when, False),
        sweep=_choice(msg("A sweep steals"), when, False),
        stack=_choice(msg("Capturing a stack steals"), when),
        own_ppeok=_choice(msg("Retaking your own ppeok steals"), {SAME: _LIKE["stack"], **when}),
    )


def _jokers() -> Part:
    return _table(
        msg("Jokers", context="Go-Stop's options"),
        msg("How jokers meet a ppeok and a chongtong."),
        buried=_choice(
            msg("A ppeok buries"),
            {
                "turned": msg("The jokers turned in that turn"),
                "turned-and-laid": msg("Those, and any laid from the hand in that turn"),
                False: msg("None: a turned joker is captured at once"),
            },
        ),
        chongtong=_choice(
            msg("Four of a month completed by a joker's draw is a chongtong"),
            {
                False: msg("Never", context="when a rule holds"),
                "first-turn": msg("In your first turn"),
                True: msg("In any turn"),
            },
        ),
    )


def _bombs() -> Part:
    kinds: Labels = {
        False: NOT_PLAYED,
        "plain": msg("A bomb that does not double"),
        "doubles": msg("A bomb that doubles"),
        "doubles-twice": msg("A bomb that doubles twice"),
    }
    return _table(
        msg("Bombs", context="Go-Stop's options"),
        msg("Three in hand and one on the field are always a bomb."),
        two_cards=_choice(msg("Two in hand and two on the field"), kinds),
        four_cards=_choice(msg("All four in hand"), kinds),
        compulsory=_switch(msg("Cards that could be a bomb cannot be played singly")),
        passes_first=_switch(msg("A pass must be spent before any card is played")),
    )


def _sale() -> Part:
    return _table(
        msg("What a hand sells for"),
        msg("In a scorebook with more people than seats, whoever is forced out sells their hand."),
        price=_number(msg("Each bright and joker"), 2, {False: NOTHING}),
        double_chaff=_switch(msg("A card that counts as two chaff sells at that price too"), True),
        yaku={
            "title": msg("Yaku that sell for their points, if the hand has them whole"),
            "type": "array",
            "items": {"type": "string"},
            "uniqueItems": True,
            "x-names": "yaku",
            "default": [],
        },
        three_of_a_month=_switch(msg("Three of a month doubles the sale"), True),
        lone_rain_man=_switch(msg("With four people, the rain man sells as one's only bright")),
    )


def _table(title: str, description: str, /, **entries: Part) -> Part:
    return Schema(**entries) | {"title": title, "description": description, "default": {}}


def _choice(title: str, labels: Labels, default: str | bool | None = None) -> Part:
    """Its default is the first choice, unless one is given."""
    usual = next(iter(labels)) if default is None else default
    return {"title": title, "enum": [*labels], "x-choices": _by_text(labels), "default": usual}


def _number(title: str, default: int | str, labels: Labels, most: int = 1_000_000) -> Part:
    """A whole number, or one of some words."""
    forms = [{"type": "integer", "minimum": 0, "maximum": most}, {"enum": [*labels]}]
    return {"title": title, "anyOf": forms, "x-choices": _by_text(labels), "default": default}


def _switch(title: str, default: bool = False) -> Part:
    return {"title": title, "type": "boolean", "default": default}


def _plain_form(description: str, default: bool = False) -> Part:
    """A switch that is short for an entry of a table. The editor offers the entry instead."""
    return Schema.switch(description, default) | {"x-plain-form": True}


def _by_text(labels: Labels) -> dict[str, str]:
    return {str(value): label for value, label in labels.items()}
