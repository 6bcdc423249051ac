description: A player needs at least 3 points to stop.
source: A common house rule
extends: standard

stop_minimum: 3

examples:
  - hands: [[deer]]
    piles: [[warbler, cuckoo, bridge, geese]]
    field: [maple-chaff-1]
    stock: [iris-chaff-1]
    moves: [play deer]
    to_move: 1
