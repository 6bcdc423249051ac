"""Go-Stop's rules in words. The counters and modifiers have descriptions of their own."""

from collections.abc import Iterator

from koikoi import Options

# The options that are off by default, and the rule that each adds
SWITCHES = {
    "own_ppeok_steals_more": "Retaking your own ppeok steals two cards if the first is a single.",
    "jokers_steal": "Each joker that you capture in your turn steals too.",
    "two_card_bombs": "Two in hand and two on the field are a bomb, for one pass and no doubling.",
    "victim_picks": "The victim picks which chaff is stolen.",
    "cup_is_safe": "The sake cup, or the either-or card in its place, is never stolen.",
    "last_ppeok_captures": "What would be a ppeok in your last turn takes all three.",
    "chongtong_is_optional": "Four of a month in hand may be shown to win, or played.",
}


def rule_text(options: Options) -> Iterator[str]:
    yield (
        "Shake: holding three of a month with none on the field, you may show them as you play one."
    )
    yield (
        "Bomb: holding three of a month with the fourth on the field, you may capture all four in "
        "the place of playing a card. You gain two passes, each a later turn of the stock alone."
    )
    yield (
        "After your turn, steal a chaff from each opponent for each of these: a bomb; a stack "
        "captured; jjok, where the turned card takes the played one; ttadak, where the two take "
        "the other two of their month; and a sweep, which empties the field. In your last turn the "
        "last three steal nothing."
    )
    if not options["victim_picks"]:
        yield "A theft takes the chaff that counts for least."
    yield from (rule for switch, rule in SWITCHES.items() if options[switch])
    if options["bonuses"]:
        base = options["base_points"]
        yield (
            f"Each opponent pays you {base} at once for a ttadak or a ppeok in your first turn, "
            f"{2 * base} if the run of ppeok goes on in the second, and "
            f"{options['third_bonus'] * base} in the third."
        )
