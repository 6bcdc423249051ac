description: The viewing yaku are worth 3.
source: A common house rule
extends: standard

yaku:
  flower-viewing: {points: 3}
  moon-viewing: {points: 3}

examples:
  - captured: [curtain, moon, sake-cup]
    score: 6
