description: The house rules of cs470-2020f-team36/go-stop-python
extends: matgo

plugins:
  go-stop:
    steals: {own_ppeok: 2, joker: 1, laid_joker: 1, counted_in: chaff}
    pays: {first_ppeok: off, first_ttadak: off, third_ppeok: 10, chongtong: 10}
    last_turn: {ttadak: on}
    bombs: {two_cards: doubles, four_cards: doubles, compulsory: on}

deal_checks:
  chongtong: {points: 10 * counter("stake")}
