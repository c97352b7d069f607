"""The question of which Battle Scar heals, and the buttons that answer it."""

from rules.acolyte.injury.fold import SCAR_AFTER, open_recoveries
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.current import reports_for
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.choices import buttons, open_choices, settle
from rules.controls import call
from rules.ledger import UNUSED
from rules.lookup import model_named
from rules.play import Play, Wording
from rules.records import Choice, Question
from rules.refusal import Refusal
from rules.rights import may_roll, require_roller


def word_recovery(operative: Operative, question: Question) -> Wording:
    after = int(question.purpose.removeprefix(SCAR_AFTER))
    healing = call("injury heal", name=operative.id, among=list(question.options), after=after)
    answers = {f"{operative.name}: {scar}": healing.given(scar=scar) for scar in question.options}
    return Wording("recovery", f"Which of {operative.name}'s scars heals?", answers)


def list_scar_choices(play: Play, operative: Operative, before: Scenario | None = None) -> list[Choice]:
    """List the open choices of scar, the earliest first, from before a scenario ended or before now."""
    limit = (before and before.ended) or UNUSED
    choices = {choice.subject: choice for choice in open_choices(play, operative)}
    waiting = (question.purpose for question in open_recoveries(operative) if question.moment < limit)
    return [choices[purpose] for purpose in waiting if purpose in choices]


def require_scars_chosen(play: Play, operative: Operative, before: Scenario | None = None) -> None:
    """Have the operative's player settle the recoveries won before a scenario, since they change its test.

    Another player can't choose for them. That player's test assumes the first scar, and is read again later.
    """
    waiting = list_scar_choices(play, operative, before)
    if waiting and reports_for(play, operative):
        offers = (
            offer.but(call=offer.call.but(verb="injury settle").before(play.call))
            for offer in buttons(waiting[0])
        )
        raise Refusal(f"A recovery has to be settled first. {waiting[0].question}", *offers)


@action("injury heal")
def heal(play: Play, *, name: int, scar: str, among: list[str], after: int | None = None) -> None:
    """Heal the scar that a player chose from those `among` which a recovery offered.

    `after` is the scenario or the Swift Recovery that healed it. Later tests are read again without the scar.
    An upgraded choice that the fold doesn't ask has none, and edits the sheet.
    """
    operative = model_named(play, Operative, name)
    if after is not None:
        play.decide(operative, f"{SCAR_AFTER}{after}", pick=scar)
    elif left := [held for held in (scar, *among) if held in operative.conditions]:
        scar = left[0]
        play.put(operative.but(conditions=[held for held in operative.conditions if held != scar]))
    else:
        play.result(f"{operative.name} no longer has {scar}")
        return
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
