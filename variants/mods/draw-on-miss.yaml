description: The stock is turned only if the hand card captured nothing.
source: koikoi's own
extends: standard

draw: after-miss

examples:
  # The moon stays in the stock, since the crane captured.
  - hands: [[crane]]
    piles: [[curtain]]
    field: [pine-chaff-1, pampas-chaff-1]
    stock: [moon]
    moves: [play crane]
    to_move: 1
