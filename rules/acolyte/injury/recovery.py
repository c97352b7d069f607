"""Losing a Battle Scar: the Recovery test, and the choice of which."""

from collections.abc import Sequence

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import require_retinue
from rules.actions import action
from rules.choices import ask, buttons, open_choices, settle
from rules.controls import call
from rules.dice import D6
from rules.lookup import model_named
from rules.play import Play
from rules.records import Choice, Model
from rules.refusal import Refusal
from rules.report import note
from rules.rights import may_roll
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
    after = operative.award.scenario if operative.award else None
    _ask_which(play, operative, scars, after)


def _ask_which(play: Play, operative: Operative, scars: Sequence[str], after: int | None) -> None:
    healing = call("injury heal", name=operative.id, among=list(scars), after=after)
    answers = {f"{operative.name}: {scar}": healing.given(scar=scar) for scar in scars}
    ask(play, operative, "recovery", f"Which of {operative.name}'s scars heals?", answers)


@action("injury heal")
def heal(play: Play, *, name: int, scar: str, among: list[str], after: int | None = None) -> None:
    """`after` is the last scenario that the operative played before it won this recovery."""
    operative = model_named(play, Operative, name)
    if scar in operative.conditions:
        if (award := operative.award) and award.scenario == after:
            operative = operative.but(award=award.but(healed=(*award.healed, scar)))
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
        _ask_which(play, operative, left, after)
    else:
        play.say(note("No scar is left to heal."))


def open_recoveries(play: Play, operative: Operative) -> list[Choice]:
    """Recoveries that are won, and whose scar is still to be chosen."""
    return open_choices(play, operative, "recovery")


def came_after(choice: Choice, scenario: int) -> bool:
    return choice.answers[0].call.options.get("after") == scenario


def require_decided(play: Play, choices: Sequence[Choice]) -> None:
    """A test can't be made until then: that scar is no penalty any more, and can be suffered again."""
    if choices:
        offers = (
            offer.but(call=offer.call.but(verb="injury settle").before(play.call))
            for offer in buttons(choices[0])
        )
        raise Refusal(f"A recovery has to be settled first. {choices[0].question}", *offers)


@action("injury settle")
def settle_on_the_way(play: Play, *, choice: int, pick: int) -> None:
    """A choice that holds up the whole retinue's step can't wait for a player who may be away."""
    if play.campaign.get(Choice, choice):
        settle(play, choice, pick, _require_comrade)
    else:
        play.result("That recovery had been settled meanwhile")


def _require_comrade(play: Play, model: Model) -> None:
    if not may_roll(play, model):
        require_retinue(play, "settle that")


def scars_assumed_healed(play: Play, operative: Operative) -> list[str]:
    """The scars that would heal if each open choice had its first answer."""
    gone: list[str] = []
    for choice in open_recoveries(play, operative):
        offered = (answer.call.options["scar"] for answer in choice.answers)
        gone += [scar for scar in offered if scar in operative.conditions and scar not in gone][:1]
    return gone
