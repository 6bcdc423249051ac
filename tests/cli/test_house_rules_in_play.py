"""A handicap, and turns with no card to play, at the terminal."""

from support import run
from support.house import write_house

NO_CARD_AT_FIRST = """
def koikoi_after_deal(table): return GivePass(1)
def koikoi_playable(position): return [] if position.cards_left == 8 else None
def koikoi_moves(table):
    return NewMove("wait") if table.cards_left == 8 and not table.passes else None
def koikoi_make_move(table): return ToField(list(table.hand)[:1])
"""


def played(typed, *arguments):
    table = ["--players", "human,greedy", "--seed", "1", "--set", "first_dealer=first-seat"]
    result = run("play", *table, *arguments, typed=f"{typed}quit\n")
    assert result.exit_code == 0, result.output
    return result.output


def test_a_handicap_that_is_set_is_in_the_totals_and_marks_its_seat():
    shown = played("", "--set", "handicaps.second-seat.start=10")
    assert "You: 0, Greedy bot: 10" in shown
    assert "Greedy bot (8 in hand) | Handicap: start +10" in shown


def test_a_forced_pass_and_a_plugins_only_move_are_asked_for_and_made():
    house = ["--plugin-path", write_house(NO_CARD_AT_FIRST), "--set", "plugins.house=on"]
    shown = played("1\npass\n9\n", *house)
    assert "You must pass.\n9) Pass" in shown
    assert "now. You must pass." in shown
    assert "You spent a pass" in shown
    assert "Choose another move.\n9) Wait" in shown
    assert "You chose 'Wait'" in shown
