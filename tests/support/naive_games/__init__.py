"""A second opinion on the related games: slow, plain referees written from the rules alone.

Only `comparing` imports koikoi. A referee is told a deal and the moves, and works out the rest.
"""
