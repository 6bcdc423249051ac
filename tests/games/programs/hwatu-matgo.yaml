description: The house rules of itsent-lab/hwatu for two
extends: matgo

# The program's balances vary. Any start will do.
starting_points: 200
shortfall: forgiven
knockout: on

plugins:
  go-stop:
    steals: {bomb_on_discard: 2, joker: 1, laid_joker: 1}
    last_turn:
      ppeok: on
      jjok: off-with-a-card
      ttadak: off-with-a-card
      sweep: off-with-a-card
      stack: off-with-a-card
      own_ppeok: on
    jokers: {buried: off}
    bombs: {two_cards: doubles, four_cards: doubles-twice}
    # So that four of a month can be kept for a bomb
    chongtong_is_optional: on

deal_checks:
  chongtong: off
