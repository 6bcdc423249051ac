description: Every call, by either player, raises the multiplier by one.
source: A common house rule
extends: standard

modifiers:
  rising-stakes: {name: Rising stakes, times: 1 + calls + opponent_calls}

examples:
  - captured: [crane, curtain, moon]
    calls: 1
    opponent_calls: 2
    score: 20
