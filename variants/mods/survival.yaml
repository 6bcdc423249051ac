description: Start on 50. Each card played from the hand costs a point, and the match ends at 0.
source: After Hanafuda Koi-Koi Collection
extends: standard

starting_points: 50
plugins:
  survival: on

examples:
  - hands: [[crane]]
    total: 1
    moves: [play crane]
    payments: [-1, 0]
    match_over: true
