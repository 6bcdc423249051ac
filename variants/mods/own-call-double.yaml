description: The score doubles if the winner called koi-koi.
source: A common house rule
extends: standard

modifiers:
  own-call-double: {name: Winner called koi-koi, when: calls > 0, times: 2}

examples:
  - captured: [crane, curtain, moon]
    calls: 2
    score: 10
