description: A turned card that matches nothing joins the hand, and a second card is played.
source: Fuda Wiki (fudawiki.org)
extends: standard

draw: miss-to-hand

examples:
  - hands: [[crane, deer]]
    cards_left: 2
    stock: [moon]
    moves: [play crane]
    offered: [play deer, play moon]
