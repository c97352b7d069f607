"""The buttons that choose which Battle Scar heals."""

from rules.acolyte.injury.recovery import ask_which_heals
from rules.acolyte.progression.career import Career
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.outing import Award
from rules.actions import action
from rules.choices import settle
from rules.lookup import model_named
from rules.play import Play
from rules.records import Choice
from rules.report import note
from rules.rights import may_roll, require_roller


@action("injury heal")
def heal(play: Play, *, name: int, scar: str, among: list[str], after: int | None = None) -> None:
    """Heal the scar that a player chose from those `among` which a recovery offered.

    `after` is the scenario whose Recovery test was passed. Later tests are read again without the scar.
    """
    operative = model_named(play, Operative, name)
    career = Career(play, operative, after) if after else None
    award = career.award_for(after) if career and after else None
    # A scar that a later debrief has healed can still be chosen, and that debrief is then read again.
    healed_later = career and any(
        scar in e.healed for e in career.events if isinstance(e, Award) and e != award
    )
    if scar not in operative.conditions and not healed_later:
        # It went while the choice was waiting, and the recovery shouldn't be wasted on it.
        play.result(f"{operative.name} no longer has {scar}")
        if left := [held for held in operative.scars if held in among]:
            ask_which_heals(play, operative, left, after)
        else:
            play.say(note("No scar is left to heal."))
        return
    if career and award and not award.healed and award.before and scar in award.before.conditions:
        # The first release kept no die, and a 6 always passes.
        die = 6 if award.operative is None else award.recovery_roll
        career.change(award, chosen_scar=scar, recovery_roll=die)
        career.replay()
    else:
        conditions = [held for held in operative.conditions if held != scar]
        fresh = [held for held in operative.fresh_scars if held != scar]
        play.put(operative.but(conditions=conditions, fresh_scars=fresh))
    play.result(f"{operative.name} recovers from {scar}", "good")


@action("injury settle")
def settle_on_the_way(play: Play, *, choice: int, pick: int) -> None:
    """Settle a recovery that holds up a test. If it can't be settled, the test goes ahead all the same."""
    question = play.campaign.get(Choice, choice)
    if question is None:
        play.result("That recovery had been settled meanwhile")
    elif may_roll(play, model_named(play, Operative, question.model)):
        settle(play, choice, pick, require_roller)
    else:
        play.result("That recovery is left to the operative's own player")
