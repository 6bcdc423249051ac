description: The sake cup is not chaff.
source: A common house rule
extends: standard

cards:
  sake-cup: {chaff: off}

examples:
  - captured: [sake-cup, lightning, pine-chaff-1, pine-chaff-2, plum-chaff-1, plum-chaff-2,
               iris-chaff-1, iris-chaff-2, maple-chaff-1, maple-chaff-2]
    yaku: {}
