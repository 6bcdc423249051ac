"""Rules in plain words, for every page, sheet and table that tells of them."""
