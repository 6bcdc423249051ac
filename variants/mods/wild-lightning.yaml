description: The lightning may capture any card on the field.
source: A common house rule
extends: standard

plugins:
  wild-lightning: on  # options: needs_pampas

examples:
  - hands: [[lightning]]
    cards_left: 1
    field: [crane, moon]
    moves: [play lightning]
    offered: [take crane, take moon]
