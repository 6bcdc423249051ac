description: When the hands run out, the caller with the most points is paid; on a tie, the later.
source: Fuda Wiki (fudawiki.org)
extends: standard

unfinished_call: highest-collects

examples:
  - hands: [[lightning], [plum-chaff-1]]
    piles: [[crane, curtain, moon], [warbler, cuckoo, bridge, deer, swallow]]
    cards_left: 1
    stock: [iris-chaff-1, wisteria-chaff-1]
    calls: 1
    opponent_calls: 1
    moves: [play lightning, play plum-chaff-1]
    ending: exhausted
    payments: [5, 0]
