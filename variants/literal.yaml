description: The standard rules as the shortest descriptions of the game put them, word for word.
source: koikoi's own
extends: standard
mods: [double-above-seven, new-yaku-only, draw-on-miss]

examples:
  - captured: [crane, curtain, rain-man, phoenix]
    score: 7
  - captured: [crane, curtain, moon, phoenix]
    score: 16
