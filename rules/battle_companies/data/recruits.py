"""How an army names the models that it starts with, recruits, hires and promotes."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.battle_companies.data.profiles import Influence, Points, Reference
from rules.frozen import Frozen
from rules.names import fold


class Loadout(Frozen):
    """A profile with some of its options, such as a Warrior of Minas Tirith with spear and shield."""

    profile: Reference
    options: tuple[Reference, ...] = ()


class Starter(Loadout):
    count: int = Field(default=1, ge=1, le=50)


class Recruit(Loadout):
    choose_weapon: bool = False  # The player picks one of `Army.list_weapon_choices`.


class Hire(Loadout):
    """A model that is bought outright, with no roll."""

    influence: Influence


class Advancement(Frozen):
    """A promotion for a Warrior who has at least the options of `model`.

    It gives up all its wargear and keeps its Equipment. With `equivalent_wargear` it takes again those of
    its options that the new profile also has.
    """

    model: Loadout
    becomes: Recruit
    equivalent_wargear: bool = False


def _read_roll(value: object) -> str:
    roll = fold(str(value)).replace(" ", "")
    if not re.fullmatch(r"[1-6](-[1-6])?", roll):
        raise ValueError('a roll is a number from 1 to 6, or a span such as "2-3"')
    return roll


class Row(Frozen):
    """A row of a Reinforcement or Special chart. Its `result` is one of these:

    - "models": every one of `models` joins, so a pair is listed twice.
    - "nothing": nobody joins.
    - "special": a fresh roll on the Special chart, to which Influence spent on this roll doesn't carry.
    - "lower-row": the player takes any lower row of the same chart.
    - "pick": the player picks from `models`, `picks` times, and may pick the same one again.
    """

    roll: Annotated[str, BeforeValidator(_read_roll)]
    result: Literal["models", "nothing", "special", "lower-row", "pick"] = "models"
    models: tuple[Recruit, ...] = Field(default=(), max_length=6)
    picks: int = Field(default=1, ge=1, le=6)
    rare: int | None = Field(default=None, ge=1, le=50)  # The most of each of `models` that a company has.
    instead: Loadout | None = None  # Who joins once the Rare limit is reached, in place of a lower row.
    team_points: Points | None = None  # What `models` cost together, where they have no price apiece.

    @model_validator(mode="after")
    def check_result(self) -> Self:
        if self.result in ("models", "pick") and not self.models:
            raise ValueError('the row needs models, or another result, such as result = "nothing"')
        if self.result not in ("models", "pick") and self.models:
            raise ValueError(f'a row whose result is "{self.result}" has no models')
        if self.picks > 1 and self.result != "pick":
            raise ValueError('picks goes with result = "pick"')
        if self.instead and not self.rare:
            raise ValueError("instead goes with rare")
        if not self.rolls:
            raise ValueError("write the lower roll first")
        return self

    @property
    def rolls(self) -> range:
        return range(int(self.roll[0]), int(self.roll[-1]) + 1)


def _check_chart(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    if rows and [roll for row in rows for roll in row.rolls] != [1, 2, 3, 4, 5, 6]:
        raise ValueError("the rows must cover the rolls 1 to 6, in order and once each")
    for place, row in enumerate(rows):
        if row.result == "lower-row" and not any(lower.models for lower in rows[:place]):
            raise ValueError(f"row {row.roll} offers a lower row, but none of those has models")
    return rows


Chart = Annotated[tuple[Row, ...], AfterValidator(_check_chart)]


def find_row(chart: Chart, total: int) -> Row:
    """The row for a roll. One that was raised past 6 counts as a 6."""
    return next(row for row in chart if min(max(total, 1), 6) in row.rolls)
