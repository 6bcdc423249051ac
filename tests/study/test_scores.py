import random

from koikoi.study.scores import MOST_EXACT, ScoreCounts


def counted(*pieces):
    counts = ScoreCounts()
    for piece in pieces:
        counts.add(piece)
    return counts.in_order()


def test_scores_are_exact_however_large_while_they_are_few():
    scores = {1_000_001 + n: 2 for n in range(MOST_EXACT)}
    assert counted(scores) == scores


def test_many_scores_are_rounded_up_to_three_digits_but_for_the_highest():
    found = counted(dict.fromkeys(range(1, 12_346), 1))
    assert [found[score] for score in (999, 1000, 1010, 10_100, 12_345)] == [1, 1, 10, 100, 45]
    assert (sum(found.values()), max(found), 1001 in found) == (12_345, 12_345, False)


def test_the_order_of_the_pieces_changes_nothing():
    rng = random.Random(0)
    pieces = [{rng.randrange(10**7): 1 for _ in range(3000)} for _ in range(8)]
    assert counted(*pieces) == counted(*reversed(pieces))
    assert len(counted(*pieces)) < 5000


def test_negative_scores_are_rounded_up_to_three_digits_too():
    found = counted(dict.fromkeys(range(-13_000, -1004), 1))
    assert [found[score] for score in (-13_000, -12_900, -1010, -1005)] == [1, 100, 10, 5]
