description: Once the hands are empty, play goes on by turning the stock.
source: Fuda Wiki (fudawiki.org)
extends: standard

play_until: stock-empty

examples:
  # The moon is turned after both hands are empty.
  - hands: [[deer], [boar]]
    piles: [[crane, curtain]]
    cards_left: 1
    field: [pampas-chaff-1]
    stock: [iris-chaff-1, plum-chaff-1, moon]
    moves: [play deer, play boar]
    decision: call
    to_move: 0
