"""Places on the board. The players agree which edge is north."""

EDGES = ("north", "east", "south", "west")
MIDPOINTS = tuple(f"the midpoint of the {edge} edge" for edge in EDGES)
CORNERS = tuple(f"the {end}-{side} corner" for end in ("north", "south") for side in ("east", "west"))
DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
