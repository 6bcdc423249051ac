description: The last caller is paid when the hands run out.
source: A common house rule
extends: standard

unfinished_call: collect

examples:
  - captured: [crane, curtain, moon]
    score: 5
