description: Each time you empty the field, your win in that round is worth 3 more.
source: After the sweep of Go-Stop
extends: standard

plugins:
  sweep-bonus: on

examples:
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon]
    counters: {sweeps: 1}
    score: 8
