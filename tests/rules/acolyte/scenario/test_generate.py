import pytest

from rules.acolyte.scenario.current import current
from rules.acolyte.scenario.state import Scenario

TARGET, LOCATION, ACTION = "Priority Target", "Target Location", "Priority Action"
UNSPECIFIED = [
    ("Octarius 1.2: Search and Retrieve", "Either", [TARGET]),
    ("Octarius 2.1: Eliminate Target", "Defender", [TARGET, "Commander", LOCATION, "Target Zone"]),
    ("Octarius 2.2: Saboteurs", "Attacker", [LOCATION, "Vital Installation"]),
    ("Octarius 3.1: Ambush", "Defender", ["Initiative", "Concealed Setup", TARGET, "Escape"]),
    ("Octarius 3.2: Evac Inbound", "Either", ["Reload"]),
    ("Chalnath 1.1: Secure the Relics", "Defender", [TARGET]),
    ("Chalnath 1.2: Defend the Position", "Defender", []),
    ("Chalnath 1.3: Escort", "Defender", [TARGET]),
    ("Chalnath 2.1: Retrieve Information", "Attacker", []),
    ("Chalnath 3.3: Exemplar", "Either", [TARGET, LOCATION, "Personal Forcefield (4+"]),
    ("Nachmund 1.1: Steal the Ciphers", "Attacker", [LOCATION, "Exhaust Vents", "Hatches"]),
    ("Nachmund 1.2: Scavenging the Wreckage", "Either", [TARGET]),
    ("Nachmund 1.3: Recover Wreckage", "Attacker", [TARGET]),
    ("Nachmund 3.1: Counter-Attack", "Either", [TARGET, LOCATION, "drop zone"]),
    ("Nachmund 3.2: Reactivate Defence Grid", "Defender", []),
    ("Nachmund 3.3: Destroy the Substation", "Attacker", [LOCATION, "Power Relay Substation"]),
    ("Moroch 1.1: Plunder", "Attacker", [LOCATION, "Antenna"]),
    ("Moroch 1.3: Compound Assault", "Either", []),
    ("Moroch 2.3: Smoking Ruin", "Either", [TARGET]),
    ("Moroch 3.2: Infiltrate Landing Pad", "Attacker", ["Sentries", TARGET]),
    ("Moroch 3.3: Stealth Offensive", "Attacker", ["Sentries"]),
]
GALLOWDARK = [
    ("Into the Dark 2.3: Maze Breakout", "Attacker", [TARGET, "Breakout edge"]),
    ("Into the Dark 3.1: Power Overload", "Either", []),
    ("Into the Dark 3.3: Contact Lost", "Either", [TARGET]),
    ("The Lure 1.2: Dank Hold", "Either", ["Hideous Growths"]),
    ("The Lure 1.3: Perilous Morass", "Defender", []),
    ("Shadowvaults 2.2: Storm the Vault", "Either", [LOCATION, "deployment zone"]),
    ("Shadowvaults 3.1: Secure Base", "Either", ["Infiltration"]),
    ("Soulshackle 2.2: Bridge Assault", "Attacker", ["Hatchway Jammers"]),
    ("Soulshackle 3.1: Service Tunnels", "Attacker", ["Hatchway Jammers"]),
    ("Soulshackle 3.3: Recover Archives", "Attacker", ["Hatchway Jammers", "Archived Data"]),
    ("Gallowfall 1.5: Critical Surgery", "Defender", [TARGET, LOCATION, ACTION, "Eliminate Target"]),
    ("Ashes of Faith 1.1: The Cult Revealed", "Inquisition", ["Prisoner", ACTION, "Pick Up"]),
    ("Ashes of Faith 2.1: Immaterial Shields", "Inquisition", []),
    ("Ashes of Faith 2.2: Malignant Ley Line", "Inquisition", [ACTION, "Initiate Ritual"]),
]
MISSIONS = [(*m, "Unspecified") for m in UNSPECIFIED] + [(*m, "Gallowdark") for m in GALLOWDARK]
ENVIRONMENTS = {
    **dict.fromkeys(range(11, 17), "Cache"),
    **{tens + ones: "None" for tens in (20, 30, 40) for ones in range(1, 7)},
    **dict.fromkeys(range(51, 56), "Low Light"),
    56: "Acid Rain",
    61: "Pitch Black",
    62: "Sandstorm",
    63: "Subsidence",
    64: "Thin Atmosphere",
    65: "Unstable Structure",
    66: "Local Wildlife",
}


@pytest.mark.parametrize(("index", "mission"), list(enumerate(MISSIONS)))
def test_each_mission_has_its_killzone_role_and_rules(retinue, index, mission):
    title, role, rules, killzone = mission
    retinue.dice.picks.append(index)
    text = retinue.do("scenario generate", environment="none")
    book, name = title.split(": ")
    assert text.startswith(f"Briefing: {name}\nMission: {book}\n")
    assert (f"Killzone: {killzone}" in text) == (killzone == "Gallowdark")
    assert ("you may swap" if role == "Either" else f"Role: {role}\n") in text
    assert all(rule in text for rule in rules)
    assert bool(current(retinue.campaign).rules) == bool(rules)


@pytest.mark.parametrize(("killzone", "missions"), [("unspecified", UNSPECIFIED), ("gallowdark", GALLOWDARK)])
def test_a_killzone_draws_from_its_own_missions(retinue, killzone, missions):
    drawn = set()
    for _ in range(200):
        retinue.do("scenario generate", killzone=killzone)
        drawn.add(current(retinue.campaign).name)
    assert drawn == {title.split(": ")[1] for title, *_ in missions}


@pytest.mark.parametrize(
    "typed", ["Counter-Attack", "counter attack", "Nachmund 3.1: Counter-Attack", "nachmund 3.1"]
)
def test_a_mission_is_named_with_or_without_its_book(retinue, typed):
    assert "Nachmund 3.1" in retinue.do("scenario generate", mission=typed)


def test_a_mission_that_is_unknown_or_in_another_killzone_is_refused(retinue):
    assert "Saboteurs" in retinue.refused("scenario generate", mission="Sabotuers").message
    assert (
        "unspecified" in retinue.refused("scenario generate", mission="Escort", killzone="gallowdark").message
    )


@pytest.mark.parametrize(("difficulty", "budget"), [("easy", 5), (None, 8), ("normal", 8), ("hard", 10)])
def test_the_budget_is_the_retinues_dv_times_the_difficulty_rounded_up(retinue, difficulty, budget):
    retinue.add("Vex", "acolyte", dv=3, xp=425)  # level 8
    retinue.add("Hob", "follower", xp=10)  # level 2, which makes ten; and no DV, which counts 1
    retinue.add("Gone", "follower", dv=2, status="dead")
    text = retinue.do("scenario generate", difficulty=difficulty)
    assert f"Enemy budget: {budget} DV" in text
    assert "none is entered: Hob" in text


def test_a_group_with_no_roster_can_give_its_dv(retinue):
    assert "Enemy budget: 17 DV" in retinue.do("scenario generate", by="bob", dv=11)


@pytest.mark.parametrize(("roll", "name"), ENVIRONMENTS.items())
def test_the_environment_table(retinue, roll, name):
    text = retinue.do("scenario generate", dice=str(roll))
    assert current(retinue.campaign).environment == name
    assert (f"Environment: {name}" in text) == (name != "None")


@pytest.mark.parametrize(
    ("pick", "dice", "threat"),
    [
        (0, "66 4", "Ambull and 4 Borewyrms"),
        (1, "66 1", "Catachan Devil and 1 Devilspawn"),
        (2, "66", "Clawed Fiend"),
        (3, "66 6", "Enslaver and 6 Enslaved Crew"),
        (4, "66 3", "3 Genestealers"),
    ],
)
def test_wildlife_is_picked_and_counted(retinue, pick, dice, threat):
    retinue.dice.picks += [pick, 0]
    assert f"{threat}, at the centre" in retinue.do("scenario generate", mission="Escort", dice=dice)


def test_a_sandstorm_gets_its_edge(retinue):
    retinue.dice.picks.append(3)
    assert "from the west edge" in retinue.do("scenario generate", mission="Escort", environment="sandstorm")


def test_generating_again_replaces_a_planned_scenario_but_asks_about_a_running_one(retinue):
    retinue.do("scenario generate", mission="Escort")
    retinue.do("scenario generate", mission="Plunder")
    assert [(s.name, s.status) for s in retinue.campaign.all(Scenario)] == [
        ("Escort", "cancelled"),
        ("Plunder", "planned"),
    ]
    retinue.do("loot", dice="4")
    retinue.press(
        "Close that game with no XP yet, and generate", retinue.refused("scenario generate", mission="Ambush")
    )
    assert current(retinue.campaign).name == "Ambush"


def test_a_member_with_no_model_cannot_replace_the_retinues_scenario(retinue):
    retinue.add("Vex", "acolyte", by="ann")
    retinue.do("scenario generate", by="ann")
    assert "Only its players" in retinue.refused("scenario generate", by="bob").message
