"""A scenario's board as simple shapes, from which a picture can be drawn.

Lengths are inches. A place is (x, y): x from the west edge and y from the north edge, as in a picture.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.frozen import Frozen

Compass = Literal["north", "east", "south", "west"]
Place = tuple[float, float]


class Feature(Frozen):
    # A `placement` is the area in which the players put objectives. A `model` is one that starts there.
    role: Literal["deployment", "objective", "placement", "terrain", "model", "entry", "exit"]
    # Where there is no Attacker, `first` won the roll for edges and is drawn in the north.
    side: Literal["first", "second", "attacker", "defender", "both", "neutral"] = "neutral"
    label: str = Field(min_length=1, max_length=40)

    @property
    def places(self) -> tuple[Place, ...]:
        return ()


class Rectangle(Feature):
    shape: Literal["rectangle"]
    north_west: Place
    south_east: Place

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.north_west, self.south_east)


class Circle(Feature):
    """Whatever part of it lies off the board is not drawn."""

    shape: Literal["circle"]
    centre: Place
    radius: float = Field(gt=0)
    part: Literal["inside", "outside", "north-half", "south-half"] = "inside"

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.centre,)


class Point(Feature):
    shape: Literal["point"]
    at: Place

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.at,)


class Line(Feature):
    shape: Literal["line"]
    start: Place
    end: Place

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.start, self.end)


class Edge(Feature):
    shape: Literal["edge"]
    edge: Compass


Shape = Annotated[Rectangle | Circle | Point | Line | Edge, Field(discriminator="shape")]


class Board(Frozen):
    width: float = Field(default=48, gt=0)
    depth: float = Field(default=48, gt=0)
    shapes: tuple[Shape, ...] = Field(min_length=1)  # Later ones are drawn over earlier ones.
    caption: str = ""  # What the shapes can't show, such as markers that have no measured place.

    @model_validator(mode="after")
    def check_places(self) -> Self:
        for shape in self.shapes:
            if not all(0 <= x <= self.width and 0 <= y <= self.depth for x, y in shape.places):
                raise ValueError(f"{shape.label} is off the board")
        return self
