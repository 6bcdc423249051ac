description: The standard rules with ten cards each, so the whole stock is turned.
source: koikoi's own
extends: standard

hand_size: 10

examples:
  - captured: [crane, curtain, moon]
    score: 5
