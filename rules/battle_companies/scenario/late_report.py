"""The other player's half of a report, which arrives after the game is finished."""

from rules.actions import action
from rules.battle_companies.progression.experience import correct_experience
from rules.battle_companies.progression.rolls import progress_all
from rules.battle_companies.roster.company import living, reload
from rules.battle_companies.scenario.reporting import Names, note_down, note_fled, note_wounds, roll_injuries
from rules.battle_companies.scenario.state import Scenario, companies_in, fighters_in, require_participant
from rules.names import counted
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact


@action("scenario addendum")
def addendum(play: Play, *, scenario: int, down: Names = (), wounds: str = "", fled: Names = ()) -> None:
    """What the first report already said isn't counted again."""
    current = play.campaign.get(Scenario, scenario)
    if current is None or current.status != "finished":
        raise Refusal("That game's finish was undone. /scenario finish records it.")
    companies = companies_in(play.campaign, current)
    require_participant(play, companies, "report on its game")
    play.about(current)
    before = fighters_in(play.campaign, current)
    note_wounds(play, current, wounds)
    note_fled(play, current, fled)
    roll_injuries(play, current, note_down(play, current, down))
    for fighter in before:
        was, now = fighter.last_outing, reload(play, fighter).last_outing
        if was and now and now.fled != was.fled:
            play.say(fact(fighter.name, "fled"))
        if was and now and now.wounds != was.wounds:
            play.say(fact(fighter.name, f"caused {counted(now.wounds, 'Wound')}"))
            correct_experience(play, reload(play, fighter), and_progress=False)
    progress_all(play, living(play.campaign, *companies))
    if not play.changes():
        raise Refusal(f"{current.fixture} already has all of that.")
    play.result(f"Added to {current.name}")
