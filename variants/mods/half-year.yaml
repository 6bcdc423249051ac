description: Six rounds.
source: A common house rule
extends: standard

rounds: 6

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    round: 6
    moves: [play moon, stop]
    match_over: yes
