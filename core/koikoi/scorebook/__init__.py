"""Keeps score for games that are played with real cards.

The players describe each deal as an `entries.Entry`. `facts` decides what to ask them, and
`questions` words it. `settlement` has the kernel score the entry, `tally` adds up a match, and
`book` and `reader` save and load the file.
"""
