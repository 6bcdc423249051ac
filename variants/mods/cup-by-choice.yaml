description: The sake cup is an animal or chaff, as its owner chooses, and never both.
source: Fuda Wiki's notes on the Yakuza games (fudawiki.org)
extends: standard

cards:
  sake-cup: {chaff: on}
either_or_card: sake-cup
either_or_choice: owner

examples:
  - captured: [sake-cup, warbler, cuckoo, bridge, geese, lightning, pine-chaff-1, pine-chaff-2,
               plum-chaff-1, plum-chaff-2, iris-chaff-1, iris-chaff-2, maple-chaff-1, maple-chaff-2]
    counted_as: chaff
    yaku: {chaff: 1}
  - hands: [[sake-cup]]
    piles: [[warbler, cuckoo, bridge, geese]]
    field: [chrysanthemum-chaff-1]
    stock: [iris-chaff-1]
    moves: [play sake-cup]
    offered: [choose animal, choose chaff]
