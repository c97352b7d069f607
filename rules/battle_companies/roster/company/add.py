"""/company add: founding a company, and mustering it if it has an army."""

from rules.actions import action, suggests
from rules.battle_companies.content import ARMIES, army_named
from rules.battle_companies.roster.company import create_company, require_free_name
from rules.battle_companies.roster.company.muster import draw_muster, muster
from rules.parsing import is_nothing
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import require_master


@action("company add", may_start_campaign=True)
def add(
    play: Play, *, name: str, player: int | None = None, influence: int = 0, army: str | None = None
) -> None:
    if player not in (None, play.actor.id):
        require_master(play, "add a company for someone else")
    if influence < 0:
        raise Refusal("Influence is never below zero.")
    player = player or play.actor.id
    mustered = None if army is None or is_nothing(army) else army_named(play.campaign, army, play.call)
    company = play.put(
        create_company(play, require_free_name(play, name), player).but(influence=influence), quietly=True
    )
    if mustered:
        company = play.put(company.but(army=mustered.key))
        muster(play, company, mustered)
        draw_muster(play, company)
        return
    if not play.call.then:
        play.say(
            fact("Player", players=(player,)),
            fact("Influence", str(influence)),
            note("Next: /company enlist adds the book's profiles, and /roster add adds any other model."),
            note("The first Hero leads, and the next two are its Sergeants."),
        )
    play.result(f"{company.name} is founded", "good")


@suggests("army")
def army_names(play: Play, options: Options) -> list[str]:
    return list(ARMIES.load_names(play.campaign).values())
