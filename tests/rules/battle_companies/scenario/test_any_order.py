"""Three games reported in order, and the same three with steps forgotten and mended by the cards' buttons."""

from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest

from rules.battle_companies.invariants import violations
from rules.battle_companies.roster.company import Company, company_of
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario, outing_in, why_missing
from rules.controls import Offer, call
from rules.dice import EnteredDice, RandomDice
from rules.records import Choice
from rules.refusal import Refusal
from tests.support.armies import muster_army
from tests.support.companies import edit, muster
from tests.support.tabletop import ACTORS, Tabletop, button

MISSIONS = ("Seize Ground", "Recovery", "Hold the Line")
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
LOST = "3"  # on the Hero's chart


class SteadyDice(RandomDice):
    """The bot's own rolls are the same whenever they are made: 2 on a D6, 7 on two, and the first pick."""

    def roll(self, die, purpose, barred=()):
        return EnteredDice("2" if die.count == 1 else "7", self).roll(die, purpose, barred)

    def pick(self, weights):
        return 0


@dataclass(eq=False)
class Played:
    mission: str | None  # None for a rescue
    result: str  # Ann's
    facts: list = field(default_factory=list)  # each a verb, a model and the command's options
    presses: list = field(default_factory=list)  # each a model, and a pick on the tracker that earns no XP
    scenario: int = 0  # its id, once the forgetful players have planned it


def muster_by_hand(league):
    muster(league, "Rangers", "Red Eye")


def muster_from_the_book(league):
    """Ann also has a Mercenary to pay, and a Falcon that is lost if its master dies."""
    muster_army(league, "Minas Tirith", name="Tower", names="ABCDEF")
    muster_army(league, "Mordor", name="Eye", by="bob")
    league.do("company buy", by="ann", item="Mercenary Fighter", name="Hired")
    league.do("company buy", by="ann", item="Falcon", name="A")


def new_league(muster_both):
    league = Tabletop("battle-companies")
    muster_both(league)
    league.dice = SteadyDice()
    for fighter in league.campaign.all(Fighter):
        edit(league, fighter.name, xp=2)
    return league


def player_of(league, name):
    owner = company_of(league.campaign, league[name]).player
    return next(by for by, actor in ACTORS.items() if actor.id == owner)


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
            league.do("answer", by=player_of(league, name), choice=choice.id, pick=0)


def press_on_tracker(league, scenario, name, pick):
    league.do(
        "company count", by=player_of(league, name), scenario=scenario, pick=f"{league[name].id} {pick}"
    )


def invent_facts(rng, game, fighter):
    if fighter.might and rng.random() < 0.3:
        game.presses.append((fighter.name, "might"))
    if rng.random() < 0.3:
        game.facts.append(("company wounds", fighter.name, {"count": rng.randint(1, 3)}))
    if rng.random() < 0.4:
        rolls = (2, LOST, 4, 4, 4, 7, 7, 9, 11, 12) if fighter.is_hero else (2, 4, 5, 9, 11)
        dice = str(rng.choice(rolls))
        # Of two Heroes lost in one game, the first to be reported is rescued first, so there order matters.
        if dice == LOST and any(options.get("dice") == LOST for _, _, options in game.facts):
            dice = "7"
        game.facts.append(("injury", fighter.name, {"dice": dice}))
        if rng.random() < 0.3:
            game.presses.append((fighter.name, "down"))
    elif rng.random() < 0.1:
        game.facts.append(("company mark", fighter.name, {"status": "fled"}))


def play_in_order(muster_both, rng):
    league, games = new_league(muster_both), []
    for mission in MISSIONS:
        is_rescue = any(fighter.status == "lost" for fighter in league.campaign.all(Fighter))
        game = Played(None if is_rescue else mission, rng.choice(list(OPPOSITE)))
        league.do("scenario generate", by="ann", mission=game.mission)
        league.do("scenario start", by="bob")
        for fighter in league.campaign.all(Fighter):
            if fighter.status == "ready":
                invent_facts(rng, game, fighter)
        for name, pick in game.presses:
            press_on_tracker(league, league.campaign.all(Scenario)[-1].id, name, pick)
        for verb, name, options in game.facts:
            league.do(verb, by=player_of(league, name), name=name, **options)
            answer_scratches(league, name)
        league.do("scenario finish", by="ann", result=game.result)
        games.append(game)
    return league, games


def labelled(source, *starts):
    offers = [control for control in source.controls if isinstance(control, Offer)]
    return next((offer for offer in offers if offer.label.startswith(starts)), None)


def report_late(league, scenario, verb, name, options):
    """Type the plain command, and press its buttons until it counts for the game in which it happened."""
    by = player_of(league, name)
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


class ForgetfulPlayers:
    def __init__(self, league, rng):
        self.league, self.rng = league, rng
        self.unreported, self.unfinished = [], []

    def scenario_of(self, game):
        return self.league.campaign.get(Scenario, game.scenario)

    def finish(self, game):
        """Either player presses its Finish button, and Ann may first give the wrong result."""
        self.unfinished.remove(game)
        by, finish = self.rng.choice(["ann", "bob"]), call("scenario finish", scenario=game.scenario)
        if game.mission and game.result != "win" and self.rng.random() < 0.3:
            self.league.perform(finish.given(result="win"), "ann")
            refusal = self.league.refused("scenario finish", by="ann", result=game.result, **finish.options)
            self.league.press("Change it", refusal, by="ann")
        else:
            self.league.perform(
                finish.given(result=game.result if by == "ann" else OPPOSITE[game.result]), by
            )

    def catch_up(self, share):
        for game in list(self.unfinished):
            if self.rng.random() < share and not self.scenario_of(game).is_open:
                self.finish(game)
        self.rng.shuffle(self.unreported)
        for game, fact in list(self.unreported):
            # A replaced game is finished first, and a model that a game shows as missing is put right.
            scenario = self.scenario_of(game)
            can_report = scenario.status != "cancelled" and not why_missing(self.league[fact[1]], scenario)
            if can_report and self.rng.random() < share:
                self.league.now += timedelta(hours=self.rng.choice([0, 0, 30]))
                report_late(self.league, scenario, *fact)
                self.unreported.remove((game, fact))
                assert list(violations(self.league.campaign)) == []

    def catch_up_fully(self):
        for _ in MISSIONS:
            self.catch_up(1)
        assert self.unreported == []

    def plan(self, game):
        last = self.unfinished[-1] if self.unfinished else None
        # A rescue that is left unfinished would be planned again.
        status = self.scenario_of(last).status if last else ""
        if status == "running" or (status == "planned" and not (last.mission and game.mission)):
            self.finish(last)
        is_lost = any(fighter.status == "lost" for fighter in self.league.campaign.all(Fighter))
        self.league.do("scenario generate", by="ann", mission=None if is_lost else game.mission or "Rescue")
        game.scenario = button(self.league.report, "Finish").call.options["scenario"]
        self.unfinished.append(game)

    def use_tracker(self, game):
        """A model that is marked as down rolls at once, or else the finish would roll other dice for it."""
        for name, pick in game.presses:
            if why_missing(self.league[name], self.scenario_of(game)):
                continue
            press_on_tracker(self.league, game.scenario, name, pick)
            if pick == "down":
                fact = next(fact for fact in game.facts if fact[:2] == ("injury", name))
                report_late(self.league, self.scenario_of(game), *fact)
                self.unreported.remove((game, fact))

    def play(self, game):
        self.plan(game)
        # A game that has begun never becomes a rescue, so a lost Hero has to be reported before its Start.
        if game.mission:
            self.catch_up(0.2)
        else:
            self.catch_up_fully()
        uses_tracker = self.rng.random() < 0.5
        if (uses_tracker or not game.mission) and self.scenario_of(game).status == "planned":
            self.league.do("scenario start", by="bob", unsettled="sit out")
        self.unreported += [(game, fact) for fact in game.facts]
        if uses_tracker:
            self.use_tracker(game)
        self.catch_up(self.rng.choice([0, 0, 0.5]))
        if self.rng.random() < 0.6:
            self.finish(game)
        self.catch_up(self.rng.choice([0, 0.3]))


@pytest.mark.parametrize("muster_both", [muster_by_hand, muster_from_the_book])
@pytest.mark.parametrize("seed", [*range(12), 17, 52, 231])
def test_games_reported_in_any_order_end_with_the_sheets_of_the_same_games_in_order(muster_both, seed):
    rng = Random(seed)
    in_order, games = play_in_order(muster_both, rng)
    players = ForgetfulPlayers(new_league(muster_both), rng)
    for game in games:
        players.play(game)
    if games[-1] in players.unfinished:
        players.finish(games[-1])
    players.catch_up_fully()
    assert sheets(players.league) == sheets(in_order)
