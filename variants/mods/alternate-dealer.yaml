description: The deal passes after every round.
source: A common house rule
extends: standard

dealer_after_win: alternate
dealer_after_draw: passes

examples:
  - captured: [crane, curtain, moon]
    score: 5
