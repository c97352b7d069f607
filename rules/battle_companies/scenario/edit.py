"""/scenario edit: picking the rescue, or rating an opponent outside the bot."""

from rules.actions import action
from rules.battle_companies.book import RESCUES
from rules.battle_companies.scenario.briefing import brief
from rules.battle_companies.scenario.rescue import as_rescue, awaiting_rescue, objective
from rules.battle_companies.scenario.state import companies_in, game_meant, require_in_game
from rules.names import choose
from rules.play import Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.rights import is_among


@action("scenario edit")
def edit(
    play: Play,
    *,
    rescue: str | None = None,
    opponent_rating: int | None = None,
    company: Ref | None = None,
    scenario: int | None = None,
) -> None:
    game = before = game_meant(play, company, scenario)
    require_in_game(play, companies_in(play.campaign, game), "change its game")
    if rescue:
        hero = objective(play.campaign, game) or awaiting_rescue(play.campaign, game)
        if hero is None:
            raise Refusal("Nobody in that game is lost. /scenario generate with mission picks a scenario.")
        if not is_among(play, [hero.player]):
            raise Refusal(f"Only {hero.name}'s player, or a Campaign Master, can pick the rescue.")
        game = as_rescue(play, game, hero, choose(rescue, {title: title for title in RESCUES}, "rescue"))
    if opponent_rating is not None:
        home, away = game.sides
        if away.company:
            raise Refusal("Both ratings come from the rosters. /roster edit corrects a model's points.")
        game = game.but(sides=(home, away.but(rating=opponent_rating)))
    if game == before:
        raise Refusal("That changes nothing. Give the other rescue, or an outside opponent's rating.")
    brief(play, play.put(game))
