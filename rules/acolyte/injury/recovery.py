"""Losing a Battle Scar: the Recovery test, and the question of which scar heals."""

from collections.abc import Iterable, Sequence

from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.outing import Standing
from rules.choices import ask, buttons, open_choices
from rules.controls import call
from rules.dice import D6, Dice
from rules.play import Play
from rules.records import Choice
from rules.refusal import Refusal
from rules.rights import may_roll
from rules.roller import Roller, modifiers

NEEDED = {"acolyte": 4, "follower": 5}


def recovery_purpose(name: str) -> str:
    return f"{name}'s Recovery test"


def take_recovery_test(
    play: Play, name: str, standing: Standing, rolled: int | None, dice: Dice, *, final: bool
) -> tuple[int, bool]:
    """Return the die, which is rolled unless it was `rolled` before, and whether the test is passed."""
    needed = NEEDED[standing.kind]
    rest = standing.sat_out if standing.kind == "follower" else 0
    bonus = rest + int(final)
    if rolled is None:
        roller = Roller(dice)
        total = roller.roll(
            D6,
            f"{recovery_purpose(name)} ({needed}+)",
            modifiers((rest, "sat out"), (int(final), "final scenario")),
            lambda total: "a scar heals" if total >= needed else "no change",
        )
        play.say(*roller.steps)
        rolled = total - bonus
    return rolled, rolled + bonus >= needed


def ask_which_heals(play: Play, operative: Operative, scars: Sequence[str], after: int | None = None) -> None:
    """Ask a player which scar heals. `after` is the scenario whose Recovery test was passed, if any."""
    healing = call("injury heal", name=operative.id, among=list(scars), after=after)
    answers = {f"{operative.name}: {scar}": healing.given(scar=scar) for scar in scars}
    ask(play, operative, "recovery", f"Which of {operative.name}'s scars heals?", answers)


def open_recoveries(play: Play, operative: Operative) -> list[Choice]:
    """List the recoveries whose scar is still to be chosen, the earliest scenario's first."""
    return sorted(open_choices(play, operative, "recovery"), key=won_after)


def won_after(choice: Choice) -> int:
    """Return the id of the scenario whose Recovery test opened a choice, or 0 if none did."""
    return int(choice.answers[0].call.options.get("after", 0))


def scars_offered(choice: Choice) -> list[str]:
    return [answer.call.options["scar"] for answer in choice.answers]


def require_scars_chosen(play: Play, operative: Operative, before: int | None = None) -> None:
    """Have the operative's player settle the recoveries won before a scenario, since they change its test.

    Another player can't choose for them. That player's test assumes the first scar, and is read again later.
    """
    waiting = [c for c in open_recoveries(play, operative) if before is None or won_after(c) < before]
    if waiting and may_roll(play, operative):
        offers = (
            offer.but(call=offer.call.but(verb="injury settle").before(play.call))
            for offer in buttons(waiting[0])
        )
        raise Refusal(f"A recovery has to be settled first. {waiting[0].question}", *offers)


def assume_healed(conditions: Sequence[str], recoveries: Iterable[Sequence[str]]) -> list[str]:
    """List the scars that would heal if each open recovery took the first of those that it offers."""
    gone: list[str] = []
    for offered in recoveries:
        gone += [scar for scar in offered if scar in conditions and scar not in gone][:1]
    return gone
