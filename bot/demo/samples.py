"""A sample campaign of each game, played by the real rules up to the middle of its story.

The visitor starts each one, and so is its Campaign Master, who never has to wait for another player.
"""

from bot.demo.backstory import Backstory
from bot.demo.portraits import draw_helmed_figure, draw_hooded_figure
from rules.records import Named

_PATHS = {
    "Brandor": "warrior",
    "Tarven": "general",
    "Hal": "adventurer",
    "Urzag": "general",
    "Mogrum": "warrior",
    "Skarn": "scout",
}


async def play_adventure(story: Backstory) -> None:
    """Two chapters of five are played, and one Follower is dead."""
    play = story.play
    await play("You", "campaign start", game="acolyte", name="The Sarum Conspiracy")
    await _enlist(story, "You", "Vex", kind="acolyte", xp=62, items="Bolt pistol; Power weapon")
    await _enlist(story, "You", "Zoë", kind="follower", xp=2, items="Lasgun; Medkit")
    await _enlist(story, "You", "Old Hob", kind="follower", xp=3, items="Shotgun")
    await _enlist(story, "Rival", "Ishka", kind="acolyte", xp=30, items="Boltgun")
    await story.set_portrait("You", "Vex", draw_hooded_figure("#8c1c1c", "#e0a040"))
    await story.set_portrait("You", "Zoë", draw_hooded_figure("#2f5d6b", "#6fd0d8"))
    await story.set_portrait("You", "Old Hob", draw_hooded_figure("#6b5a3c", "#9db07a"))
    await story.set_portrait("Rival", "Ishka", draw_hooded_figure("#4b3a6b", "#c08ae0"))
    await play("You", "adventure start", name="The Ash Choir", faction="Chaos Cult", chapters=5)

    story.wait_a_week()
    await play("You", "scenario generate", mission="Search and Retrieve")
    await play("You", "scenario start")
    await play("You", "loot", name="Vex", dice="7 2")
    await play("You", "casualty", name="Vex", dice="1 1 5")
    await play("You", "scenario finish", vp=8, slain_dv=6)

    story.wait_a_week()
    await play("You", "scenario generate", mission="Ambush")
    await play("You", "scenario start")
    await play("You", "casualty", name="Old Hob", dice="1 1")
    await play("You", "scenario finish", vp=5, slain_dv=6)
    await play("You", "roster epitaph", name="Old Hob", text="He said he would hold the door, and he did.")
    await play("Rival", "campaign note", text="They knew our route. Someone in Sarum is talking.")
    story.wait_a_week()


async def _enlist(story: Backstory, who: str, name: str, **fields: int | str) -> None:
    """Add an operative, with stand-ins for its stats. No source gives a DV, so it has none."""
    campaign = await story.play(who, "roster add", name=name, **fields)
    operative = next(record for record in campaign.all(Named) if record.name == name)
    await story.play(who, "use stand-ins", name=operative.id)


async def play_mission(story: Backstory) -> None:
    """The adventure, with its third chapter under way."""
    await play_adventure(story)
    await story.play("You", "scenario generate", mission="Saboteurs")
    await story.play("You", "scenario start")


async def play_league(story: Backstory, captain: str = "You") -> None:
    """A season of four companies, in the last of its three rounds. `captain` leads The Tower Watch."""
    play = story.play
    await play("You", "campaign start", game="battle-companies", name="The Road to Bree")
    await _muster(story, captain, "The Tower Watch", "Minas Tirith", "Brandor, Tarven, Hal, Odo, Ren, Maldor")
    orcs = "Urzag, Mogrum, Skarn, Nub, Grit, Snik, Lugo, Gash, Runt"
    await _muster(story, "Rival", "The Red Eye", "Mordor", orcs)
    await play("Neighbour", "company add", name="The Deep Delvers", army="Durin's Folk")
    await play("Veteran", "company add", name="The White Hand", army="Isengard")
    for hero, path in _PATHS.items():
        await play("You", "roster edit", name=hero, field="path", value=path)
    await story.set_portrait(captain, "Brandor", draw_helmed_figure("#23483a", "#d8c48a"))
    await story.set_portrait(captain, "Maldor", draw_helmed_figure("#33415e", "#9fb4cf"))
    await play("You", "season start", name="The Spring Muster")  # The games below follow its draw.

    story.wait_a_week()
    await play(captain, "scenario generate", opponent="The White Hand", mission="Recovery")
    await play(captain, "scenario finish", result="win", wounds="Brandor 2, Hal 1")
    await play("Rival", "scenario generate", opponent="The Deep Delvers", mission="Hold the Line")
    await play("Rival", "scenario finish", result="win", wounds="Urzag 2")
    await play(captain, "company reinforce", dice="3")
    await play("Rival", "company reinforce", dice="3")
    await play("You", "season next")

    story.wait_a_week()
    await play(captain, "scenario generate", opponent="The Deep Delvers", mission="Chance Encounter")
    await play(captain, "injury", name="Maldor", dice="1+1")
    await play(captain, "scenario finish", result="draw", wounds="Tarven 1, Brandor 3", dice="Brandor 3+4")
    await play(captain, "roster epitaph", name="Maldor", text="His last arrow bought us the ford.")
    await play("Rival", "scenario generate", opponent="The White Hand", mission="Claim the Treasure")
    await play("Rival", "scenario finish", result="win", wounds="Mogrum 1")
    await play("Neighbour", "company reinforce", dice="2")
    await play("You", "season next")
    story.wait_a_week()


async def play_league_to_join(story: Backstory) -> None:
    """The same league, in which the visitor has no company yet."""
    await play_league(story, captain="Founder")


async def _muster(story: Backstory, who: str, name: str, army: str, names: str) -> None:
    campaign = await story.play(who, "company add", name=name, army=army)
    company = next(record for record in campaign.all(Named) if record.name == name)
    await story.play(who, "company rename", company=company.id, names=names)
