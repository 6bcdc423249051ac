"""How validation grows with unused tags: python tests/benchmarks/growth_tags.py"""

import time

from measuring import finish, median_of, report

import koikoi


def seconds_for_unused_tags(count):
    """In this process, since start-up would hide the growth."""
    cards = {card.id: {} for card in koikoi.DECK}
    for number in range(count):
        cards[koikoi.DECK[number % len(cards)].id][f"tag-{number}"] = 1
    started = time.process_time()
    found = koikoi.validate({"extends": "standard", "cards": cards})
    seconds = time.process_time() - started
    assert [one.code for one in found] == ["unused-tag"] * count
    return seconds


def unused_tags():
    few, many = (median_of(lambda n=n: seconds_for_unused_tags(n)) for n in (100, 1000))
    report("100 unused tags: CPU seconds", few)
    report("1,000 unused tags: CPU seconds", many)
    report("time for 1,000 unused tags over time for 100", many / few, at_most=10)


if __name__ == "__main__":
    unused_tags()
    finish()
