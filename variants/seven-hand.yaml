description: The standard rules with seven cards each.
source: koikoi's own
extends: standard

hand_size: 7

examples:
  - captured: [crane, curtain, moon]
    score: 5
