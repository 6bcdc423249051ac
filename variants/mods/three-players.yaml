description: Three play, with seven cards each and six on the field.
source: The deal of Sendai-hana, after Fuda Wiki (fudawiki.org). The other rulings are koikoi's own.
extends: standard

players: 3
hand_size: 7
field_size: 6

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [5, 0, 0]
