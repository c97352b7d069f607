"""A model's part in one scenario."""

from datetime import datetime, timedelta

from rules.frozen import Frozen

# For so long, an injury roll and a finish with no game between them are taken to be about the same game.
SAME_SCENARIO = timedelta(hours=24)


class Outing(Frozen):
    """A model's part in one game. It is kept on the model, so that undoing one roll disturbs no other."""

    scenario: int | None  # None in a game played off the books
    at: datetime  # when it was first noted, or when the game finished
    absent: str = ""  # why it didn't take the field
    fled: bool = False
    wounds: int = 0  # that it caused
    unsettled: bool = False  # it went down, and its roll or its answer to Just a Scratch is still to come
    injury: str = ""
    entry: int | None = None  # the injury roll's number in the log
    won: bool = False
    xp: int = 0  # what the game added
    made_hero: bool = False  # by the progression roll that the game earned

    @property
    def fatal(self) -> bool:
        return self.injury in ("Dead", "Retired")

    @property
    def may_yet_roll(self) -> bool:
        return not (self.absent or self.fled or self.injury)

    def is_recent(self, now: datetime) -> bool:
        return now - self.at <= SAME_SCENARIO
