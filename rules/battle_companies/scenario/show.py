"""/scenario show: a company's planned or running scenario."""

from rules.actions import action
from rules.battle_companies.scenario.briefing import brief
from rules.battle_companies.scenario.state import companies_at_war, game_meant, open_games
from rules.controls import Offer, call
from rules.names import counted
from rules.play import Play
from rules.records import Ref
from rules.report import fact


@action("scenario show", read_only=True)
def show(play: Play, *, company: Ref | None = None) -> None:
    games = open_games(play)
    if company is None and games and len({each.scenario for each in companies_at_war(play)}) != 1:
        for game in games:
            play.say(fact(game.fixture, game.status))
            play.offer(
                Offer(
                    label=game.fixture,
                    call=call("scenario show", company=game.sides[0].company),
                    repeatable=True,
                )
            )
        play.result(f"{counted(len(games), 'game')} planned or running")
        return
    brief(play, game_meant(play, company))
