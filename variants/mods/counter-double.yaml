description: The score doubles if the opponent called koi-koi.
source: Fuda Wiki (fudawiki.org)
extends: standard

modifiers:
  counter-double: {name: Opponent called koi-koi, when: opponent_calls > 0, times: 2}

examples:
  - captured: [crane, curtain, moon]
    opponent_calls: 1
    score: 10
  - captured: [crane, curtain, moon]
    calls: 1
    score: 5
