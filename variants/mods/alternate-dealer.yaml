description: The deal passes after every round.
source: A common house rule
extends: standard

dealer_after_win: alternate
dealer_after_draw: passes

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    next_dealer: 1
