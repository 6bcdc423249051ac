"""Go-Stop's house rules as the naive referee reads them, and houses to try it on."""

from pathlib import Path

import yaml

PROGRAMS = Path(__file__).parents[2] / "games" / "programs"
NO_LIMITS = {"shortfall": "owed", "payment_cap": False, "winnings_limit": False}
WHEN = [True, False, "off-with-a-card", "off-in-the-very-last"]
DOUBLINGS = {"plain": 0, "doubles": 1, "doubles-twice": 2}
SWITCHES = ("victim_picks", "cup_is_safe", "last_ppeok_captures", "chongtong_is_optional")


class House:
    """From the keys of a variant file that extends go-stop or matgo."""

    def __init__(self, keys, minimum, players):
        options = keys.get("plugins", {}).get("go-stop", {})
        steals, pays, last, jokers, bombs = (
            {
                key: value
                for key, value in options.get(name, {}).items()
                if value not in ("same", "base")
            }
            for name in ("steals", "pays", "last_turn", "jokers", "bombs")
        )
        vars(self).update({switch: options.get(switch, False) for switch in SWITCHES})
        self.adds_up = steals.pop("counted_in", "cards") == "chaff"
        self.steals = {"joker": options.get("jokers_steal", 0)} | steals
        is_unsaid = "own_ppeok" not in steals and steals.get("stack", 1) < 2
        self.own_steals_more = is_unsaid and options.get("own_ppeok_steals_more", players == 2)

        bonus = minimum * options.get("bonuses", True)
        self.prices = {"first_ppeok": bonus, "first_ttadak": bonus, "empty_turns": 0}
        self.prices |= {"third_ppeok": minimum, "chongtong": minimum} | pays
        if options.get("pays", {}).get("empty_turns") == "base":
            self.prices["empty_turns"] = minimum
        self.third_bonus = options.get("third_bonus", 3)

        self.last_turn = dict.fromkeys(["ppeok", "jjok", "ttadak", "sweep"], False)
        self.last_turn |= dict.fromkeys(["stack", "own_ppeok"], last.get("stack", True)) | last
        self.buried, self.joker_chongtong = (
            jokers.get("buried", "turned"),
            jokers.get("chongtong", False),
        )

        # By the number of cards from the hand, how often a bomb doubles
        kinds = {2: bombs.get("two_cards") or (options.get("two_card_bombs") and "plain")}
        kinds |= {3: "doubles", 4: bombs.get("four_cards")}
        self.bombs = {held: DOUBLINGS[kind] for held, kind in kinds.items() if kind}
        self.must_bomb, self.passes_first = bombs.get("compulsory"), bombs.get("passes_first")

        self.pushes = options.get("pushes", 0)
        self.liable = keys.get("liable_caller", "latest")
        self.start, self.knockout = keys.get("starting_points", 0), keys.get("knockout")
        self.limits = {key: keys.get(key, usual) for key, usual in NO_LIMITS.items()}

    def cards_for(self, event):
        if event == "own_ppeok" and self.own_steals_more:
            return 2
        kind = {"bomb_on_discard": "bomb", "buried_joker": "joker"}.get(event, "stack")
        is_particular = event in ("bomb_on_discard", "buried_joker", "dealt_stack", "own_ppeok")
        return self.steals.get(event, self.cards_for(kind) if is_particular else 1)


def program(name):
    """The keys of one of the other programs' files, over those of any such file that it extends."""
    keys = yaml.safe_load((PROGRAMS / name).read_text("utf-8"))
    if not keys["extends"].endswith(".yaml"):
        return keys
    parent = program(keys.pop("extends"))
    return _merged(parent, keys)


def _merged(under, over):
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _merged(under.get(key), value) for key, value in over.items()}


def random_options(rng):
    """Some of the plugin's options, except for those that need a change to the deal checks."""

    def some(**choices):
        return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}

    counts, prices, switch = [0, 1, 2, 3], [False, "base", 2, 10], [True, False]
    plain = ["bomb", "stack", "jjok", "ttadak", "sweep", "joker"]
    particular = ["bomb_on_discard", "dealt_stack", "own_ppeok", "laid_joker", "buried_joker"]
    kinds = [False, *DOUBLINGS]
    options = {
        "steals": some(
            **dict.fromkeys(plain, counts),
            **dict.fromkeys(particular, (*counts, "same")),
            counted_in=["cards", "chaff"],
        ),
        "pays": some(
            **dict.fromkeys(["first_ppeok", "first_ttadak", "third_ppeok", "empty_turns"], prices)
        ),
        "last_turn": some(
            **dict.fromkeys(["ppeok", "jjok", "ttadak", "sweep", "stack", "own_ppeok"], WHEN)
        ),
        "jokers": some(buried=[False, "turned-and-laid"], chongtong=["first-turn", True]),
        "bombs": some(two_cards=kinds, four_cards=kinds, compulsory=switch, passes_first=switch),
    }
    options |= some(third_bonus=[4], pushes=[1, 2, 3], own_ppeok_steals_more=switch)
    options |= some(victim_picks=switch, cup_is_safe=switch, last_ppeok_captures=switch)
    # A plain form is in the place of its entries.
    if "joker" not in options["steals"]:
        options |= some(jokers_steal=switch)
    if "two_cards" not in options["bombs"]:
        options |= some(two_card_bombs=switch)
    if not options["pays"].keys() & {"first_ppeok", "first_ttadak"}:
        options |= some(bonuses=switch)
    return options


def random_house(rng):
    """The keys of a variant file with a mix of the house rules."""
    game, options = rng.choice(["go-stop", "matgo"]), random_options(rng)
    price = options["pays"]["chongtong"] = rng.choice([False, 5, 10])
    options["chongtong_is_optional"] = rng.random() < 0.4
    is_checked = price and not options["chongtong_is_optional"]
    check = is_checked and {"points": f'{price} * counter("stake")'}
    keys = {"extends": game, "plugins": {"go-stop": options}, "deal_checks": {"chongtong": check}}
    if game == "go-stop":
        keys["liable_caller"] = rng.choice(["latest", "first", "last-unimproved"])
    if rng.random() < 0.2:
        keys["either_or_card"] = "bridge"
        keys["cards"] = {"bridge": {"chaff": 2}, "sake-cup": {"chaff": False}}
    if rng.random() < 0.3:
        keys["shortfall"] = rng.choice(["forgiven", "forgiven-at-once"])
        keys |= {"starting_points": 60, "winnings_limit": rng.choice([False, 1, 2])}
    return keys
