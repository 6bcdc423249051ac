description: The first to win a number of rounds takes the match; each win pays 1.
source: A common house rule
extends: standard

plugins:
  round-wins: on  # options: wins

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [1, 0]
