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
  - hands: [[crane], [warbler]]
    cards_left: 1
    stock: [moon, boar, deer]
    moves: [play crane, play warbler]
    ending: exhausted
    payments: [0, 0]
