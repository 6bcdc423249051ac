description: After a call, only a new yaku lets you stop; one that grew does not.
source: A common house rule
extends: standard

after_call: new-yaku

examples:
  - captured: [crane, curtain, moon]
    score: 5
