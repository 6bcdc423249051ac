description: The cup, the lightning and the yellow paulownia count as two chaff each.
source: A common house rule
extends: standard

cards:
  sake-cup: {chaff: 2}
  lightning: {chaff: 2}
  yellow-paulownia: {chaff: 2}

examples:
  - captured: [sake-cup, lightning, yellow-paulownia, pine-chaff-1, pine-chaff-2, plum-chaff-1, plum-chaff-2]
    yaku: {chaff: 1}
