description: A player who can capture must.
source: koikoi's own
extends: standard

plugins:
  must-capture: on

examples:
  - captured: [crane, curtain, moon]
    score: 5
