description: A dealt hand of chaff alone is lucky.
source: An idea from Hachi-hachi
extends: standard

plugins:
  chaff-hand: on  # options: points

examples:
  - captured: [crane, curtain, moon]
    score: 5
