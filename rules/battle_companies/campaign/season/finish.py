"""/season finish. With games still to play, it takes a Campaign Master or most of the players."""

from rules.actions import action
from rules.battle_companies.campaign.season.fixtures import list_owed
from rules.battle_companies.campaign.season.show import (
    describe_fixture,
    offer_next_step,
    offer_reminder,
    show_outcome,
)
from rules.battle_companies.campaign.season.state import (
    Season,
    list_players,
    load_companies,
    name_entrants,
    require_entrant,
    require_open_season,
)
from rules.controls import Offer, call
from rules.names import counted, listed
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact, note
from rules.rights import is_master


@action("season finish")
def finish(play: Play, *, early: bool = False, season: int | None = None) -> None:
    """Both options come from buttons. `early` is the caller's word to drop the games that are left."""
    current = require_open_season(play, season)
    if current.companies:
        require_entrant(play, current, "finish it")
    games_left = len(list_owed(play.campaign, current)) + sum(map(len, current.upcoming))
    if games_left and not early:
        raise _ask_about_games_left(play, current, games_left)
    if games_left and not is_master(play) and not _record_vote(play, current, games_left):
        return
    current = play.put(current.but(ended_before=play.campaign.next_id, finish_asked_by=()))
    show_outcome(play, current)
    if games_left:
        play.aside(note(f"It ended with {counted(games_left, 'game')} unplayed."))
    play.summon(*list_players(play.campaign, *current.companies))
    play.offer(Offer(label="Start the next season", call=call("season start", rounds=current.most_rounds)))


def _ask_about_games_left(play: Play, season: Season, games_left: int) -> Refusal:
    owed, names = list_owed(play.campaign, season), name_entrants(play.campaign, season)
    label = "Finish it without them" if is_master(play) else "Ask to finish without them"
    lines = [describe_fixture(play.campaign, fixture, names) for fixture in owed]
    if season.upcoming:
        lines.append(note(f"Not yet opened: {counted(len(season.upcoming), 'round')}."))
    return Refusal(
        f"{season.name} has {counted(games_left, 'game')} to play. An unplayed game scores for neither side.",
        offer_reminder(season) if owed else offer_next_step(play.campaign, season),
        Offer(label=label, call=call("season finish", season=season.id, early=True)),
        lines=lines,
    )


def _record_vote(play: Play, season: Season, games_left: int) -> bool:
    """Count the caller's wish to finish early, and tell whether more than half of the players share it."""
    companies = [each for each in load_companies(play.campaign, *season.companies) if each.player]
    agreed = [each for each in companies if each.id in season.finish_asked_by or each.player == play.actor.id]
    voters, ayes = {each.player for each in companies}, {each.player for each in agreed}
    missing = len(voters) // 2 + 1 - len(ayes)
    if missing <= 0 or not voters:
        return True
    if {each.id for each in agreed} <= set(season.finish_asked_by):
        raise Refusal(f"It takes {counted(missing, 'more player')} to agree, or a Campaign Master.")
    play.put(season.but(finish_asked_by=[each.id for each in agreed]))
    play.say(
        note(f"That would leave {counted(games_left, 'game')} unplayed."),
        fact("Agreed", listed([each.name for each in agreed])),
        note(f"It takes {counted(missing, 'more player')} to agree, or a Campaign Master."),
    )
    play.summon(*(each.player for each in companies if each not in agreed))
    agree = call("season finish", season=season.id, early=True)
    play.offer(Offer(label="Agree to finish it", call=agree, repeatable=True))
    play.result(f"Finish {season.name} early?")
    return False
