"""The button that answers a stored choice."""

from rules.actions import action
from rules.choices import settle
from rules.play import Play
from rules.rights import require_roller


@action("answer")
def answer(play: Play, *, choice: int, pick: int) -> None:
    settle(play, choice, pick, require_roller)
