description: Only scores of more than 7 double.
source: koikoi's own
extends: standard

doubling_threshold: 8

examples:
  - captured: [crane, curtain, rain-man, phoenix]
    score: 7
  - captured: [crane, curtain, moon, phoenix]
    score: 16
