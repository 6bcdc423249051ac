"""Two programs at one saved game lose no move that either has accepted."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import koikoi
from koikoi.game import record as record_module
from koikoi.game.store import games_folder, latest_unfinished_game
from koikoi.web.tables import play_jobs
from koikoi.web.tables.saved import StaleError
from support import KOIKOI
from support.serving import FIRST_SEAT_DEALS, laid_table, moves_saved, save_of


def first_turn():
    """A table's place, its version, and the moves that its person may make."""
    place = laid_table(overrides=FIRST_SEAT_DEALS)
    moves = koikoi.Match.resume(koikoi.load_record(save_of(place))).legal_moves
    return place, play_jobs.look(save_of(place), []).version, list(map(str, moves))


def test_of_two_moves_at_the_same_moment_one_is_refused(monkeypatch):
    place, version, moves = first_turn()
    real, both_writing = record_module.write_atomically, threading.Barrier(2)

    def write_with_the_other(*arguments):
        try:
            both_writing.wait(timeout=1)
        except threading.BrokenBarrierError:
            both_writing.abort()  # The other is kept out, as it should be.
        real(*arguments)

    def is_accepted(move):
        try:
            return bool(play_jobs.move(save_of(place), [], version, 0, move))
        except StaleError:
            return False

    monkeypatch.setattr(record_module, "write_atomically", write_with_the_other)
    with ThreadPoolExecutor(2) as pool:
        answers = dict(zip(moves[:2], pool.map(is_accepted, moves[:2]), strict=True))
    assert [move for move, is_made in answers.items() if is_made] == moves_saved(place)


def terminal_overtaken(typed):
    """Make a move as a server does while the terminal waits, and then type. Gives that move."""
    place, _, moves = first_turn()
    command = [*KOIKOI, "play", "--resume"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as terminal:
        next(line for line in terminal.stdout if line.startswith("Hand"))
        play_jobs.move(save_of(place), [], play_jobs.look(save_of(place), []).version, 0, moves[-1])
        terminal.communicate(typed)
    assert moves_saved(place) == [moves[-1]]
    return place, moves


def test_leaving_a_terminal_that_has_fallen_behind_makes_no_stale_copy():
    place, _ = terminal_overtaken("quit\n")
    assert list(games_folder().iterdir()) == [latest_unfinished_game()] == [save_of(place)]


def test_a_move_at_a_terminal_that_has_fallen_behind_is_kept_in_another_file():
    _, moves = terminal_overtaken("1\nquit\n")
    assert moves_saved(f"/{latest_unfinished_game().stem}")[0] == moves[0]
