description: Every bright dealt to the field raises the multiplier by one.
source: A common house rule
extends: standard

modifiers:
  bright-field:
    name: Brights on the field
    times: 1 + dealt_to_field("bright")

examples:
  - captured: [crane, curtain, moon]
    dealt_to_field: [moon, phoenix, boar]
    score: 15
