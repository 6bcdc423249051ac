description: The dealer captures four of a month dealt to the field, and the stock replaces them.
source: Fuda Wiki (fudawiki.org)
extends: standard

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: capture}

examples:
  # The moon is the dealer's from the deal, so the cup makes Moon Viewing.
  - hands: [[sake-cup]]
    field: [moon, geese, pampas-chaff-1, pampas-chaff-2]
    stock: [chrysanthemum-chaff-1, pine-chaff-1, plum-chaff-1, iris-chaff-1, maple-chaff-1]
    moves: [play sake-cup, stop]
    payments: [5, 0]
