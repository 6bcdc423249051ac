description: The loser pays the winner.
source: A common house rule
extends: standard

payment: transfer

examples:
  - captured: [crane, curtain, moon]
    score: 5
