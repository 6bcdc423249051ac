description: Draw into the hand first, then play any two cards. The stock is never turned.
source: Fuda Wiki (fudawiki.org)
extends: standard

draw: first

examples:
  - hands: [[crane]]
    cards_left: 1
    stock: [moon]
    offered: [play crane, play moon]
