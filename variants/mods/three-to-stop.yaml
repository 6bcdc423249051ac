description: A player needs at least 3 points to stop.
source: A common house rule
extends: standard

stop_minimum: 3

examples:
  - captured: [crane, curtain, moon]
    score: 5
