description: The match ends when a player reaches 50.
source: A common house rule
extends: standard

# The number of rounds still limits the match: raise rounds to play on until 50.
target_score: 50

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    total: 45
    moves: [play moon, stop]
    match_over: yes
