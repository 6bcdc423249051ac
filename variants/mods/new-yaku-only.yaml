description: After a call, only a new yaku lets you stop; one that grew does not.
source: A common house rule
extends: standard

after_call: new-yaku

examples:
  - hands: [[deer]]
    piles: [[warbler, cuckoo, bridge, geese, swallow]]
    calls: 1
    field: [maple-chaff-1]
    stock: [iris-chaff-1]
    moves: [play deer]
    to_move: 1
