"""Losing a Battle Scar: the Recovery test, and the choice of which."""

from collections.abc import Sequence

from rules.acolyte.operative import Operative
from rules.choices import ask
from rules.controls import call
from rules.dice import D6
from rules.game import action
from rules.lookup import model_named
from rules.play import Play
from rules.report import note
from rules.roller import modifiers

NEEDED = {"acolyte": 4, "follower": 5}


def recovery_test(play: Play, operative: Operative, *, final: bool) -> None:
    needed = NEEDED[operative.kind]
    rest = operative.sat_out if operative.kind == "follower" else 0
    total = play.roll(
        D6,
        f"{operative.name}'s Recovery test ({needed}+)",
        modifiers((rest, "sat out"), (int(final), "final scenario")),
        lambda total: "a scar heals" if total >= needed else "no change",
    )
    if total >= needed:
        heal_one(play, operative, operative.old_scars)


def heal_one(play: Play, operative: Operative, scars: Sequence[str]) -> None:
    answers = {
        f"{operative.name}: {scar}": call("injury heal", name=operative.id, scar=scar, among=list(scars))
        for scar in scars
    }
    ask(play, operative, "recovery", f"Which of {operative.name}'s scars heals?", answers)


@action("injury heal")
def heal(play: Play, *, name: int, scar: str, among: list[str]) -> None:
    operative = model_named(play, Operative, name)
    if scar in operative.conditions:
        play.put(
            operative.but(
                conditions=[held for held in operative.conditions if held != scar],
                fresh_scars=[held for held in operative.fresh_scars if held != scar],
            )
        )
        play.result(f"{operative.name} recovers from {scar}", "good")
        return
    # It went while the choice was waiting, and the recovery shouldn't be wasted on it.
    play.result(f"{operative.name} no longer has {scar}")
    if left := [held for held in operative.scars if held in among]:
        heal_one(play, operative, left)
    else:
        play.say(note("No scar is left to heal."))
