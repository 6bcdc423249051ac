"""How the cost of `play --save` between bots grows with the length of the match."""

import tempfile
from pathlib import Path

from measuring import command, finish, report


def seconds_to_play(rounds, *flags, **environment):
    players = ("--players", "greedy,greedy", "--seed", 1)
    run = command("play", *players, "--set", f"rounds={rounds}", *flags, **environment)
    assert run.code == 0
    return run.seconds


def measure_saves():
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for rounds in (12, 120, 1000):
            save = ("--save", Path(folder, f"{rounds}.json"))
            seconds[rounds] = seconds_to_play(rounds, *save, XDG_DATA_HOME=folder)
            report(f"play --save, {rounds:,} rounds: seconds", seconds[rounds])
    report("  120 rounds over 12", seconds[120] / seconds[12], at_most=10)
    report("  1,000 rounds over 120", seconds[1000] / seconds[120], at_most=12)
    report("  1,000 rounds, saved over unsaved", seconds[1000] / seconds_to_play(1000), at_most=1.5)


if __name__ == "__main__":
    measure_saves()
    finish()
