description: Six rounds.
source: A common house rule
extends: standard

rounds: 6

examples:
  - captured: [crane, curtain, moon]
    score: 5
