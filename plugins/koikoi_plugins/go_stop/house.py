"""What the options come to, worked out once for the rules that a study asks in every round."""

from functools import lru_cache

from koikoi import Options
from koikoi_plugins.go_stop.options import (
    SAME,
    THEFTS,
    bomb_doublings,
    own_ppeok_steals_more,
    price_of,
    stolen_for,
)


class House:
    """One house's way of playing. Rules that seldom come up read its `options`."""

    def __init__(self, options: Options) -> None:
        self.options = options
        steals, bombs, jokers = options["steals"], options["bombs"], options["jokers"]
        # By event: the amount of each of its thefts
        self.thefts = {event: [1] * stolen_for(options, event) for event in THEFTS}
        if own_ppeok_steals_more(options):
            self.thefts["own_ppeok"] = [2]
        self.adds_thefts_up: bool = steals["counted_in"] == "chaff"
        self.victim_picks: bool = options["victim_picks"]
        self.cup_is_safe: bool = options["cup_is_safe"]
        # Whether a joker from the hand has a theft of its own, and none at the end of the turn
        self.steals_as_laid: bool = steals["laid_joker"] != SAME
        self.jokers_steal = bool(self.thefts["joker"] or steals["buried_joker"] != SAME)
        self.watches_discards: bool = steals["bomb_on_discard"] != SAME
        self.tells_dealt_stacks: bool = steals["dealt_stack"] != SAME
        self.counts_empty_turns = bool(options["pays"]["empty_turns"])
        # By the hand cards in a bomb: how often it doubles the win
        sizes = {held: bomb_doublings(options, held) for held in (2, 3, 4)}
        self.bombs = {held: doublings for held, doublings in sizes.items() if doublings is not None}
        self.must_bomb: bool = bombs["compulsory"]
        self.passes_first: bool = bombs["passes_first"]
        self.offers_chongtong = options["chongtong_is_optional"] and price_of(options, "chongtong")
        # Whether a ppeok differs from the stack that `capture: after-flip` leaves
        self.changes_stacks = bool(options["last_turn"]["ppeok"] or jokers["buried"] != "turned")


house_of = lru_cache(maxsize=64)(House)
