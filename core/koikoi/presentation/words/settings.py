"""Words each setting of a variant, such as `draw` or `payment`, for rule sheets and `diff`."""

from functools import cached_property

from koikoi.loader.schema.validation import defaults
from koikoi.presentation.words.card_sets import jokers_in_words, the, whole_set
from koikoi.presentation.words.formulas import FormulaWords
from koikoi.presentation.words.phrases import NONE, NOTHING, in_points, in_words
from koikoi.presentation.words.scoring import DEAL_AGAIN, DRAWN, changes_fixed_wins
from koikoi.rules.card_names import group_name
from koikoi.rules.cards import find_card
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops, pays_cards_with_yaku
from koikoi.util.messages import all_of, joined, listed, msg

# The label of each setting
TOPICS = {
    "game": msg("The game", context="setting"),
    "call": msg("The word for playing on", context="setting"),
    "eleventh_month": msg("The flower shown as month 11", context="setting"),
    "leave_out": msg("Cards left out of the deck", context="setting"),
    "jokers": msg("Jokers", context="setting"),
    "team_hand_size": msg("Cards in each hand, in teams", context="setting"),
    "capture": msg("A played card captures", context="setting"),
    "card_values": msg("Captured cards are worth", context="setting"),
    "par": msg("Par", context="setting"),
    "card_points_paid": msg("Card points are paid", context="setting"),
    "players": msg("Number of players", context="setting"),
    "teams": msg("Sides", context="setting"),
    "first_dealer": msg("The first deal", context="setting"),
    "tied_cut": msg("A tied cut", context="setting"),
    "hand_size": msg("Cards in each hand", context="setting"),
    "field_size": msg("Cards dealt to the field", context="setting"),
    "packet_size": msg("Cards are dealt", context="setting"),
    "deal_order": msg("Cards go in turn to", context="setting"),
    "either_or_card": msg("The card that counts as only one of its kinds", context="setting"),
    "either_or_choice": msg("The kind of an either-or card", context="setting"),
    "both_lucky": msg("If several hands are lucky", context="setting"),
    "draw": msg("The stock in a turn", context="setting"),
    "play_until": msg("A round lasts", context="setting"),
    "stop_minimum": msg("Points needed to stop", context="setting"),
    "may_stop": msg("With enough points, you may stop", context="setting"),
    "may_call": msg("You may call", context="setting"),
    "last_card": msg("You must stop if you score", context="setting"),
    "after_call": msg("To stop after a call, you need", context="setting"),
    "who_scores": msg("At the end of a round", context="setting"),
    "yaku_paid": msg("The score counts", context="setting"),
    "doubling_threshold": msg("The score doubles", context="setting"),
    "score_cap": msg("The highest score for a round", context="setting"),
    "exhausted": msg("If nobody stops", context="setting"),
    "dealer_privilege": msg("If nobody stops and the dealer is paid", context="setting"),
    "unfinished_call": msg("If nobody stops after a call", context="setting"),
    "dealer_after_win": msg("The next dealer after a win", context="setting"),
    "dealer_after_draw": msg("After a drawn round", context="setting"),
    "dealer_after_redeal": msg("On a redeal", context="setting"),
    "rounds": msg("Rounds in a match", context="setting"),
    "starting_points": msg("Totals start at", context="setting"),
    "payment": msg("Paying the score", context="setting"),
    "liable_caller": msg("The caller who pays for all", context="setting"),
    "handicaps": msg("Handicaps", context="setting"),
    "shortfall": msg("A debt beyond the loser's total", context="setting"),
    "winnings_limit": msg("The most to win from each loser", context="setting"),
    "payment_cap": msg("The most to lose in a round", context="setting"),
    "sitting_out": msg("More people than seats", context="setting"),
    "knockout": msg("If a total falls to 0 or less", context="setting"),
    "target_score": msg("The total that ends the match", context="setting"),
    "after_last_round": msg("After the last round", context="setting"),
    "tie": msg("A tie after the last round", context="setting"),
    "extra_rounds": msg("A tie can add", context="setting"),
}
ALWAYS, NEVER = msg("always", context="setting"), msg("never", context="setting")
_OTHER_PLAYER = msg("the other player", context="in a rule")
_EACH_OTHER_PLAYER = msg("each other player", context="in a rule")
_WINNER, _LOSER = msg("the winner", context="in a rule"), msg("the loser", context="in a rule")


def in_japanese(variant: Variant, key: str, words: str) -> str:
    """`words` if `game` or `call` has its default, which they translate, or else ""."""
    return words if getattr(variant, key) == defaults()[key] else ""


class SettingWords:
    """Words one variant's settings, adapted to its number of players and its teams."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.is_pair = variant.players == 2
        self.has_two_sides = rulebook(variant).config.sides == 2
        self.side: str = msg("player", context="each one has its own")
        self.winner, self.loser, self.others = _WINNER, _LOSER, _OTHER_PLAYER
        if variant.teams:
            self.side = msg("team", context="each one has its own")
            self.winner, self.loser = msg("the winning team"), msg("the losing team")
            self.others = msg("the other team", context="whom a rule is about")
        elif not self.is_pair:
            self.loser = msg("each other player", context="as a loser")
            self.others = _EACH_OTHER_PLAYER
        next_player = _OTHER_PLAYER if self.is_pair else msg("the next player")
        self.deal_passes = msg("the deal passes to {player}", player=next_player)

    def __getitem__(self, key: str) -> str:
        """The value of a key in `TOPICS`, in lower case and with no full stop.

        `handicaps` and `sitting_out` are worded entry by entry, in `people`.
        """
        value = getattr(self.variant, key)
        if key in self._choices:
            return self._choices[key][value]
        match key:
            case "game" | "call":
                return value  # type: ignore[no-any-return]
            case "stop_minimum":
                return FormulaWords(self.variant).amount(value)
            case "may_stop" | "may_call" if isinstance(value, str):
                condition = FormulaWords(self.variant).condition(value)
                return msg("only if {condition}", context="setting", condition=condition)
            case "may_stop" | "may_call":
                return ALWAYS if value else NEVER
            case "packet_size":
                return msg("{number} at a time", number=in_words(value))
            case "deal_order":
                takers = {
                    "dealer": msg("the dealer", context="in a rule"),
                    "others": _OTHER_PLAYER if self.is_pair else _EACH_OTHER_PLAYER,
                    "field": msg("the field", context="where cards lie"),
                }
                return joined((takers[to] for to in value), msg(", then "))
            case "either_or_card":
                return whole_set(value) if value else NONE
            case "doubling_threshold":
                return msg("from {points}", points=in_points(value)) if value else NEVER
            case "dealer_privilege" | "starting_points":
                return in_points(value)
            case "payment_cap" if value:
                return in_points(value)
            case "winnings_limit" if value == 1:
                return msg("the winner's own total before the round")
            case "winnings_limit" if value:
                return msg("{n} times the winner's own total before the round", n=value)
            case "leave_out":
                return all_of(map(whole_set, value)) or NONE
            case "jokers":
                return jokers_in_words(value) or NONE
            case "team_hand_size":
                return str(value) if value else msg("the usual number")
            case "card_values":
                return self._card_values() or NOTHING
            case "par":
                par = rulebook(self.variant).config.par
                return str(par) if par else NONE
            case "extra_rounds":
                return msg("{n} round at most", "{n} rounds at most", n=value)
        return msg("no limit") if value is None else str(value)

    def _card_values(self) -> str:
        """Word `card_values`. Single cards come last, as exceptions."""
        sets, values = rulebook(self.variant).sets, self.variant.card_values
        groups, singles = [], []
        for name in sorted(values, key=lambda name: (-values[name], name)):
            cards, n = whole_set(name), values[name]
            if sets.mask(name).bit_count() == 1:
                singles.append(msg("{card} {n}", context="a card's points", card=cards, n=n))
            else:
                groups.append(msg("{cards} {n} each", context="a card's points", cards=cards, n=n))
        if groups and singles:
            return msg(
                "{values}, but {exceptions}", values=listed(groups), exceptions=listed(singles)
            )
        return listed(groups or singles)

    def choices(self, key: str) -> dict[object, str]:
        """The words for each value of a key that has only a few."""
        return self._choices.get(key, {})

    @cached_property
    def _choices(self) -> dict[str, dict[object, str]]:
        return self._of_the_deal() | self._of_play() | self._of_the_match()

    def _of_the_deal(self) -> dict[str, dict[object, str]]:
        early, late = msg("the earliest month deals"), msg("the latest month deals")
        if self.is_pair:
            early, late = msg("the earlier month deals"), msg("the later month deals")
        first_lucky = msg("the first lucky player in turn from the dealer wins their own points")
        if self.variant.teams:
            first_lucky = msg("the dealer's team wins, with its own points")
        elif self.is_pair:
            first_lucky = msg("the dealer wins, with the dealer's own points")
        seats = enumerate(SEAT_NAMES, 1)
        return {
            "eleventh_month": {name: the(group_name(name)) for name in ("willow", "paulownia")},
            "teams": {True: msg("two against two"), False: msg("each for themselves")},
            "first_dealer": {
                "earlier-month": early,
                "later-month": late,
                "random": msg("a player chosen at random deals"),
                **{seat: msg("the player in seat {n} deals", n=n) for n, seat in seats},
            },
            "tied_cut": {
                "again": msg("everyone cuts again"),
                "higher-card": msg(
                    "the higher card deals (bright, animal, ribbon, chaff), "
                    "and equal cards mean a new cut"
                ),
            },
            "both_lucky": {
                "redeal": DEAL_AGAIN,
                "draw": DRAWN,
                "dealer": first_lucky,
                "play": msg("play the round as though nobody were"),
            },
            "dealer_after_redeal": {
                "stays": msg("the same player deals"),
                "passes": self.deal_passes,
            },
        }

    def _of_play(self) -> dict[str, dict[object, str]]:
        variant, card = self.variant, self.variant.either_or_card
        last = msg("on your team's last turn") if variant.teams else msg("on your last turn")
        if not variant.teams and variant.play_until == "hands-empty":
            last = msg("with your last card")
        return {
            "draw": {
                "always": msg("then turn the top card of the stock"),
                "after-miss": msg("only if it captured nothing, turn the top card of the stock"),
                "first": msg(
                    "take the top card of the stock into your hand without showing it, "
                    "then play any two cards, one after the other"
                ),
                "miss-to-hand": msg(
                    "then turn the top card of the stock; if it can capture nothing, "
                    "take it into your hand and play a second card, which may be that one"
                ),
            },
            "capture": {
                "at-once": msg("at once", context="a played card captures"),
                "after-flip": msg("only after the stock is turned"),
            },
            "play_until": {
                "hands-empty": msg("until the hands are empty"),
                "stock-empty": msg("until the stock is empty too"),
            },
            "either_or_choice": {
                "owner": msg(
                    "its owner chooses for the rest of the round, at the end of the first "
                    "turn in which it would make or raise a yaku"
                ),
                "best": msg(
                    "it is whichever gives the most points for stopping, and is paid as "
                    "whichever is better for its owner"
                ),
                "convert": msg(
                    "it counts as {kind} until its owner converts it for good, which they may "
                    "do after any turn where that would let them stop, or as a loser, to pay less",
                    kind=group_name(find_card(card).kind) if card else msg("its printed kind"),
                ),
            },
            "last_card": {"stop": last, "choose": msg("on the round's very last turn")},
            "after_call": {
                "higher-total": msg("a higher yaku total"),
                "new-yaku": msg("a higher yaku total and a yaku that you did not have"),
                "any-better-yaku": msg(
                    "a yaku that is new or has grown, even with no higher total"
                ),
            },
            "who_scores": {
                "winner": msg("only {winner} scores", winner=self.winner),
                "everyone": msg("every {side} scores their own yaku, win or lose", side=self.side),
            },
            "yaku_paid": {"all": msg("every yaku"), "best": msg("only the best yaku")},
            "card_points_paid": {
                "always": msg("in every round"),
                "when-exhausted": msg("only if the cards run out, and no call settles the round"),
            },
            "exhausted": {
                "replay": msg("nobody scores, and the same dealer deals that round again"),
                "draw": DRAWN,
                "dealer-wins": self._dealer_wins(),
            },
            "unfinished_call": {
                "forfeit": msg("calling earns nothing"),
                "collect": msg("the last player who called wins as though they had stopped"),
                "highest-collects": msg(
                    "of those who called, the one with the most points (on a tie, "
                    "the later to call) wins as though they had stopped"
                ),
                "all-collect": msg(
                    "everyone who called is paid for their own yaku, and the first of them to "
                    "call wins the round"
                ),
                "lose": msg(
                    "the last caller whose yaku total has not risen since their call loses, "
                    "and {others} wins the score that they passed up",
                    others=self.others,
                ),
            },
        }

    def _dealer_wins(self) -> str:
        points = in_points(self.variant.dealer_privilege)
        if rules := changes_fixed_wins(self.variant):
            return msg(
                "the dealer wins {points}, which only {rules} can change",
                points=points,
                rules=rules,
            )
        return msg("the dealer wins exactly {points}", points=points)

    def _of_the_match(self) -> dict[str, dict[object, str]]:
        is_pair = self.is_pair
        return {
            "dealer_after_win": {
                "winner": msg("the player who won") if self.variant.teams else _WINNER,
                "loser": _LOSER if is_pair else msg("the player after the one who won"),
                "alternate": _OTHER_PLAYER if is_pair else msg("the player after the dealer"),
            },
            "dealer_after_draw": {
                "stays": msg("the deal stays"),
                "passes": msg("the deal passes") if is_pair else self.deal_passes,
            },
            "payment": self._payments(),
            "liable_caller": {
                "latest": msg("the last loser to call"),
                "first": msg("the first loser to call"),
                "only": msg("the only loser to call, if the winner stopped"),
                "last-unimproved": msg(
                    "the round's last caller, if they lost and their yaku total has not risen since"
                ),
            },
            "shortfall": {
                "owed": msg("is owed, and the total goes below 0"),
                "forgiven": msg("is forgiven, once the whole round is added up"),
                "forgiven-at-once": msg("is forgiven, at each payment"),
            },
            "knockout": {True: msg("the match ends"), False: msg("play goes on")},
            "after_last_round": {
                "highest-wins": self.best_total_wins,
                "draw": msg("the match is a draw, whatever the totals"),
            },
            "tie": {"draw": msg("is a draw"), "extra-round": msg("brings another round")},
        }

    @property
    def best_total_wins(self) -> str:
        return msg("the higher total wins") if self.has_two_sides else msg("the highest total wins")

    def _payments(self) -> dict[object, str]:
        winner, loser, side, others = self.winner, self.loser, self.side, self.others
        if pays_cards_with_yaku(self.variant):
            bank = msg("each {side} adds their own yaku", side=side)
            transfer = msg(
                "each {side} is paid for their yaku by {others}", side=side, others=others
            )
            deduct = msg(
                "a yaku brings its owner nothing, and comes off the total of {others}",
                others=others,
            )
        elif self.variant.who_scores == "everyone":
            bank = msg("each {side} adds their score to their total", side=side)
            transfer = msg("each {side} is paid their score by {others}", side=side, others=others)
            deduct = msg(
                "each score comes off the total of {others}, and nobody gains", others=others
            )
        else:
            bank = msg("{winner} adds the score to their total", winner=winner)
            transfer = msg("{loser} pays the score to {winner}", loser=loser, winner=winner)
            deduct = msg(
                "{loser} takes the score off their total, and {winner} gains nothing",
                loser=loser,
                winner=winner,
            )
        by_caller = self._by_caller(transfer)
        return {"bank": bank, "transfer": transfer, "deduct": deduct, "caller-pays": by_caller}

    def _by_caller(self, payment: str) -> str:
        if not (has_stops(self.variant) and self.variant.may_call):
            return payment
        if self.has_two_sides:
            return msg("{payment}, whoever called", payment=payment)
        call = self.variant.call
        return {
            "latest": msg(
                "{payment}, but if any loser called {call}, the last of them to call pays "
                "the winner for all the losers (go-bak)",
                payment=payment,
                call=call,
            ),
            "first": msg(
                "{payment}, but if any loser called {call}, the first of them to call pays "
                "the winner for all the losers (go-bak)",
                payment=payment,
                call=call,
            ),
            "only": msg(
                "{payment}, but if the winner stopped and just one loser had called {call}, "
                "that one pays for all the losers",
                payment=payment,
                call=call,
            ),
            "last-unimproved": msg(
                "{payment}, but if the round's last {call} was called by a loser whose yaku total "
                "has not risen since, that one pays for all the losers (go-bak)",
                payment=payment,
                call=call,
            ),
        }[self.variant.liable_caller]
