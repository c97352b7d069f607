"""The demo, through the member whom its page acts as."""

from contextlib import asynccontextmanager

import pytest

from bot.demo import empty_club
from bot.demo.guide import Guide
from bot.demo.tours import BATTLE_COMPANIES, SHOWCASES
from bot.demo.visitor import Visitor
from rules.dice import RandomDice
from tests.support.sweeps import seeds, share

pytestmark = pytest.mark.slow

TOURS = [tour for showcase in SHOWCASES for tour in showcase.tours]


class Visit:
    def __init__(self, club, guide):
        self.club, self.guide, self.you = club, guide, Visitor(club, guide, "You")

    @property
    def messages(self):
        return self.club.channel.history(viewer=self.you)

    def read(self, index):
        embed = self.messages[index].embeds[0]
        return f"{embed.title}\n{embed.description}"

    def buttons(self, index=-1):
        controls = (each for row in self.messages[index].components for each in row.children)
        return {each.label: each.custom_id for each in controls if hasattr(each, "label")}

    async def press(self, label, index=-1):
        await self.you.click(self.messages[index], custom_id=self.buttons(index)[label])

    async def paste(self, line):
        await self.you.send(self.club.channel, line)

    async def list_campaigns(self):
        async with self.club.bot.store.reading(self.club.guild.id) as transaction:
            return [settings.name for settings in transaction.servers[self.club.guild.id].values()]


@asynccontextmanager
async def visiting(seed=1):
    async with empty_club(RandomDice(seed)) as club:
        guide = Guide(club)
        await guide.open()
        yield Visit(club, guide)


async def test_the_channel_opens_on_the_welcome_card_alone():
    async with visiting() as visit:
        await visit.club.env.advance_time(120)  # long enough for a missed result to be posted
        assert len(visit.messages) == 1
        assert {"Roll a casualty", "Muster a company", "Run a battle", "See the odds"} <= set(visit.buttons())


@pytest.mark.parametrize("tour", share(TOURS), ids=lambda tour: tour.stops[0].label)
async def test_every_stop_of_a_tour_gives_a_result_and_a_way_back(tour):
    async with visiting() as visit:
        for stop in tour.stops:
            await visit.press(stop.label)
            result, _ = visit.messages
            assert result.attachments or not result.flags.ephemeral, visit.read(0)
            assert "⚠️" not in visit.read(0).replace("⚠️ Counted as 1 DV", "")  # The samples have no DV.
            assert stop.remark in visit.read(-1)
        await visit.press("Back to the start")
        assert len(visit.messages) == 1
        assert "Welcome" in visit.read(0)


@pytest.mark.parametrize("seed", seeds(12))
async def test_the_mission_reaches_its_debrief_however_the_fight_stands(seed):
    async with visiting(seed) as visit:
        for label in ("Run a mission", "Start the mission", "Take a shot", "The enemy's turn", "Fight"):
            await visit.press(label)
        await visit.press("Skip to the debrief")
        assert "settled in one pass" in visit.read(-1)
        assert len(visit.messages) == 2


async def test_the_welcome_card_is_true_again_after_a_tour_that_changed_the_sample():
    async with visiting() as visit:
        await visit.press("Muster a company")
        await visit.press("Back to the start")
        assert "You lead The Tower Watch" in visit.messages[0].embeds[0].fields[0].value
        await visit.paste("/company show")
        assert visit.messages[-2].embeds[0].title == "The Tower Watch"


async def test_switching_game_replaces_the_campaign_with_one_that_is_mid_story():
    async with visiting() as visit:
        assert await visit.list_campaigns() == ["The Sarum Conspiracy"]
        await visit.paste("/campaign recap")
        assert "chapter 3 of 5" in visit.read(-2)
        assert "he would hold the door" in visit.read(-2)
        await visit.press("Back to the start")
        await visit.press("Switch to Battle Companies")
        assert await visit.list_campaigns() == ["The Road to Bree"]
        await visit.paste("/campaign fallen")
        assert "His last arrow" in visit.read(-2)
        await visit.paste("/season show")
        assert "round 3 of 3" in visit.read(-2).lower()


async def test_the_sample_leagues_past_games_and_its_battle_are_the_seasons_own():
    async with visiting() as visit:
        for label in ("Run a battle", "Start the battle", "Skip to the finish"):
            await visit.press(label)
        assert "The Tower Watch, 7 pts" in visit.read(0)  # two wins and a draw


@pytest.mark.smoke
@pytest.mark.parametrize("showcase", SHOWCASES, ids=lambda showcase: showcase.title)
async def test_the_command_that_the_welcome_card_suggests_runs_when_it_is_pasted(showcase):
    async with visiting() as visit:
        await visit.guide.open(showcase)
        assert showcase.example in visit.messages[0].embeds[0].fields[0].value
        await visit.paste(showcase.example)
        assert "Undo" in visit.buttons(-2)
        assert "Back to the start" in visit.buttons()


async def test_a_pasted_line_is_read_as_the_manual_writes_it_or_the_guide_names_its_fault():
    answers = {
        "hello": "answers only commands",
        "/": "no such command",
        "/casulty name:Vex": "no such command",
        "/roster": "is followed by",
        "/casualty": "needs name",
        "/casualty Vex": "Write each as name:value",
        "/casualty name:Vex dise:1": "no option called dise",
        "/casualty name:Vex modifier:lots": "takes a whole number",
        "/casualty name:Vex modifier:9999": "modifier",
        "/roster add name:Pell kind:wizard": "kind takes",
        "/roster import file:mine.csv": "can't be pasted",
        "/scenario finish": "opens a form",
    }
    async with visiting() as visit:
        for line, answer in answers.items():
            await visit.paste(line)
            assert answer in visit.read(-1), line
        await visit.paste(" /Casualty Name: Vex dice:6 4 ")
        assert "Lesson Learnt" in visit.read(-2)
        await visit.paste("/roster epitaph name:Old Hob text:His last words: it's fine")
        assert "His last words: it's fine" in visit.read(-2)


async def test_the_guide_skips_a_stop_that_the_visitor_played_from_the_bots_own_card():
    async with visiting() as visit:
        await visit.press("Run a battle")
        await visit.press(next(label for label in visit.buttons(0) if label.startswith("Start")), 0)
        assert list(visit.buttons()) == ["Skip to the finish", "Back to the start"]


async def test_the_guide_moves_below_a_command_that_was_picked_from_the_list():
    async with visiting() as visit:
        await visit.you.slash(visit.club.channel, "roll", expression="D6")
        assert len(visit.messages) == 2
        assert list(visit.buttons()) == ["Back to the start"]


async def test_a_tour_plays_whatever_the_visitor_has_done_to_the_sample():
    async with visiting() as visit:
        await visit.paste("/roster remove name:Vex")
        await visit.paste("/campaign start game:battle-companies")
        await visit.press("Back to the start")
        await visit.paste("/casualty name:Nobody")
        await visit.press("Back to the start")
        await visit.press("Roll a casualty")
        assert "Casualty Test" in visit.read(0)
        assert await visit.list_campaigns() == ["The Sarum Conspiracy"]


async def test_a_lone_visitor_can_roll_for_the_rivals_models():
    async with visiting() as visit:
        await visit.guide.open(BATTLE_COMPANIES)
        await visit.paste("/injury name:Nub")
        assert "Undo" in visit.buttons(-2)


async def test_a_pasted_command_is_not_shown_to_the_rival():
    async with visiting() as visit:
        await visit.paste("/adventure prepare title:The Traitor text:The Inquisitor did it")
        seen = visit.club.channel.history(viewer=visit.club.members["Rival"])
        shown = [f"{message.content} {[embed.to_dict() for embed in message.embeds]}" for message in seen]
        assert "The Traitor" not in " ".join(shown)
        assert any("The Traitor" in str(embed.to_dict()) for each in visit.messages for embed in each.embeds)
