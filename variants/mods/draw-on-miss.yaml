description: The stock is turned only if the hand card captured nothing.
source: koikoi's own
extends: standard

draw: after-miss

examples:
  - captured: [crane, curtain, moon]
    score: 5
