description: After a call, any yaku that is new or has grown lets you stop, even with no higher total.
source: Fuda Wiki (fudawiki.org)
extends: standard

after_call: any-better-yaku

examples:
  - hands: [[deer]]
    piles: [[warbler, cuckoo, bridge, geese, swallow]]
    calls: 1
    field: [maple-chaff-1]
    stock: [iris-chaff-1]
    moves: [play deer]
    decision: call
