description: The loser pays the winner.
source: A common house rule
extends: standard

payment: transfer

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [5, -5]
