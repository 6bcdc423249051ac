description: The lightning may capture any card on the field.
source: A common house rule
extends: standard

plugins:
  wild-lightning: on  # options: needs_pampas

examples:
  - captured: [crane, curtain, moon]
    score: 5
