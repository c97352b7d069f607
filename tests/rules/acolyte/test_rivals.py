"""Whatever another player types or presses, only naming your operatives lets their rights decide for them."""

import pytest

from rules.acolyte.events import Advance, Casualty
from rules.acolyte.roster.model import Operative
from rules.acolyte.scenario.counts import totals_of
from rules.acolyte.scenario.current import running
from rules.acolyte.scenario.muster import party
from rules.acolyte.scenario.state import Scenario
from rules.controls import call
from rules.games import GAMES
from rules.ledger import UNUSED, Decision
from rules.play import Play
from tests.support.acolyte_players import muster
from tests.support.rivals import ANN, RIGHTS, Rivalry
from tests.support.sweeps import seeds
from tests.support.tabletop import ACTORS

ANNS = ("Vex", "Hob", "Kel")
DICE = ("1 1 1", "1 1", "1", "6 6")


class Retinue(Rivalry):
    def __init__(self, rights, seed):
        table = muster(seed)
        table.do("scenario generate", by="ann")
        super().__init__(table, rights, seed)

    def type_in(self, option):
        rng = self.rng
        return {"dice": rng.choice(DICE), "vp": "3", "slain_dv": "2", "amount": rng.choice(["9", "-2"])}.get(
            option
        )

    def bobs_call(self):
        rng = self.rng
        name, dice = rng.choice(ANNS), rng.choice(DICE)
        down = rng.choice([name, f"Ishka, {name}", f"{name} {dice}"])
        return rng.choice(
            [
                call("scenario finish", vp=3, down=down, dice=dice),
                call("scenario finish", vp=rng.randint(1, 9), dice=rng.choice([None, dice])),
                *[call("scenario finish", vp=2, down=name)] * 2,
                call("scenario finish"),
                call("scenario investigate", dice=rng.choice(["10", f"10 {dice}"])),
                call("scenario deploy", names=rng.choice([None, "Ishka", f"Ishka, {name}"])),
                call("damage", name=name, amount=rng.choice([9, -2])),
                call(rng.choice(["casualty", "injury", "loot"]), name=name, dice=rng.choice([None, dice])),
                call(rng.choice(["roster promote", "roster advance"]), name=name),
                call("roster edit", name=name, field="down", value="no"),
                *(call(f"scenario {verb}") for verb in ("generate", "start", "start", "cancel")),
            ]
        )

    def anns_call(self):
        name = self.rng.choice(ANNS)
        return self.rng.choice([call("damage", name=name, amount=9), call("casualty", name=name, dice="5")])

    def read_dice(self, campaign):
        """Her tests and Recovery tests. Each is for a game, and for the place of that game in the order."""
        tests = {(test.model, test.purpose): test for test in self.list_events(campaign, Casualty)}
        ends = [game.ended for game in campaign.all(Scenario) if game.result]
        found = {}
        for kept in self.list_events(campaign, Decision):
            if kept.rolls and kept.moment != UNUSED:
                test = tests.get((kept.model, kept.purpose))
                place = (bool(test), test and test.misadventure, sum(end < kept.moment for end in ends))
                rolls = [(kept.model, kept.purpose), (kept.model, place)]
                found[kept.id] = (rolls, [each.total for _, each in kept.rolls])
        return found

    def list_deployed(self, campaign, scenario):
        return {each.id for each in party(campaign, scenario) if each.player == ANN}

    def list_own_marks(self, campaign, scenario):
        play = Play(GAMES, campaign, call("test"), ACTORS["ann"], self.table.dice, self.table.now)
        totals = totals_of(play, scenario)
        return (
            {key for key in totals.own_marks if campaign.get(Operative, key).player == ANN}
            if totals
            else set()
        )

    def concerns_ann(self, before, after):
        """A game that her operatives are in is over."""
        was = running(before)
        now = was and after.get(Scenario, was.id)
        return bool(now and not now.is_open and self.list_deployed(before, was))

    def accept(self, before):
        pass

    def check(self, before, named):
        after = self.table.campaign
        old, new = (
            (
                [test.id for test in self.list_events(each, Casualty) if not test.reporter],
                [(made.purpose, made.pick) for made in self.list_events(each, Decision) if not made.rolls],
                [taken.settled for taken in self.list_events(each, Advance)],
                [(sheet.id, sheet.name) for sheet in self.list_sheets(each)],
            )
            for each in (before, after)
        )
        assert old == new
        was, now = running(before), running(after)
        is_masters_undo = self.rights == "master" and named.verb in ("undo", "redo")  # which is their right
        if was and now and was.id == now.id and not is_masters_undo:
            gone = self.list_deployed(before, was) - self.list_deployed(after, now)
            assert all(after.get(Operative, key).status == "dead" or key in now.leads.barred for key in gone)
            still = {key for key in self.list_deployed(after, now) if not after.get(Operative, key).down}
            assert self.list_own_marks(before, was) & still <= self.list_own_marks(after, now)


@pytest.mark.parametrize("seed", seeds(40, quick=1))
@pytest.mark.parametrize("rights", RIGHTS)
def test_another_player_decides_nothing_of_yours_unasked_and_you_are_pinged_for_the_rest(rights, seed):
    retinue = Retinue(rights, seed)
    retinue.play(120)
    assert sum(count for key, count in retinue.done.items() if key[0] == "bob") > 15
