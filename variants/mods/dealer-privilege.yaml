description: The dealer wins 6 when the hands run out.
source: A common house rule
extends: standard

exhausted: dealer-wins
dealer_privilege: 6

examples:
  - captured: [crane, curtain, moon]
    score: 5
