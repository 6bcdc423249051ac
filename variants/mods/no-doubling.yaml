description: High scores do not double.
source: A common house rule
extends: standard

doubling_threshold: off

examples:
  - captured: [crane, curtain, moon, phoenix]
    score: 8
