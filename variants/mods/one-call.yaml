description: Koi-koi may be called once in a round.
source: A common house rule
extends: standard

may_call: calls + opponent_calls == 0

examples:
  - captured: [crane, curtain, moon]
    score: 5
