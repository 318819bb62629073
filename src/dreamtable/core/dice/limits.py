"""How much one dice expression may ask for."""

LENGTH = 200
DICE = 1_000
SIDES = 10_000
NESTING = 10
EXPLOSIONS = 20
"""Extra dice that one exploding die may add. The odds count on this too, so they stay exact."""
TOTAL = 10**15
"""Below 2**53, so that every JSON reader holds a total exactly."""
