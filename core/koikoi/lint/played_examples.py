"""Runs an example that lays out a deal and makes moves in it."""

from collections.abc import Sequence
from typing import Any

from koikoi.game.deal_layout import FINISHES, Midway, deal_midway, fresh_deal
from koikoi.game.referee import Referee
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules.moves import DECISIONS, Move, legal_moves
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import IllegalMoveError, NotationError, PluginError, RuleError
from koikoi.util.messages import any_of, code, msg

_TO_PLAY = ("hands", "stock", "moves")
_LAYOUT = ("hands", "stock", "piles", "dealer", "moves", "dealt_hands", "callers")
# The keys that take a deal up in mid-round: those that a Midway has as they are, and those that
# are the player's or the opponent's
_PROGRESS = ("round", "cards_left", "seat", "callers", "dealt_hands", "dealt_to_field")
_OF_SIDES = ("calls", "total", "counters", "wins_in_a_row")
_MIDWAY = ("piles", *_PROGRESS, *_OF_SIDES, *(f"opponent_{key}" for key in _OF_SIDES))
_OF_DECISION = ("decision", "to_move", "offered")
_OF_ENDING = ("ending", "payments", "next_dealer", "match_over")
_OF_PLAY = (*_LAYOUT, *_OF_DECISION, *_OF_ENDING)
_OF_POSITION = ("captured", "opponent_captured", "is_dealer", "counted_as", "yaku")
HINT = msg("Mend the example or the rule.")
EXPECTS_NOTHING = msg("this example expects nothing")


def is_played(example: Node) -> bool:
    """Whether it lays out a deal, and not a position to score."""
    return not example.children.keys().isdisjoint(_OF_PLAY)


def play_example(number: int, example: Node, variant: Variant, report: Report) -> None:
    """Report a move that cannot be made, or else each expectation that fails."""
    entries = example.children
    expected = [key for key in (*_OF_DECISION, *_OF_ENDING, "score") if key in entries]
    if strays := [key for key in _OF_POSITION if key in entries]:
        message = msg(
            "example {number} has {play}, which is for a deal to play, "
            "and {position}, which is for a position to score",
            number=number,
            play=code(next(key for key in _OF_PLAY if key in entries)),
            position=code(strays[0]),
        )
        hint = msg(
            "To score cards, list them under captured and opponent_captured. "
            "To play a deal, give piles, hands and moves, and expect its score or payments."
        )
        report.error("bad-example", entries[strays[0]].at_key, message, hint)
        return
    if not expected:
        hint = msg("Add what should come of it, such as payments, ending or decision.")
        report.error("bad-example", example.place, EXPECTS_NOTHING, hint)
        return
    place, hint = example.place, HINT
    if entries.keys().isdisjoint(["moves", "ending", *_OF_DECISION]):
        hint = msg(
            "Add the moves that end the deal, or give only its piles and its ending. "
            "Or to score one pile, list it under captured."
        )
    try:
        referee = _laid_out(example.plain(), variant)
        for move in example.child("moves").items:
            place = move.place
            referee.apply(Move.parse(move.value))
        for key in expected:
            place = entries[key].at_key
            if failure := _failure(key, entries[key].plain(), referee):
                report.error("example-failed", place, failed(number, failure), hint)
    except NotationError as error:
        message = msg("example {number} cannot be played: {problem}", number=number, problem=error)
        report.error("bad-example", place, message, hint)
    except (IllegalMoveError, RuleError, PluginError) as error:
        report.error("example-failed", place, failed(number, error), HINT)


def failed(number: int, problem: str | Exception) -> str:
    return msg("example {number} fails: {problem}", number=number, problem=problem)


def mismatch(key: str, expected: object, actual: object) -> str:
    return msg(
        "expected {key} {expected}, and the rules give {actual}",
        key=code(key),
        expected=_shown(expected),
        actual=_shown(actual),
    )


def _laid_out(given: dict[str, Any], variant: Variant) -> Referee:
    hands, field, stock = (given.get(key, ()) for key in ("hands", "field", "stock"))
    dealer = given.get("dealer", 0)
    if given.keys().isdisjoint(_MIDWAY):
        return fresh_deal(variant, hands, field, stock, dealer)
    sides, seat = rulebook(variant).config.sides, given.get("seat", 0)

    def by_side(key: str, defaults: Sequence[Any]) -> list[Any]:
        keys = {seat % sides: key, (seat + 1) % sides: f"opponent_{key}"}
        return [given.get(keys.get(side, ""), defaults[side]) for side in range(sides)]

    is_finished = "piles" in given and given.keys().isdisjoint(_TO_PLAY)
    at = Midway(
        given.get("piles", ()),
        calls=by_side("calls", [0] * sides),
        totals=by_side("total", variant.starting_totals),
        counters=by_side("counters", [{}] * sides),
        wins_in_a_row=by_side("wins_in_a_row", [0] * sides),
        ending=given["ending"] if is_finished and given.get("ending") in FINISHES else None,
        **{key: given[key] for key in _PROGRESS if key in given},
    )
    return deal_midway(variant, hands, field, stock, dealer, at)


def _failure(key: str, expected: Any, referee: Referee) -> str:
    """How the deal differs from one expectation. Empty if it does not."""
    state, moves = referee.state, list(legal_moves(referee.state))
    actual: dict[str, Any]
    if moves:
        decision = DECISIONS[state.phase]
        choices = any_of(map(code, moves))
        # Translators: The moves are as they are typed, such as "play moon or play crane".
        instead = msg("seat {seat} is still to {moves}", seat=state.seat, moves=choices)
        actual = {"decision": decision, "to_move": state.seat, "offered": sorted(map(str, moves))}
    else:
        result = referee.ended[-1].result
        instead = msg("the deal is over ({ending})", ending=code(result.ending))
        actual = {"ending": result.ending, "payments": list(result.payments), "score": result.score}
        actual |= {"next_dealer": state.next_dealer, "match_over": referee.is_over}
    if key == "offered":
        expected = sorted(str(Move.parse(text)) for text in expected)
    if key not in actual:
        return msg(
            "expected {key} {expected}, and {instead}",
            key=code(key),
            expected=_shown(expected),
            instead=instead,
        )
    return "" if actual[key] == expected else mismatch(key, expected, actual[key])


def _shown(value: object) -> str:
    """A value as YAML has it."""
    if isinstance(value, list):
        return code(f"[{', '.join(map(str, value))}]")
    return code(str(value).lower())
