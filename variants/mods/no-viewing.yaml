description: No viewing yaku.
source: A common house rule
extends: standard

yaku:
  flower-viewing: off
  moon-viewing: off

examples:
  - captured: [curtain, moon, sake-cup]
    yaku: {}
