"""A second opinion on the related games: slow, plain referees written from the rules alone.

A referee is told a deal and the moves, and works out the rest. Only `comparing`, which drives the
referees, and `layouts`, which serves the tests, import koikoi.
"""
