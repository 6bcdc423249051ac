description: Japan's game of 88 for three, with hand yaku, a multiplier, and card points against par.
source: >-
  Fuda Wiki (fudawiki.org). These rulings are koikoi's own: carried tokens lapse when the match
  ends; a yaku in a last turn stops; a triple's bonus is paid once; the last three left must play.
game: Hachi-hachi
seatings: []
call: sage

players: 3
hand_size: 7
field_size: 6
payment: caller-pays
liable_caller: only
unfinished_call: all-collect

card_values: {bright: 20, animal: 10, ribbon: 5, chaff: 1}
par: 88
card_points_paid: when-exhausted

# The yaku and the hand yaku are the plugin's. Change them here by id, as any others.
plugins:
  hachi-hachi: on

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}

modifiers:
  half:
    name: Half
    when: not stopped
    add: -(points // 2)
    description: Your captured yaku pay in full if you stop, and half if you cancel or the hands run out.

sitting_out:
  dealer_plays: off
  sales_paid_by: non-dealers
  drop_out_fee: 12
  drop_out_step: 6
  multiplied: on
  blank_from: 7

examples:
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon]
    dealt_to_field: [phoenix]
    yaku: {poetry-ribbons: 84}
    score: 336
  # Played out at x2, with 116, 68 and 80 card points
  - piles:
      - [pine, wisteria, peony, pampas, paulownia]
      - [plum, iris, clover, chrysanthemum]
      - [cherry, maple, willow]
    dealt_to_field: [crane]
    ending: exhausted
    payments: [56, -40, -16]
  # A stop at x4, after the second seat's sage
  - {piles: [[poetry], [blue]], dealt_to_field: [phoenix], callers: [1], ending: stop, payments: [672, -672, 0]}
  - {piles: [[blue]], callers: [0], moves: [do cancel], payments: [84, -42, -42]}
