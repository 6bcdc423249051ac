"""Go-Stop's rules in words. The counters and modifiers have descriptions of their own."""

from collections.abc import Iterator

from koikoi import Options, Paragraph, RuleTable, Variant, msg
from koikoi_plugins.go_stop.events import TurnEvent, when_it_holds
from koikoi_plugins.go_stop.options import (
    IN_THE_VERY_LAST,
    SAME,
    SWITCHES,
    THEFTS,
    WITH_A_CARD,
    bomb_doublings,
    own_ppeok_steals_more,
    price_of,
    stolen_for,
)

_BOMB, _STACK, _JOKER = msg("a bomb"), msg("a stack captured"), msg("a joker")
# Each reads after "for", as the `why` of an effect.
REASONS: dict[TurnEvent, str] = {
    "bomb": _BOMB,
    "bomb_on_discard": _BOMB,
    "stack": _STACK,
    "dealt_stack": _STACK,
    "own_ppeok": msg("retaking a ppeok"),
    "last_ppeok": msg("a last turn's ppeok"),
    "jjok": msg("a jjok"),
    "ttadak": msg("a ttadak"),
    "sweep": msg("a sweep"),
    "joker": _JOKER,
    "laid_joker": _JOKER,
    "buried_joker": _JOKER,
}
_DOUBLES = (
    msg("It does not double your win."),
    msg("It doubles your win."),
    msg("It doubles your win twice."),
)


def rule_text(options: Options, variant: Variant) -> Iterator[str | Paragraph | RuleTable]:
    yield _capturing(options)
    if variant.jokers:
        yield from _jokers(options)
    yield from _bombs(options)
    yield from _thefts(options)
    yield from _last_turn(options)
    yield from _bonuses(options)
    # The counter's own description would tell of the third ppeok again.
    yield Paragraph(msg("Ppeok: count each player's in each round."), replaces="counters.ppeok")
    if options["pushes"]:
        yield msg(
            "Push: as the winner you may give up the settlement, to double the next round. You "
            "keep your bonuses and the deal. At most {n} round running may be pushed, and not the "
            "last round or one won by a deal check.",
            "Push: as the winner you may give up the settlement, to double the next round. You "
            "keep your bonuses and the deal. At most {n} rounds running may be pushed, and not the "
            "last round or one won by a deal check.",
            n=options["pushes"],
        )
    if variant.sitting_out.sales_paid_by != "nobody":
        yield from _sale(options, variant)


def _paragraph(first: str = "", *others: str) -> str:
    if not others:
        return first
    return msg("{first} {rest}", context="two sentences", first=first, rest=_paragraph(*others))


def _capturing(options: Options) -> Paragraph:
    """This is where the sheet first has the Korean terms."""
    rule = msg(
        "Capture only once both cards are down. If they are of one month, they take each other (a "
        "jjok), or the other two (a ttadak). But with just one more of it on the field, all three "
        "stay there as a stack (a ppeok)."
    )
    when = options["last_turn"]["ppeok"]
    if when is True:
        return Paragraph(rule, replaces="capture")
    if when == IN_THE_VERY_LAST:
        turn = msg("In the round's very last turn there is no ppeok.")
    else:  # a ppeok always has a played card
        turn = msg("In your last turn there is no ppeok.")
    instead = msg("The played card takes its match, and the turned one stays.")
    if options["last_ppeok_captures"]:
        instead = msg("You take all three instead.")
    return Paragraph(_paragraph(rule, turn, instead), replaces="capture")


def _jokers(options: Options) -> Iterator[str | Paragraph]:
    buried, chongtong = options["jokers"]["buried"], options["jokers"]["chongtong"]
    if not buried:
        rule = msg(
            "If you play a joker, keep it, draw a card and play again. If you turn one, keep it at "
            "once and turn again: a ppeok never buries it."
        )
        yield Paragraph(rule, replaces="jokers")
    elif buried == "turned-and-laid":
        yield msg("A ppeok also buries the jokers that you laid down from your hand in that turn.")
    if not (chongtong and (price := price_of(options, "chongtong"))):
        return
    if chongtong == "first-turn":
        yield msg(
            "In your first turn, four of a month completed by a joker's draw is a chongtong. It "
            "wins {n} times the stake from each opponent.",
            n=price,
        )
    else:
        yield msg(
            "In any turn, four of a month completed by a joker's draw is a chongtong. It wins {n} "
            "times the stake from each opponent.",
            n=price,
        )


def _bombs(options: Options) -> Iterator[str]:
    yield msg(
        "Shake: holding three of a month with none on the field, you may show them as you play one."
    )
    yield msg(
        "Bomb: holding three of a month with the fourth on the field, you may capture all four in "
        "the place of playing a card. You gain two passes, each a later turn of the stock alone."
    )
    others = {
        2: msg("Two in hand and two on the field are a bomb too, for one pass."),
        4: msg("All four in hand are a bomb too, for three passes."),
    }
    for held, rule in others.items():
        if (doublings := bomb_doublings(options, held)) is not None:
            yield _paragraph(rule, _DOUBLES[doublings])
    if options["bombs"]["compulsory"]:
        yield msg("While you could bomb a month, you may not play its cards singly.")
    if options["bombs"]["passes_first"]:
        yield msg("If you hold a pass, you must spend it before you play any card.")


def _thefts(options: Options) -> Iterator[str | RuleTable]:
    steals = options["steals"]
    yield msg(
        "After your turn, steal chaff from each opponent for each event in the table. A sweep is "
        "a turn that empties the field."
    )
    # An entry that follows another needs no row, and nor does a joker that steals nothing.
    rows = [
        (title, stolen_for(options, entry))
        for entry, title in THEFTS.items()
        if steals[entry] != SAME and (entry != "joker" or stolen_for(options, entry))
    ]
    adds_up = steals["counted_in"] == "chaff"
    unit = msg("Chaff stolen") if adds_up else msg("Cards stolen")
    yield RuleTable(msg("Thefts"), (msg("Event", context="of a turn"), unit), rows)
    if adds_up:
        yield msg("A turn's thefts are added up, and a double chaff pays for two.")
    if options["victim_picks"]:
        yield SWITCHES["victim_picks"]
    elif adds_up:
        yield msg("Take the largest card that fits what is still due, or else the smallest.")
    else:
        yield msg("A theft takes the chaff that counts for least.")
    if own_ppeok_steals_more(options):
        yield SWITCHES["own_ppeok_steals_more"]
    if options["cup_is_safe"]:
        yield SWITCHES["cup_is_safe"]


def _last_turn(options: Options) -> Iterator[str]:
    events: list[TurnEvent] = ["stack", "jjok", "ttadak", "sweep"]
    rules = [(REASONS[event], when_it_holds(options, event)) for event in events]
    own, of_stacks = when_it_holds(options, "own_ppeok"), rules[0][1]
    if own != of_stacks:
        others = msg("a stack other than your own ppeok")
        rules[:1] = [(others, of_stacks), (msg("your own ppeok"), own)]

    def off(when: str | bool) -> list[str]:
        return [words for words, rule in rules if rule == when]

    if named := off(False):
        yield msg("In your last turn, these steal nothing: {events}.", events=named)
    if named := off(WITH_A_CARD):
        yield msg(
            "If you play a card in your last turn, these steal nothing: {events}.", events=named
        )
    if named := off(IN_THE_VERY_LAST):
        yield msg("In the round's very last turn, these steal nothing: {events}.", events=named)


def _bonuses(options: Options) -> Iterator[str]:
    if price := price_of(options, "first_ttadak"):
        yield msg("Each opponent pays you {n} at once for a ttadak in your first turn.", n=price)
    if price := price_of(options, "first_ppeok"):
        yield msg(
            "Each opponent pays you {first} at once for a ppeok in your first turn, {second} if "
            "the run of ppeok goes on in the second, and {third} in the third.",
            first=price,
            second=2 * price,
            third=options["third_bonus"] * price,
        )
    if price_of(options, "first_ttadak") or price_of(options, "first_ppeok"):
        yield msg("Such a bonus is never multiplied, and you keep it however the round ends.")
    if price := price_of(options, "third_ppeok"):
        yield msg(
            "Your third ppeok of a round, running or not, wins it at once: each opponent pays {n} "
            "times the stake.",
            n=price,
        )
    if options["chongtong_is_optional"] and (price := price_of(options, "chongtong")):
        yield msg(
            "Chongtong: if you are dealt four of a month, you may play on, or show them and win "
            "{n} times the stake from each opponent. If several players are, deal again.",
            n=price,
        )


def _sale(options: Options, variant: Variant) -> Iterator[str]:
    sale, sentences = options["sale"], []
    if price := sale["price"]:
        sentences.append(
            msg(
                "With more people than seats, a hand sells for {n} for each bright and joker.",
                n=price,
            )
        )
        if sale["double_chaff"]:
            sentences.append(msg("So does each other card that can count as two chaff."))
        if not sale["lone_rain_man"]:
            sentences.append(
                msg("With exactly four people, the rain man does not sell as one's only bright.")
            )
    if names := [variant.yaku[yaku].name or yaku for yaku in sale["yaku"] if yaku in variant.yaku]:
        sentences.append(
            msg("These sell for their points, if whole in the hand: {yaku}.", yaku=names)
        )
    if sentences and sale["three_of_a_month"]:
        sentences.append(msg("Three of a month doubles the sale, once."))
    yield _paragraph(*sentences)
