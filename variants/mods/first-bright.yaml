description: Capturing the round's first bright is a yaku, worth 1.
source: koikoi's own
extends: standard

plugins:
  first-bright: on

examples:
  - hands: [[crane]]
    field: [pine-chaff-1]
    stock: [iris-chaff-1]
    moves: [play crane, stop]
    payments: [1, 0]
