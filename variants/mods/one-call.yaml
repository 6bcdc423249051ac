description: Koi-koi may be called once in a round.
source: A common house rule
extends: standard

may_call: calls + opponent_calls == 0

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    opponent_calls: 1
    moves: [play moon]
    ending: stop
