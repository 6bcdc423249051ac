description: Holding the rest of a month that is on the field, you may capture all four at once.
source: Go-Stop's bomb, as a hobby game of Koi-Koi borrows it
extends: standard

plugins:
  bombs: on

examples:
  - hands: [[crane, pine-ribbon, pine-chaff-1]]
    cards_left: 3
    field: [pine-chaff-2]
    offered: [play crane, play pine-ribbon, play pine-chaff-1,
              do bomb crane pine-ribbon pine-chaff-1]
