"""Other programs' rules as YAML files, and mixes of the options, against the naive referee.

For a long run: `PYTHONPATH=tests python tests/games/test_go_stop_programs.py MATCHES`.
"""

import random
import sys
from collections import Counter

import pytest

import koikoi
from support.naive_games.comparing import compare
from support.naive_games.go_stop_deals import RARE_DEALS
from support.naive_games.go_stop_houses import PROGRAMS, program, random_house

# A run that met none of these would agree for want of anything to differ on.
MUST_ARISE = {
    "hwatu-go-stop.yaml": {"won by empty_turns", "laid_joker steals 1", "won by chongtong"},
    "hwatu-matgo.yaml": {"laid_joker steals 1", "joker steals 1", "chongtong"},
    "gsp.yaml": {"a double pays for two", "compulsory bomb", "won by chongtong"},
    "p2p.yaml": {"laid_joker steals 1", "won by chongtong"},
    "p2p-switches.yaml": {"push", "won by empty_turns", "win after 1 pushes"},
}


def play(variant, house, seeds, seen):
    """Three matches in four begin with a rare deal."""
    for seed in seeds:
        rare = (None, *RARE_DEALS)[seed % 4]
        first = rare and rare(random.Random(seed), variant.players)
        compare(house["extends"], variant, seed, seen, house=house, first=first)
    return seen


def play_program(name, matches):
    return play(koikoi.load_variant(PROGRAMS / name), program(name), range(matches), Counter())


def play_mix(number, seen):
    house = random_house(random.Random(number))
    return play(koikoi.load_variant(house), house, range(4 * number, 4 * number + 4), seen)


@pytest.mark.parametrize("path", sorted(PROGRAMS.iterdir()), ids=lambda path: path.name)
def test_a_programs_file_loads_with_no_warning_and_keeps_its_rules(path):
    assert koikoi.load_variant(path).warnings == ()
    assert MUST_ARISE[path.name] <= set(play_program(path.name, 4))


@pytest.mark.slow
@pytest.mark.parametrize("name", MUST_ARISE)
def test_a_programs_file_validates_cleanly(name):
    assert list(koikoi.validate(PROGRAMS / name)) == []


@pytest.mark.sweep
@pytest.mark.parametrize("number", range(10))
def test_a_mix_of_the_options_keeps_the_rules(number):
    assert play_mix(number, Counter())["matches"] == 4


if __name__ == "__main__":
    matches, mixed = int(sys.argv[1]), Counter()
    for name in MUST_ARISE:
        print(name, sorted(play_program(name, matches).items()), flush=True)
    for number in range(matches):
        play_mix(number, mixed)
    print("mixes", sorted(mixed.items()))
