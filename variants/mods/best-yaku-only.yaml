description: Only the winner's best yaku is paid, and only its value is tested for doubling.
source: Fuda Wiki (fudawiki.org)
extends: standard

yaku_paid: best

examples:
  - captured: [crane, curtain, moon, sake-cup]
    score: 5
  - captured: [crane, curtain, moon, phoenix, sake-cup]
    yaku: {four-brights: 8}
    score: 16
