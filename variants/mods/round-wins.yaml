description: The first to win a number of rounds takes the match; each win pays 1.
source: A common house rule
extends: standard

plugins:
  round-wins: on  # options: wins

examples:
  - captured: [crane, curtain, moon]
    score: 5
