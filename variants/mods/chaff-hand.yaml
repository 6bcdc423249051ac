description: A dealt hand of chaff alone is lucky.
source: An idea from Hachi-hachi
extends: standard

plugins:
  chaff-hand: on  # options: points

examples:
  - hands: [[pine-chaff-1, plum-chaff-1, cherry-chaff-1, iris-chaff-1, peony-chaff-1, clover-chaff-1,
             maple-chaff-1, lightning]]
    ending: lucky
    payments: [6, 0]
