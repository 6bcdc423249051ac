description: When a round ends, every side scores its own yaku.
source: Fuda Wiki (fudawiki.org)
extends: standard

who_scores: everyone

examples:
  - hands: [[moon]]
    piles: [[crane, curtain], [warbler, cuckoo, bridge, deer, swallow]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    opponent_calls: 1
    moves: [play moon, stop]
    payments: [5, 1]
