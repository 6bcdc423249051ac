"""Another release's side of rivalry.py, which runs it with that release's Python.

It reads "new GAME SEED", "ask", "end" or a move, and answers "ask" and "end".
"""

import copy
import json
import sys
import time
from dataclasses import replace
from functools import cache

import koikoi
import koikoi.game.match
from koikoi.kernel import codes

load_variant = cache(koikoi.load_variant)


def deal_by_seat():
    """Have a shuffle give each seat the same hand, whoever deals.

    Hands usually go round from the dealer. Once the same bot has won a round in both matches of a
    shuffle, it would then get the same cards in both, and its luck would double and not cancel.
    """

    def deal_on(referee, seed):
        while referee.state.phase == codes.PHASE_DEAL:
            trial = copy.copy(referee)
            trial.deal_shuffled(seed)
            deal = trial.deals()[-1]
            hands = deal.hands[deal.dealer :] + deal.hands[: deal.dealer]
            referee.deal_given(replace(deal, hands=hands, moves=(), payments=None))

    koikoi.game.match.deal_on = deal_on


if __name__ == "__main__":
    deal_by_seat()
    bot = koikoi.load_bot("search")  # `hard` under another name, which every release knows
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "new":
            match = koikoi.Match(load_variant(rest[0]), int(rest[1]))
        elif word == "ask":
            started = time.process_time()
            print(json.dumps([str(match.ask(bot)), time.process_time() - started]), flush=True)
        elif word == "end":
            print(json.dumps(list(match.totals)), flush=True)
        else:
            match.apply(line)
