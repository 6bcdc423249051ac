"""How fast studies run, and in how much memory: python tests/benchmarks/speed.py"""

import json
import tempfile
from pathlib import Path

from measuring import command, finish, median_of, report

from support import ANIMAL_RUN


def study(variant, matches, *flags, jobs=1, bot="random", **environment):
    usual = ("--players", f"{bot},{bot}", "--seed", 1, "--format", "json", "--jobs", jobs)
    return command("simulate", variant, "--matches", matches, *usual, *flags, **environment)


def rate(*arguments, count="deals", **options):
    """By the study's own clock, which covers the workers and the statistics, and not start-up."""
    [result] = json.loads(study(*arguments, **options).output)["results"]
    return result[count] / result["seconds"]


def whole_process_rate():
    run = study("standard", 400_000)
    return json.loads(run.output)["results"][0]["deals"] / run.seconds


def over_greedy(bot):
    return rate("standard", 40_000, bot=bot) / rate("standard", 100_000, bot="greedy")


def main(folder):
    (folder / "animal_run.py").write_text(ANIMAL_RUN)
    # The same rows and calls, less the plugin's own work: it lists the cards, and says no.
    (folder / "hollow.py").write_text(
        ANIMAL_RUN.replace(
            "    months = {", "    return not iter(position.captured)\n    months = {"
        )
    )
    at_hand = ("--plugin-path", folder)
    switched_on = ("--set", "plugins.animal-run=on", *at_hand)
    for label, measure, target in (
        ("standard: deals a second", lambda: rate("standard", 200_000), 700_000),
        ("  counting start-up too", whole_process_rate, 700_000),
        ("normal: deals a second", lambda: rate("standard", 40_000, bot="normal"), None),
        ("  over greedy's", lambda: over_greedy("normal"), 0.3),
        ("easy's speed over greedy's", lambda: over_greedy("easy"), 0.3),
        ("koikoi-japan: deals a second", lambda: rate("koikoi-japan", 200_000), 400_000),
        ("a Python yaku: deals a second", lambda: rate("standard", 30_000, *switched_on), 150_000),
        (
            "  rounds a second",
            lambda: rate("standard", 30_000, *switched_on, count="rounds"),
            100_000,
        ),
        (
            "  deals a second with an empty function",
            lambda: rate("standard", 60_000, "--set", "plugins.hollow=on", *at_hand),
            None,
        ),
        (
            "interpreted: deals a second",
            lambda: rate("standard", 3000, KOIKOI_KERNEL="interpreted"),
            10_000,
        ),
        (
            "speed with plugins at hand but not named, over without",
            lambda: rate("standard", 200_000, *at_hand) / rate("standard", 200_000),
            0.95,
        ),
        (
            "speed of two jobs over one",
            lambda: rate("standard", 800_000, jobs=2) / rate("standard", 400_000),
            1.7,
        ),
    ):
        report(label, median_of(measure), at_least=target)
    small, large = (study("standard", matches, jobs=2).megabytes for matches in (20_000, 2_000_000))
    report("MB in the largest process, 20,000 matches", small, at_most=150)
    report("  2,000,000 matches", large, at_most=round(small * 1.05))
    report("koikoi --help: seconds", median_of(lambda: command("--help").seconds), at_most=0.2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    finish()
