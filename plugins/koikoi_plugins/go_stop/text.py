"""Go-Stop's rules in words. The counters and modifiers have descriptions of their own."""

from collections.abc import Iterator

from koikoi import Options, msg
from koikoi_plugins.go_stop.events import TurnEvent

# Each reads after "for", as the `why` of an effect.
REASONS = {
    TurnEvent.FOUR: msg("four of a month"),
    TurnEvent.OWN_PPEOK: msg("retaking a ppeok"),
    TurnEvent.LAST_PPEOK: msg("a last turn's ppeok"),
    TurnEvent.JJOK: msg("a jjok"),
    TurnEvent.TTADAK: msg("a ttadak"),
    TurnEvent.SWEEP: msg("a sweep"),
    TurnEvent.JOKER: msg("a joker"),
}

# The options that are off by default, and the rule that each adds
SWITCHES = {
    "own_ppeok_steals_more": msg(
        "Retaking your own ppeok steals two cards if the first is a single."
    ),
    "jokers_steal": msg("Each joker that you capture in your turn steals too."),
    "two_card_bombs": msg(
        "Two in hand and two on the field are a bomb, for one pass and no doubling."
    ),
    "victim_picks": msg("The victim picks which chaff is stolen."),
    "cup_is_safe": msg("The sake cup, or the either-or card in its place, is never stolen."),
    "last_ppeok_captures": msg("What would be a ppeok in your last turn takes all three."),
    "chongtong_is_optional": msg("Four of a month in hand may be shown to win, or played."),
}


def rule_text(options: Options) -> Iterator[str]:
    yield msg(
        "Shake: holding three of a month with none on the field, you may show them as you play one."
    )
    yield msg(
        "Bomb: holding three of a month with the fourth on the field, you may capture all four in "
        "the place of playing a card. You gain two passes, each a later turn of the stock alone."
    )
    yield msg(
        "After your turn, steal a chaff from each opponent for each of these: a bomb; a stack "
        "captured; jjok, where the turned card takes the played one; ttadak, where the two take "
        "the other two of their month; and a sweep, which empties the field. In your last turn the "
        "last three steal nothing."
    )
    if not options["victim_picks"]:
        yield msg("A theft takes the chaff that counts for least.")
    yield from (rule for switch, rule in SWITCHES.items() if options[switch])
    if options["bonuses"]:
        base = options["base_points"]
        yield msg(
            "Each opponent pays you {first} at once for a ttadak or a ppeok in your first turn, "
            "{second} if the run of ppeok goes on in the second, and {third} in the third.",
            first=base,
            second=2 * base,
            third=options["third_bonus"] * base,
        )
