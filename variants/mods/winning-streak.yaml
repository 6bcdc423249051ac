description: A win is worth a point more for each round that you won running before it.
source: A common house rule
extends: standard

modifiers:
  winning-streak: {name: Winning streak, add: wins_in_a_row}

examples:
  - {captured: [crane, curtain, moon], wins_in_a_row: 2, score: 7}
