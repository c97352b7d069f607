"""Whatever a rival types or presses, and with whatever rights, only naming your side lets them decide it."""

import pytest

from rules.battle_companies.events import Injury, Tally
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.scenario.state import Scenario
from rules.controls import call
from rules.ledger import UNUSED, Decision
from rules.records import Choice
from tests.support.companies import company, edit, muster
from tests.support.rivals import ANN, RIGHTS, Rivalry
from tests.support.sweeps import seeds
from tests.support.tabletop import Tabletop

ANNS = ("Beren", "Mablung", "Damrod", "Hal", "Tom")
BOBS = ("Grishnak", "Gorbag", "Shagrat", "Snaga", "Lug")
RESULTS = ("loss", "draw", "win")
INFLUENCE = {"loss": 2, "draw": 3, "win": 4}
PAYING = ("Plunder the Camp", "Baggage Train")  # the scenarios whose own reward is Influence
CLAIMS = ("wounds", "mark", "absent", "spent", "rewarded")


def earned_in(game, index):
    """The Influence that the book pays one side of a finished game."""
    side, ratings = game.sides[index], game.ratings  # An outside opponent has none.
    weaker_by = 0 if None in ratings else ratings[1 - index] - ratings[index]
    attacks, reward = game.attacker == index, 0
    if side.reward_counts and game.name == "Plunder the Camp":
        reward = side.reward_counts[0] == (5 if attacks else 0)  # objectives alight
    elif side.reward_counts and game.name == "Baggage Train":
        escorted, seized = side.reward_counts
        reward = seized if attacks else escorted
    return INFLUENCE[side.result] + min(max(weaker_by, 0) // 15, 10) + reward


def earned_by(campaign, own):
    """What a company's results have paid, and the D6 of each Wounds of a Hero."""
    games = [game for game in campaign.all(Scenario) if game.status == "finished"]
    paid = [earned_in(game, i) for game in games for i in (0, 1) if game.sides[i].company == own.id]
    models = {model.id for model in campaign.all(Fighter) if model.company == own.id}
    events = [event for event in campaign.ledger.since(0) if getattr(event, "model", None) in models]
    late = {
        kept.purpose: kept.rolls[0][1].total for kept in events if isinstance(kept, Decision) and kept.rolls
    }
    heroic = [one for one in events if isinstance(one, Injury) and one.as_hero and one.rolls[-1:] == (11,)]
    return sum(paid) + sum(one.influence_roll or late[f"influence {one.entry}"] for one in heroic)


class League(Rivalry):
    def __init__(self, rights, seed):
        table = muster(Tabletop("battle-companies", seed), "Rangers", "Red Eye")
        edit(table, "Hal", xp=4)
        edit(table, "Tom", xp=3)
        edit(table, "Beren", xp=4, path="Path of the Warrior", conditions="Old Battle Wound")
        if seed % 2:
            edit(table, "Damrod", status="lost")
        table.do("scenario generate", by="ann", opponent="Red Eye")
        super().__init__(table, rights, seed)
        self.rangers = company(table, "Rangers").id
        self.claims = {}  # what Ann has said of her models, by tally and field
        self.corrected = set()  # the scenarios whose result Bob has conceded

    def some(self, names):
        return self.rng.sample(names, self.rng.choice([0, 0, 1, 2]))

    def type_in(self, option):
        rng = self.rng
        names = self.some(BOBS if rng.random() < 0.7 else ANNS + BOBS)
        return {
            "dice": rng.choice([None, None, "2", "3", "6", "2 2", f"{rng.choice(ANNS + BOBS)} 2"]),
            "wounds": ", ".join(f"{name} {rng.randint(0, 3)}" for name in names),
            "down": ", ".join(self.some(ANNS + BOBS)),
            "fled": ", ".join(names[:1]),
        }.get(option) or None

    def bobs_call(self):
        rng, name = self.rng, self.rng.choice(ANNS + BOBS[3:])
        report = {key: self.type_in(key) for key in rng.sample(["dice", "wounds", "down", "fled"], 2)}
        return rng.choice(
            [
                *[call("scenario finish", result=rng.choice(RESULTS), **report)] * 3,
                call("scenario generate", opponent="Rangers"),
                call("scenario generate", opponent="Rangers", mission=rng.choice([None, *PAYING])),
                *[call("scenario start", dice=rng.choice([None, None, "1"]))] * 3,
                call("scenario finish"),
                call("scenario cancel"),
                call("company wounds", name=name, count=rng.choice([-1, 1, 2])),
                call("company mark", name=name, status=rng.choice(["fled", "down", "absent", "fighting"])),
                call("company spend", name=name, point="fate"),
                call("injury", name=name, dice=rng.choice([None, "2"])),
            ]
        )

    def anns_call(self):
        rng, name, campaign = self.rng, self.rng.choice(ANNS), self.table.campaign
        finished = [each.id for each in campaign.all(Scenario) if each.status == "finished"]
        return rng.choice(
            [
                call("company wounds", name=name, count=2),
                call("company mark", name=name, status=rng.choice(["fled", "down", "absent"])),
                call("company spend", name=name, point="might"),
                call("injury", name=name, dice=rng.choice(["3", "6", "7"])),
                *(call("scenario dispute", scenario=key) for key in finished[-1:]),
                *(call("answer", choice=choice.id, pick=1) for choice in campaign.all(Choice)[:1]),
            ]
        )

    def read_claims(self, campaign):
        tallies = self.list_events(campaign, Tally)
        return {(t.scenario, t.model, field): getattr(t, field) for t in tallies for field in CLAIMS}

    def read_results(self, campaign):
        sides = ((each, each.side_of(self.rangers)) for each in campaign.all(Scenario))
        return {each.id: side.result for each, side in sides if side and each.status != "cancelled"}

    def read_dice(self, campaign):
        found = {
            kept.id: ([(kept.model, kept.purpose)], [roll.total for _, roll in kept.rolls])
            for kept in self.list_events(campaign, Decision)
            if kept.rolls and kept.moment != UNUSED
        }
        ends = [
            game.ended for game in campaign.all(Scenario) if game.has(self.rangers) and game.sides[0].result
        ]
        for tally in self.list_events(campaign, Tally):
            if tally.old_wound_rolls:
                key = (tally.model, "old wounds", sum(end < tally.moment for end in ends))
                found[tally.scenario, tally.model] = ([key], list(tally.old_wound_rolls))
        return found

    def concerns_ann(self, before, after):
        """A game is planned or ended against her, or one of her models is marked."""
        marks = [
            {key: said for key, said in self.read_claims(each).items() if said} for each in (before, after)
        ]
        return self.read_results(before) != self.read_results(after) or marks[0] != marks[1]

    def accept(self, before):
        old, new = self.read_claims(before), self.read_claims(self.table.campaign)
        self.claims = {key: value for key, value in self.claims.items() if new.get(key) == value}
        if self.table.journal[-1].actor == ANN:
            self.claims |= {key: value for key, value in new.items() if value and value != old.get(key)}
        self.corrected.clear()
        if self.table.journal[-1].actor == ANN:
            self._check_influence(before, "Red Eye")

    def check(self, before, named):
        after = self.table.campaign
        self._check_claims(before, after)
        injuries = [
            [one.without_derived() for one in self.list_events(each, Injury)] for each in (before, after)
        ]
        assert injuries[0] == injuries[1]
        for old, new in zip(self.list_sheets(before), self.list_sheets(after), strict=True):
            assert getattr(new, "status", "") != "dead" or old.status == "dead"
        self._check_results(before, after)
        self._check_influence(before, "Rangers")

    def _check_influence(self, before, name):
        """The other player changes it by just what the book pays for what they report or take back."""
        after = self.table.campaign
        old, new = before.find(Company, name), after.find(Company, name)
        assert new.influence - old.influence == earned_by(after, new) - earned_by(before, old)

    def _check_claims(self, before, after):
        old, new = self.read_claims(before), self.read_claims(after)
        assert {key: new.get(key) for key in self.claims} == self.claims
        for key, value in new.items():
            if value and value != old.get(key):
                assert not old.get(key)
                assert key[2] == "wounds" or value in ("down", "an injury is still to be settled")

    def _check_results(self, before, after):
        old, new = self.read_results(before), self.read_results(after)
        for key, result in old.items():
            if result and new.get(key) != result and (new.get(key) or key in self.corrected):
                assert new.get(key) in RESULTS[RESULTS.index(result) :], "he can only concede"
                self.corrected.add(key)


@pytest.mark.parametrize("seed", seeds(41, quick=1))
@pytest.mark.parametrize("rights", RIGHTS)
def test_a_rival_decides_nothing_of_yours_unasked_and_you_are_pinged_for_the_rest(rights, seed):
    league = League(rights, seed)
    league.play(120)
    assert sum(count for key, count in league.done.items() if key[0] == "bob") > 10
