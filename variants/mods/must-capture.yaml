description: A player who can capture must.
source: koikoi's own
extends: standard

plugins:
  must-capture: on

examples:
  - hands: [[crane, moon]]
    cards_left: 2
    field: [geese]
    offered: [play moon]
