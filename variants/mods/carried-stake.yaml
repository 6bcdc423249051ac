description: Each drawn round doubles the next win, up to 8 times.
source: After the nagari of Go-Stop
extends: standard

exhausted: draw
plugins:
  carried-stake: on

examples:
  - captured: [crane, curtain, moon]
    counters: {stake: 4}
    score: 20
