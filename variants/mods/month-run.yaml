description: Captured cards of one kind in consecutive months are a yaku.
source: koikoi's own
extends: standard

plugins:
  month-run: on  # options: kind, length, points

examples:
  - captured: [warbler, cuckoo, bridge, butterflies]
    yaku: {month-run: 3}
  - captured: [warbler, cuckoo, bridge]
    yaku: {}
