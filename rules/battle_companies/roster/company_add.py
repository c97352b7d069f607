"""/company add: founding a company."""

from rules.actions import action
from rules.battle_companies.roster.company import create_company, require_free_name
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import require_master


@action("company add", may_start_campaign=True)
def add(play: Play, *, name: str, player: int | None = None, influence: int = 0) -> None:
    if player not in (None, play.actor.id):
        require_master(play, "add a company for someone else")
    if influence < 0:
        raise Refusal("Influence is never below zero.")
    player = player or play.actor.id
    company = play.put(
        create_company(play, require_free_name(play, name), player).but(influence=influence), quietly=True
    )
    if not play.call.then:
        play.say(
            fact("Player", players=(player,)),
            fact("Influence", str(influence)),
            note("Next: /roster add its models. The first Hero leads, and the next two are its Sergeants."),
        )
    play.result(f"{company.name} is founded", "good")
