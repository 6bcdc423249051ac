description: The viewing yaku count only beside another yaku.
source: A common house rule
extends: standard

yaku:
  flower-viewing: {alone: false}
  moon-viewing: {alone: false}

examples:
  - captured: [curtain, moon, sake-cup]
    yaku: {}
  - captured: [moon, sake-cup, warbler, cuckoo, bridge, boar]
    yaku: {moon-viewing: 5, animals: 1}
