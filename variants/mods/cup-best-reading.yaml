description: The sake cup is an animal or chaff, whichever scores more, and never both.
source: koikoi's own
extends: standard

cards:
  sake-cup: {chaff: on}
either_or_card: sake-cup
either_or_choice: best

examples:
  - captured: [sake-cup, warbler, cuckoo, bridge, geese, lightning, pine-chaff-1, pine-chaff-2,
               plum-chaff-1, plum-chaff-2, iris-chaff-1, iris-chaff-2, maple-chaff-1, maple-chaff-2]
    score: 1
  - hands: [[sake-cup]]
    piles: [[warbler, cuckoo, bridge, geese]]
    field: [chrysanthemum-chaff-1]
    stock: [iris-chaff-1]
    moves: [play sake-cup]
    decision: call
