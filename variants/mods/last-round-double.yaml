description: The last round pays double, lucky hands included, however long the match is.
source: A common house rule
extends: standard

modifiers:
  last-round-double: {name: Last round, when: is_last_round, times: 2, applies_to: everything}

examples:
  - {captured: [crane, curtain, moon], round: 11, score: 5}
  - {captured: [crane, curtain, moon], round: 12, score: 10}
