"""The state of a game, its events, and the arithmetic that the rules share."""
