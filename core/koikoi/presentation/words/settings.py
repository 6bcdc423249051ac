"""Words each setting of a variant, such as `draw` or `payment`, for rule sheets and `diff`."""

from koikoi.loader.schema.validation import defaults
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.scoring import whole_set
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops, values_cards
from koikoi.util.text import counted, join_words

# The label of each setting
TOPICS = {
    "game": "The game",
    "call": "The word for playing on",
    "eleventh_month": "The flower shown as month 11",
    "leave_out": "Cards left out of the deck",
    "jokers": "Jokers",
    "team_hand_size": "Cards in each hand, in teams",
    "capture": "A played card captures",
    "card_values": "Captured cards are worth",
    "par": "Par",
    "players": "Number of players",
    "teams": "Sides",
    "first_dealer": "The first deal",
    "tied_cut": "A tied cut",
    "hand_size": "Cards in each hand",
    "field_size": "Cards dealt to the field",
    "packet_size": "Cards are dealt",
    "deal_order": "Cards go in turn to",
    "either_or_card": "The card that counts as only one of its kinds",
    "either_or_choice": "The kind of an either-or card",
    "both_lucky": "If several hands are lucky",
    "draw": "The stock in a turn",
    "play_until": "A round lasts",
    "stop_minimum": "Points needed to stop",
    "may_stop": "With enough points, you may stop",
    "may_call": "You may call",
    "last_card": "You must stop if you score",
    "after_call": "To stop after a call, you need",
    "who_scores": "At the end of a round",
    "yaku_paid": "The score counts",
    "doubling_threshold": "The score doubles",
    "score_cap": "The highest score for a round",
    "exhausted": "If nobody stops",
    "dealer_privilege": "If nobody stops and the dealer is paid",
    "unfinished_call": "If nobody stops after a call",
    "dealer_after_win": "The next dealer after a win",
    "dealer_after_draw": "After a drawn round",
    "dealer_after_redeal": "On a redeal",
    "rounds": "Rounds in a match",
    "starting_points": "Totals start at",
    "payment": "Paying the score",
    "knockout": "If a total falls to 0 or less",
    "target_score": "The total that ends the match",
    "after_last_round": "After the last round",
    "tie": "A tie after the last round",
    "extra_rounds": "A tie can add",
}
_PACKETS = {1: "one", 2: "two", 3: "three", 4: "four"}


def in_japanese(variant: Variant, key: str, words: str) -> str:
    """`words` if `game` or `call` has its default, which they translate, or else ""."""
    return words if getattr(variant, key) == defaults()[key] else ""


class SettingWords:
    """Words one variant's settings, adapted to its number of players and its teams."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.is_pair = variant.players == 2
        self.has_two_sides = rulebook(variant).config.sides == 2
        self.side = "team" if variant.teams else "player"
        self.winner = "the winning team" if variant.teams else "the winner"
        self.loser = "the losing team" if variant.teams else "the loser"
        self.others = f"the other {self.side}"
        if not self.has_two_sides:
            self.loser = self.others = "each other player"
        self.next_player = "the other player" if self.is_pair else "the next player"
        self.highest = "higher" if self.has_two_sides else "highest"
        self._choices = self._of_the_deal() | self._of_play() | self._of_the_match()

    def __getitem__(self, key: str) -> str:
        """The value of a key in `TOPICS`, in lower case and with no full stop."""
        value = getattr(self.variant, key)
        if key in self._choices:
            return self._choices[key][value]
        match key:
            case "stop_minimum":
                return FormulaWords(self.variant).amount(value)
            case "may_stop" | "may_call":
                condition = FormulaWords(self.variant).condition(value)
                return f"only if {condition}" if isinstance(value, str) else condition
            case "packet_size":
                return f"{_PACKETS.get(value, value)} at a time"
            case "deal_order":
                others = "the other player" if self.is_pair else "each other player"
                return ", then ".join(others if to == "others" else f"the {to}" for to in value)
            case "either_or_card":
                return f"the {value.replace('-', ' ')}" if value else "none"
            case "doubling_threshold":
                return f"from {counted(value, 'point')}" if value else "never"
            case "dealer_privilege" | "starting_points":
                return counted(value, "point")
            case "leave_out":
                return join_words(map(whole_set, value)) or "none"
            case "jokers":
                return join_words(joker.replace("-", " ") for joker in value) or "none"
            case "team_hand_size":
                return str(value or "the usual number")
            case "card_values":
                return self._card_values() or "nothing"
            case "par":
                return str(rulebook(self.variant).config.par or "none")
            case "extra_rounds":
                return f"{counted(value, 'round')} at most"
        return "no limit" if value is None else str(value)

    def _card_values(self) -> str:
        """Word `card_values`. Single cards come last, so that they read as exceptions."""
        sets, values = rulebook(self.variant).sets, self.variant.card_values
        sizes = {name: sets.mask(name).bit_count() for name in values}
        names = sorted(values, key=lambda name: (sizes[name] == 1, -values[name], name))
        told = [f"{whole_set(n)} {values[n]}{' each' * (sizes[n] > 1)}" for n in names]
        return ", ".join(told)

    def choices(self, key: str) -> dict[object, str]:
        """The words for each value of a key that has only a few."""
        return self._choices.get(key, {})

    def _of_the_deal(self) -> dict[str, dict[object, str]]:
        early, late = ("earlier", "later") if self.is_pair else ("earliest", "latest")
        first_lucky = f"the first lucky {self.side} in turn from the dealer wins their own points"
        if self.has_two_sides:
            dealer = "the dealer's team" if self.variant.teams else "the dealer"
            own = "its" if self.variant.teams else "the dealer's"
            first_lucky = f"{dealer} wins, with {own} own points"
        nobody = "neither" if self.has_two_sides else "none"
        return {
            "teams": {True: "two against two", False: "each for themselves"},
            "first_dealer": {
                "earlier-month": f"the {early} month deals",
                "later-month": f"the {late} month deals",
                "random": "a player chosen at random deals",
                **{at: f"the player in the {at.replace('-', ' ')} deals" for at in SEAT_NAMES},
            },
            "tied_cut": {
                "again": "everyone cuts again",
                "higher-card": "the higher card deals (bright, animal, ribbon, chaff), "
                "and equal cards mean a new cut",
            },
            "both_lucky": {
                "redeal": "deal again",
                "draw": "the round is drawn",
                "dealer": first_lucky,
                "play": f"play the round as though {nobody} were",
            },
            "dealer_after_redeal": {
                "stays": "the same player deals",
                "passes": f"the deal passes to {self.next_player}",
            },
        }

    def _of_play(self) -> dict[str, dict[object, str]]:
        variant = self.variant
        last = "on your team's last turn" if variant.teams else "on your last turn"
        if not variant.teams and variant.play_until == "hands-empty":
            last = "with your last card"
        return {
            "draw": {
                "always": "then turn the top card of the stock",
                "after-miss": "only if it captured nothing, turn the top card of the stock",
                "first": "take the top card of the stock into your hand without showing it, "
                "then play any two cards, one after the other",
                "miss-to-hand": "then turn the top card of the stock; if it can capture nothing, "
                "take it into your hand and play a second card, which may be that one",
            },
            "capture": {"at-once": "at once", "after-flip": "only after the stock is turned"},
            "play_until": {
                "hands-empty": "until the hands are empty",
                "stock-empty": "until the stock is empty too",
            },
            "either_or_choice": {
                "owner": "its owner chooses for the rest of the round, at the end of the first "
                "turn in which it would make or raise a yaku",
                "best": "it is whichever gives the most points for stopping, and is paid as "
                "whichever is better for its owner",
                "convert": "it is as printed until its owner converts it for good, which they may "
                "do after any turn where that would let them stop, or as a loser, to pay less",
            },
            "last_card": {"stop": last, "choose": "on the round's very last turn"},
            "after_call": {
                "higher-total": "a higher yaku total",
                "new-yaku": "a higher yaku total and a yaku that you did not have",
                "any-better-yaku": "a yaku that is new or has grown, even with no higher total",
            },
            "who_scores": {
                "winner": f"only {self.winner} scores",
                "everyone": f"every {self.side} scores their own yaku, win or lose",
            },
            "yaku_paid": {"all": "every yaku", "best": "only the best yaku"},
            "exhausted": {
                "replay": "nobody scores, and the same dealer deals that round again",
                "draw": "the round is drawn",
                "dealer-wins": "the dealer wins exactly "
                + counted(variant.dealer_privilege, "point"),
            },
            "unfinished_call": {
                "forfeit": "calling earns nothing",
                "collect": "the last player who called wins as though they had stopped",
                "highest-collects": "of those who called, the one with the most points (on a tie, "
                "the later to call) wins as though they had stopped",
                "lose": "the last caller whose yaku total has not risen since their call loses, "
                f"and {self.others} wins the score that they passed up",
            },
        }

    def _of_the_match(self) -> dict[str, dict[object, str]]:
        return {
            "dealer_after_win": {
                "winner": "the player who won" if self.variant.teams else "the winner",
                "loser": "the loser" if self.is_pair else "the player after the one who won",
                "alternate": "the other player" if self.is_pair else "the player after the dealer",
            },
            "dealer_after_draw": {
                "stays": "the deal stays",
                "passes": "the deal passes" + ("" if self.is_pair else " to the next player"),
            },
            "payment": self._payments(),
            "knockout": {True: "the match ends", False: "play goes on"},
            "after_last_round": {
                "highest-wins": f"the {self.highest} total wins",
                "draw": "the match is a draw, whatever the totals",
            },
            "tie": {"draw": "is a draw", "extra-round": "brings another round"},
        }

    def _payments(self) -> dict[object, str]:
        bank = f"{self.winner} adds the score to their total"
        transfer = f"{self.loser} pays the score to {self.winner}"
        deduct = f"{self.loser} takes the score off their total, and {self.winner} gains nothing"
        if self.variant.who_scores == "everyone":
            bank = f"each {self.side} adds their score to their total"
            transfer = f"each {self.side} is paid their score by {self.others}"
            deduct = f"each score comes off the total of {self.others}, and nobody gains"
        if values_cards(self.variant):
            bank = f"each {self.side} adds their own yaku"
            transfer = f"each {self.side} is paid for their yaku by {self.others}"
            deduct = f"a yaku brings its owner nothing, and comes off the total of {self.others}"
        by_caller = f"but if any loser called {self.variant.call}, the last of them to call pays "
        by_caller += "the winner for all the losers (go-bak)"
        if self.has_two_sides:
            by_caller = "whoever called"
        by_caller = f", {by_caller}" if has_stops(self.variant) and self.variant.may_call else ""
        return {
            "bank": bank,
            "transfer": transfer,
            "deduct": deduct,
            "caller-pays": transfer + by_caller,
        }
