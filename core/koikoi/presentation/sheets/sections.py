"""The sections of a rule sheet: all of a variant's rules but the table of its yaku."""

from koikoi.hooks.rule_text import rule_text
from koikoi.lint.bounds import bounds_of
from koikoi.lint.diff import tags_of
from koikoi.lint.idle_plugins import PluginUse
from koikoi.lint.idle_rows import CHECK_ORDER, why_idle
from koikoi.lint.stacks import can_deal_a_stack
from koikoi.loader.layers.sources import by_game, own_lines
from koikoi.loader.schema.validation import defaults
from koikoi.presentation.words.options import OptionWords
from koikoi.presentation.words.scoring import RowWords, counter_in_words, sentence, tags_in_words
from koikoi.presentation.words.seating import cards_to_deal
from koikoi.presentation.words.settings import SettingWords
from koikoi.rules.cards import BIT_OF, TAG_MASKS
from koikoi.rules.formula_analysis import span
from koikoi.rules.rows import DealCheck, Modifier, title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops, is_played_out
from koikoi.util.text import counted, fold, join_words

_LONGEST_LINE = 500  # past which each of a plugin's rules gets a line of its own


def _unless(hook: object, rule: str) -> str:
    """A rule as a sentence, which gives way to a plugin if one has that hook."""
    return sentence(rule if hook is None else f"unless a house rule below says otherwise, {rule}")


class Sections:
    """Writes each section. A sheet for two players omits what is obvious with two."""

    def __init__(self, variant: Variant, parent: Variant | None = None) -> None:
        self.parent = parent
        self.variant, self.config = variant, rulebook(variant).config
        self.rows, self.words = RowWords(variant), SettingWords(variant)
        self.has_stacks = can_deal_a_stack(variant)
        self.checks = [row for row in variant.deal_checks.values() if not why_idle(row, variant)]
        self.verdicts = [check.then for check in self.checks]
        self.has_lucky_hands = any(row.then == "win" and row.in_ == "hand" for row in self.checks)
        self.plugins = {name: PluginUse(variant, name) for name in variant.plugins}
        self.idle_plugins = [name for name, use in self.plugins.items() if use.is_idle]
        self.has_stops = has_stops(variant)
        self.has_calls = self.has_stops and bounds_of(variant)("calls", "") != (0, 0)

    def by_title(self) -> dict[str, list[str]]:
        """The sentences of each section. Some may have none."""
        return {
            "The players": self._players(),
            "The deal": [*self._deck(), self._first_dealer(), self._dealing(), *self._checks()],
            "A turn": self._turn(),
            f"Stop or {self.variant.call}": self._calling(),
            "The score": [*self._scoring(), *self._card_points(), self._running_out()],
            "The match": [self._rounds(), self._next_dealer(), *self._match_end()],
            "Special cards": self._special_cards(),
            "House rules from plugins": self._plugins(),
            "Counts to keep": self._counters(),
            "Customs of this table": list(self.variant.notes),
        }

    def _players(self) -> list[str]:
        if self.words.is_pair:
            return []
        number = "Three" if self.variant.players == 3 else "Four"
        lines = [f"{number} play, {self.words['teams']}. Turns go anticlockwise."]
        if self.variant.teams:
            lines += [
                "Partners sit opposite, and do not show each other their hands.",
                f"A team shares its captures, yaku{', calls' * self.has_calls} and total. "
                "The partner whose turn it is decides for both.",
            ]
        return lines

    def _deck(self) -> list[str]:
        variant, lines = self.variant, []
        if variant.leave_out:
            lines.append(f"Take {self.words['leave_out']} out of the deck.")
        if variant.jokers:
            lines.append(
                f"Add {counted(len(variant.jokers), 'joker')}. The dealer keeps any that is dealt "
                "to the field, and replaces it from the stock."
            )
        if unused := [joker for joker in self._usual_jokers() if joker not in variant.jokers]:
            which = join_words(f"the {joker.replace('-', ' ')}" for joker in unused)
            lines.append(f"Take {which if variant.jokers else 'the jokers'} out of the deck.")
        return lines

    def _usual_jokers(self) -> list[str]:
        """The jokers that players will expect: the parent's, and the bundled game's."""
        jokers = list(self.parent.jokers if self.parent else ())
        for path in by_game().get(self.variant.game, {}).values():
            if node := own_lines(path).get("jokers"):
                jokers += [item.value for item in node.items]
        return list(dict.fromkeys(jokers))

    def _first_dealer(self) -> str:
        words = self.words
        if not self.variant.first_dealer.endswith("month"):
            return f"In the first round, {words['first_dealer']}."
        line = f"Cut for the first deal: {words['first_dealer']}."
        if self.variant.tied_cut != "again" or not words.is_pair:
            line += f" If that month is cut twice, {words['tied_cut']}."
        return line

    def _dealing(self) -> str:
        variant = self.variant
        how = self.words["packet_size"]
        if variant.deal_order != ("dealer", "others", "field"):
            how += f": first to {self.words['deal_order']}"
        line = f"{cards_to_deal(variant)}, {how}. The rest is the stock."
        return f"{line} Stack any three field cards of one month." if self.has_stacks else line

    def _checks(self) -> list[str]:
        variant, words = self.variant, self.words
        checks = sorted(self.checks, key=lambda c: CHECK_ORDER.index(c.then))
        lines = [self._row(check) for check in checks]
        if len(set(self.verdicts)) > 1 and {"capture", "draw"} & set(self.verdicts):
            lines.append("Where more than one of these applies, the one listed first comes first.")
        if self.verdicts.count("win") > 1 or (variant.teams and "win" in self.verdicts):
            lines.append(f"Only a {words.side}'s best lucky deal is paid.")
        if self.has_lucky_hands:
            several = f"both {words.side}s" if words.has_two_sides else "two or more players"
            lines.append(f"If {several} are lucky, {words['both_lucky']}.")
        redeals = "redeal" in self.verdicts or self._both_lucky_brings("redeal")
        if redeals and variant.dealer_after_redeal != "stays":
            lines.append(f"On such a redeal, {words['dealer_after_redeal']}.")
        return lines

    def _both_lucky_brings(self, outcome: str) -> bool:
        return self.has_lucky_hands and self.variant.both_lucky == outcome

    def _row(self, row: Modifier | DealCheck) -> str:
        return f"{title_of(row)}: {row.description or self.rows.rule(row) + '.'}"

    def _turn(self) -> list[str]:
        variant, config = self.variant, self.config
        is_free = config.playable_hook is None
        allowed = "" if is_free else " that the house rules below allow"
        turn = f"Play a card from your hand{allowed}. {sentence(self.words['draw'])}"
        if variant.draw == "first":
            turn = sentence(self.words["draw"])
            turn += "" if is_free else f" Play only cards{allowed}."
        capture = "each card captures a field card of its month: choose one of two"
        if self.has_stacks:
            capture += ", and take a stack of three whole"
        stays = "With no match" if config.captures_hook is None else "If it captures nothing"
        card = "a card from the hand" if variant.draw == "miss-to-hand" else "it"
        lines = [
            f"The dealer starts. {turn}",
            f"{_unless(config.captures_hook, capture)} {stays}, {card} stays on the field.",
        ]
        if variant.capture == "after-flip":
            lines.append(
                "Capture only once both cards are down. If they are of one month, they take each "
                "other, or the other two. But with just one more of it on the field, all three "
                "stay there as a stack; in your last turn, the played card takes that one instead."
            )
        if variant.jokers:
            stacked = ", unless the turn leaves a stack: then it lies with that"
            lines.append(
                "If you play a joker, keep it, draw a card and play again. If you turn one, turn "
                f"again and keep it{stacked * (variant.capture == 'after-flip')}."
            )
        if config.moves_hook is not None:
            lines.append("A house rule below may offer you another move.")
        if variant.play_until == "stock-empty":
            lines.append(
                f"Once the hands are empty, play on {self.words['play_until']}: on your turn, "
                "only turn its top card, which captures or stays on the field."
            )
        if "capture" in self.verdicts:
            lines.append("If the stock runs out before the hands do, play on without it.")
        return lines

    def _calling(self) -> list[str]:
        variant, words, config = self.variant, self.words, self.config
        if not self.has_stops and config.values_cards:
            return []  # a game of card points need not mention stopping
        if not self.has_stops:
            line = f"Nobody stops or calls {variant.call}: every round is played to its end."
            return [variant.descriptions.get("may_stop", line)]
        hook = config.stop_hook or config.call_hook
        quiet = join_words(title_of(yaku) for yaku in variant.yaku.values() if not yaku.prompts)
        scored = f"if {self._enough(quiet)} after your turn"
        if variant.may_call and self.has_calls:
            choice = f"stop and win the round, or call {variant.call} and play on"
            lines = [_unless(hook, f"{scored}, {choice}")]
        else:
            lines = [_unless(hook, f"{scored}, you win the round")]
            if "may_call" not in variant.descriptions:
                lines[0] += f" {_unless(config.call_hook, f'nobody may call {variant.call}')}"
        lines += self._formula_keys()
        if self.has_calls:
            again = f"after a call, you need {words['after_call']} before you can stop"
            if variant.after_call == "any-better-yaku":
                again = f"to stop after a call, you need {words['after_call']}"
            if quiet:
                again += f", not counting {quiet}"
            lines += [
                _unless(config.stop_hook, again),
                _unless(hook, f"if you score {words['last_card']}, you must stop"),
            ]
            if not words.has_two_sides:
                lines.append("Several players may have called. The first to stop ends the round.")
        return lines

    def _enough(self, quiet: str) -> str:
        least = self.variant.stop_minimum
        any_yaku = f"you have a yaku other than {quiet}" if quiet else "you have a yaku"
        if isinstance(least, int) and least <= 1:
            return any_yaku
        yaku = f"your yaku other than {quiet}" if quiet else "your yaku"
        if isinstance(least, str) or "stop_minimum" in self.variant.descriptions:
            return f"{yaku} reach the minimum"
        return f"{yaku} come to {least} or more"

    def _formula_keys(self) -> list[str]:
        variant, words, config = self.variant, self.words, self.config
        own = {
            "may_stop": _unless(
                config.stop_hook, f"you may do so {words['may_stop']}; until then, just play on"
            ),
            "stop_minimum": f"The minimum is {words['stop_minimum']}.",
            "may_call": _unless(config.call_hook, f"you may call {words['may_call']}"),
        }
        return [
            variant.descriptions.get(key, line)
            for key, line in own.items()
            if key in variant.descriptions
            or (isinstance(getattr(variant, key), str) and (key != "may_call" or self.has_calls))
        ]

    def _scoring(self) -> list[str]:
        variant = self.variant
        is_flat = self.config.payment_hook is None or variant.who_scores == "everyone"
        whose = "their" if is_flat else f"{self.words.winner}'s"
        count, tested = f"Add up {whose} yaku; one card may serve several.", "the yaku alone total"
        if variant.yaku_paid == "best":
            count, tested = f"Count only the best one of {whose} yaku.", "that yaku alone is worth"
        lines = [f"{sentence(self.words['who_scores'])} {count}" if is_flat else count]
        if self._plays_to_the_end():
            lines = [f"Play every round to its end. Then each {self.words.side} scores. {count}"]
        modifiers = [row for row in variant.modifiers.values() if not why_idle(row, variant)]
        lines += [self._row(row) for row in modifiers if row.times is None]
        if variant.doubling_threshold:
            lines.append(f"If {tested} {variant.doubling_threshold} or more, double the score.")
        lines += [self._row(row) for row in modifiers if row.times is not None]
        additions = [row.add for row in modifiers if row.add is not None]
        if any(span(add, bounds_of(variant))[0] < 0 for add in additions):
            lines.append("A score is never less than 0.")
        if variant.score_cap:
            lines.append(f"A score is never more than {variant.score_cap}.")
        if self.config.prices_payers and variant.payment == "bank":
            lines.append("Where the opponents' shares differ, the highest is the one gained.")
        return lines

    def _plays_to_the_end(self) -> bool:
        return self.config.values_cards and is_played_out(self.variant)

    def _card_points(self) -> list[str]:
        variant, words, config = self.variant, self.words, self.config
        if not config.values_cards:
            return []
        values = {config.card_values[BIT_OF[card.id].bit_length() - 1] for card in variant.deck}
        rest = " Other cards are worth nothing." * (0 in values - {*variant.card_values.values()})
        par = f", less a par of {config.par}" if config.par else ""
        return [
            _unless(config.payment_hook, words["payment"]),
            f"Each {words.side} who scores also adds the value of their captured cards{par}. "
            f"Cards are worth: {words['card_values']}.{rest}",
        ]

    def _running_out(self) -> str:
        variant, words = self.variant, self.words
        if self.config.values_cards and self.config.everyone_scores:
            lead = "" if self._plays_to_the_end() else "If nobody stops, everyone scores. "
            return f"{lead}The {words.side} who gains the most wins the round."
        outcomes = []
        if self.has_calls and variant.unfinished_call != "forfeit":
            outcomes.append(words["unfinished_call"])
            if (variant.unfinished_call, variant.who_scores) == ("lose", "everyone"):
                outcomes[0] += ", on top of their own; that caller alone scores nothing"
        if variant.who_scores == "everyone":
            outcomes.append(f"those with yaku score them, and the {words.highest} score wins")
        rest = "If nobody has a yaku" if variant.who_scores == "everyone" else "Failing that"
        told = words["exhausted"]
        if outcomes:
            told = f"{'. Failing that, '.join(outcomes)}. {rest}, {told}"
        cards = "hands" if variant.play_until == "hands-empty" else "hands and the stock"
        return f"If the {cards} run out, {told}."

    def _rounds(self) -> str:
        variant = self.variant
        length = "with no limit of rounds"
        if variant.rounds:
            most = "up to " if self.config.plugins_end_match else ""
            length = most + counted(variant.rounds, "round")
        if variant.starting_points:
            length += f", starting with {self.words['starting_points']} "
            length += "a team" if variant.teams else "each"
        if self.config.values_cards:  # the payment is told with the score
            return f"Play {length}."
        return f"Play {length}. {_unless(self.config.payment_hook, self.words['payment'])}"

    def _next_dealer(self) -> str:
        variant, words, hook = self.variant, self.words, self.config.dealer_hook
        dealer = words["dealer_after_win"]
        if hook is not None:
            line = f"A house rule below decides who deals next, which would otherwise be {dealer}."
        elif variant.dealer_after_win == "alternate":
            line = f"After a round is won, the deal passes to {words.next_player}."
        else:
            line = sentence(f"{dealer} of a round deals the next")
            if not words.is_pair:
                line = sentence(f"{dealer} deals the next round")
            line += self._unclear_winner()
        endings = self.verdicts if self._plays_to_the_end() else (variant.exhausted, *self.verdicts)
        if "draw" in endings or self._both_lucky_brings("draw"):
            line += " " + _unless(hook, f"after a drawn round, {words['dealer_after_draw']}")
        elif self.config.plugins_act and not self._plays_to_the_end():
            drawn = f"should a house rule draw a round, {words['dealer_after_draw']}"
            line += " " + _unless(hook, drawn)
        return line

    def _unclear_winner(self) -> str:
        variant, told = self.variant, ""
        if variant.who_scores == "everyone":
            told += " Where top scores are equal, go by the first in turn from the dealer."
        if variant.unfinished_call == "lose" and self.has_calls and not self.words.is_pair:
            who = "the player after them" if variant.dealer_after_win == "winner" else "that caller"
            told += f" When a caller loses for not improving, {who} deals."
        return told

    def _match_end(self) -> list[str]:
        variant, words = self.variant, self.words
        lines, ends = [], []
        if variant.knockout:
            ends.append("falls to 0 or less")
        if variant.target_score:
            ends.append(f"reaches {variant.target_score}")
        if ends:
            when = "early if" if variant.rounds else "when"
            lines.append(f"The match ends {when} a total {join_words(ends, 'or')}.")
        if self.config.champion_hook is not None and not (variant.rounds or ends):
            return ["A house rule below says when the match ends, and who wins it."]
        if self.config.plugins_end_match:
            sooner = " sooner" if variant.rounds or ends else ""
            lines.append(f"A house rule below can end the match{sooner}.")
        equal = "Equal totals" if words.has_two_sides else "Equal highest totals"
        wins = f"{words.highest} total wins. {equal}"
        if variant.rounds and variant.after_last_round == "draw":
            if not lines:
                return [f"After the last round, {words['after_last_round']}."]
            limit = f"If the last round passes without that, {words['after_last_round']}."
            return [*lines, f"Then the {wins} are a draw.", limit]
        tie = "are a draw"
        if variant.rounds and variant.tie == "extra-round":
            tie = "after the last round bring another"
            if variant.extra_rounds != defaults()["extra_rounds"]:
                tie += f", for {words['extra_rounds']}, and then are a draw"
        return [*lines, f"The {wins} {tie}."]

    def _special_cards(self) -> list[str]:
        lines, sets = [], rulebook(self.variant).sets
        for card in self.variant.deck:
            name, tags = f"the {card.id.replace('-', ' ')}", tags_of(card.id, self.variant)
            printed = {tag: 1 for tag, cards in TAG_MASKS.items() if cards & BIT_OF[card.id]}
            if card.id == sets.either_or:
                kinds = [tags_in_words({kind: tags.pop(kind)}) for kind in sets.readings.values()]
                line = f"Count {name} as {join_words(kinds, 'or')}, only one at a time: "
                line += f"{self.words['either_or_choice']}."
                if tags:
                    line += f" It always counts as {tags_in_words(tags)}."
                lines.append(f"{line} It serves any yaku that names it, either way.")
            elif tags != printed:
                lines.append(f"Count {name} as {tags_in_words(tags)}.")
        return lines

    def _counters(self) -> list[str]:
        stale = {name for use in self.plugins.values() for name in use.stale_counters()}
        unused = {name for plugin in self.idle_plugins for name in self.plugins[plugin].counters()}
        lines = []
        for row in self.variant.counters.values():
            if row.shown and row.id not in unused:
                about = "" if fold(row.id) in stale else row.description
                kept = counter_in_words(row, self.words.side)
                lines.append(f"{row.title}: {kept}. {about}".rstrip())
        return lines

    def _plugins(self) -> list[str]:
        variant, lines = self.variant, []
        for name, use in self.plugins.items():
            parts = [] if use.has_stale_summary else rule_text(use.plugin, variant)
            if "koikoi_rule_text" not in use.plugin.hooks:  # docstrings cannot state the options
                if not (parts or use.has_stale_summary):
                    parts = ["See the plugin's own description."]
                if in_force := OptionWords(variant, name).in_force(but=use.stale_options()):
                    parts.append(" ".join(map(sentence, in_force)))
            if name in self.idle_plugins or not parts:
                continue
            parts[0] = f"{name}: {parts[0]}"
            lines += parts if sum(map(len, parts)) > _LONGEST_LINE else [" ".join(parts)]
        return lines
