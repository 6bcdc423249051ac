description: Four play, each alone, with five cards each and eight on the field.
source: koikoi's own
extends: standard

players: 4
hand_size: 5
field_size: 8

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [5, 0, 0, 0]
