"""Three games reported in order, and the same three with steps forgotten and mended by the cards' buttons."""

from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest

from rules.battle_companies.invariants import violations
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario, outing_in, why_missing
from rules.controls import Offer
from rules.dice import EnteredDice, RandomDice
from rules.records import Choice
from rules.refusal import Refusal
from tests.support.companies import ROSTERS, edit, muster
from tests.support.tabletop import Tabletop, button

MISSIONS = ("Seize Ground", "Recovery", "Hold the Line")
PLAYERS = {
    name: player
    for player, heroes, warriors in (ROSTERS["Rangers"], ROSTERS["Red Eye"])
    for name in (*heroes, *warriors)
}
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


class SteadyDice(RandomDice):
    """The bot's own rolls are the same whenever they are made: 2 on a D6, and 7 on two."""

    def roll(self, die, purpose, barred=()):
        return EnteredDice("2" if die.count == 1 else "7", self).roll(die, purpose, barred)


@dataclass
class Played:
    mission: str
    result: str  # Ann's
    facts: list = field(default_factory=list)  # each a verb, a model and the command's options


def new_league():
    league = muster(Tabletop("battle-companies"), "Rangers", "Red Eye")
    league.dice = SteadyDice()
    for name in PLAYERS:
        edit(league, name, xp=2)
    return league


def sheets(league):
    # Rank is left out, since who succeeds a leader is the player's choice.
    fighters = [
        (f.name, f.kind, f.status, f.xp, f.fate, sorted(f.conditions), len(f.owed))
        for f in league.campaign.all(Fighter)
    ]
    return fighters, [(c.influence, c.won, c.drawn, c.lost) for c in league.campaign.all(Company)]


def answer_scratches(league, name):
    for choice in league.campaign.all(Choice):
        if choice.topic == "scratch" and choice.model == league[name].id:
            league.do("answer", by=PLAYERS[name], choice=choice.id, pick=0)


def play_in_order(rng):
    league, games = new_league(), []
    for mission in MISSIONS:
        game = Played(mission, rng.choice(list(OPPOSITE)))
        league.do("scenario generate", by="ann", mission=mission)
        league.do("scenario start", by="bob")
        for name in [name for name in PLAYERS if league[name].status == "ready"]:
            if rng.random() < 0.3:
                game.facts.append(("company wounds", name, {"count": rng.randint(1, 3)}))
            if rng.random() < 0.4:
                # Nobody is Lost in Battle, since a game that has been played can't become a rescue.
                rolls = (2, 4, 4, 4, 7, 7, 9, 11, 12) if league[name].is_hero else (3, 4, 5, 9, 11)
                game.facts.append(("injury", name, {"dice": str(rng.choice(rolls))}))
            elif rng.random() < 0.1:
                game.facts.append(("company mark", name, {"status": "fled"}))
        for verb, name, options in game.facts:
            league.do(verb, by=PLAYERS[name], name=name, **options)
            answer_scratches(league, name)
        league.do("scenario finish", by="ann", result=game.result)
        games.append(game)
    return league, games


def labelled(source, *starts):
    offers = [control for control in source.controls if isinstance(control, Offer)]
    return next((offer for offer in offers if offer.label.startswith(starts)), None)


def report_late(league, mission, verb, name, options):
    """Type the plain command, and press its buttons until it counts for the game in which it happened."""
    by = PLAYERS[name]
    scenario = league.campaign.find(Scenario, mission)
    try:
        league.do(verb, by=by, name=name, **options)
    except Refusal as refusal:
        league.perform(labelled(refusal, "It was in").call, by)
    while not is_counted(league, scenario, verb, name):
        league.perform(labelled(league.report, "Count it for").call, by)
    answer_scratches(league, name)


def is_counted(league, scenario, verb, name):
    outing = outing_in(league[name], scenario)
    return (
        outing
        and {"injury": outing.rolls, "company wounds": outing.wounds, "company mark": outing.fled}[verb]
    )


def play_forgetfully(games, rng):
    league, unreported, unfinished = new_league(), [], {}

    def finish(game, offer):
        by = rng.choice(["ann", "bob"])
        league.perform(offer.call.given(result=game.result if by == "ann" else OPPOSITE[game.result]), by)

    def catch_up(share):
        for mission in list(unfinished):
            if rng.random() < share and not league.campaign.find(Scenario, mission).is_open:
                finish(*unfinished.pop(mission))
        rng.shuffle(unreported)
        for mission, fact in list(unreported):
            # A replaced game is finished first, and a model that a game shows as missing is put right.
            scenario = league.campaign.find(Scenario, mission)
            if (
                scenario.status != "cancelled"
                and not why_missing(league[fact[1]], scenario)
                and rng.random() < share
            ):
                league.now += timedelta(hours=rng.choice([0, 0, 30]))
                report_late(league, mission, *fact)
                unreported.remove((mission, fact))
                assert list(violations(league.campaign)) == []

    for game in games:
        try:
            league.do("scenario generate", by="ann", mission=game.mission)
        except Refusal as refusal:  # The last game is still running.
            finish(unfinished.popitem()[1][0], button(refusal, "Finish that game"))
            league.do("scenario generate", by="ann", mission=game.mission)
        unfinished[game.mission] = game, button(league.report, "Finish")
        catch_up(0.2)
        if rng.random() < 0.5 and league.campaign.find(Scenario, game.mission).status == "planned":
            league.do("scenario start", by="bob")
        unreported += [(game.mission, fact) for fact in game.facts]
        catch_up(rng.choice([0, 0, 0.5]))
        if rng.random() < 0.6 or game is games[-1]:
            finish(*unfinished.pop(game.mission))
        catch_up(rng.choice([0, 0.3]))
    for _ in MISSIONS:
        catch_up(1)
    assert unreported == []
    return league


@pytest.mark.parametrize("seed", [*range(20), 54, 161])
def test_games_reported_in_any_order_end_with_the_sheets_of_the_same_games_in_order(seed):
    rng = Random(seed)
    in_order, games = play_in_order(rng)
    assert sheets(play_forgetfully(games, rng)) == sheets(in_order)
