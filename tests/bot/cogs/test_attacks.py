"""ACOLYTE played in the bot, by three plain members."""

from random import Random

import pytest

from rules.acolyte.scenario.state import Scenario
from rules.records import Attack, Model
from tests.support.sweeps import seeds

PLAYERS = {"ann": "Vex", "bob": "Ishka", "cat": "Rook"}


async def muster_and_start(club, **mission):
    for by, name in PLAYERS.items():
        await club.run("/roster muster", by=by, name=name)
    return await club.click(await club.run("/scenario generate", by="ann", **mission), "Start", by="ann")


def list_picks(form, option):
    menus = {label["component"]["custom_id"]: label["component"] for label in form.form["components"]}
    return [pick["label"] for pick in menus[option]["options"]]


class Evening:
    """Plays from the newest card, by buttons and menus alone."""

    def __init__(self, club, card, random):
        self.club, self.card, self.random = club, card, random
        self.titles = []

    async def press(self, label, by):
        seen = await self.club.click(self.card, label, by=by)
        return seen if seen.form else await self.follow(seen, by)

    async def follow(self, seen, by):
        """Take a result as the newest card, and let whoever it asks give their answer."""
        assert not seen.private, seen.text
        self.card = seen
        self.titles.append(seen.message.embeds[0].title)
        if "To choose" in seen.text and " fights " in self.titles[-1]:
            asked = next(
                (name for name in PLAYERS if str(self.club.members[name].id) in seen.message.content), by
            )
            await self.press(self.random.choice([b for b in seen.buttons if ", and " in b]), asked)
        return seen

    async def attack(self, verb, by, *, enemys):
        """Attack someone of the other side, if both sides still have someone with a profile."""
        if verb not in self.card.buttons:  # No enemy is left.
            return
        form = await self.club.click(self.card, verb, by=by)
        attackers, targets = (
            [p for p in list_picks(form, option) if p.startswith("#") == is_enemy and "Zombie" not in p]
            for option, is_enemy in (("attacker", enemys), ("defender", not enemys))
        )
        if attackers and targets:
            picks = {"attacker": [self.random.choice(attackers)], "defender": [self.random.choice(targets)]}
            await self.follow(await self.club.submit(form, by=by, **picks), by)


@pytest.mark.parametrize("seed", seeds(12, quick=1))
async def test_four_commands_and_then_presses_alone_play_a_game_to_its_debrief(club, seed, monkeypatch):
    monkeypatch.setattr(club.dice, "_random", Random(seed))
    evening = Evening(club, await muster_and_start(club, environment="None"), Random(seed))
    for _ in range(3):
        for by in PLAYERS:
            await evening.attack(evening.random.choice(["Shoot", "Fight"]), by, enemys=False)
            if "Next enemy" in await club.offered(evening.card):
                card = await evening.press("Next enemy", by)
                await evening.attack("It shoots" if "Marksman" in card.text else "It fights", by, enemys=True)
        await evening.press("+1 VP", "ann")
        await evening.press("End", "bob")
    debrief = await club.submit(await evening.press("Finish", "cat"), by="cat")

    assert not debrief.private, debrief.text
    (campaign,) = await club.campaigns()
    (scenario,) = campaign.all(Scenario)
    kills = [title for title in evening.titles if " slays " in title]
    assert scenario.result.vp == 3
    assert len([title for title in evening.titles if " activates" in title]) > 2
    assert len([kill for kill in scenario.totals.kills if kill.operative]) == len(kills)
    assert scenario.result.slain_dv == scenario.totals.slain_dv
    assert any(campaign.find(Model, name).xp for name in PLAYERS.values())
    assert not campaign.all(Attack)


async def test_a_fight_pings_its_player_and_outlives_a_restart(club):
    await muster_and_start(club, environment="None")
    await club.run("/enemy add operative:Abomination", by="ann")
    club.dice.rolls.extend([4, 4, 4, 1, 1])  # The last is the re-roll for Ceaseless.
    asked = await club.run('/fight name:Abomination target:Ishka weapon:"Gun butt" dice:"4 4 1"', by="ann")
    assert asked.message.content == f"<@{club.members['bob'].id}>"
    await club.restart()
    assert (await club.click(asked, "take 4", by="cat")).private
    answered = await club.click(asked, "take 4", by="bob")
    assert "Ishka: loses 4: 4/8" in answered.text
    assert "4, 4, 4, 1" in answered.text


async def test_the_odds_of_a_shot_come_with_their_chart(club):
    await club.run("/roster muster name:Vex", by="ann")
    odds = await club.run('/odds name:Vex target:"Cultist Fighter" roll:shoot weapon:Boltgun', by="ann")
    assert "Slain: 25.6%" in odds.text
    assert odds.message.attachments
