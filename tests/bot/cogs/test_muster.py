"""Mustering, recruiting and buying through Discord's menus, forms and autocomplete."""

NAMES = "Captain\nFirst\nSecond\nSpearman\nArcher\nBowman"


async def test_the_musters_card_is_redrawn_as_its_names_and_heroes_are_chosen(club):
    assert await club.suggested("company add", "army", "minas", by="ann") == ["Minas Morgul", "Minas Tirith"]
    card = await club.run("/company add name:Tower army:'Minas Tirith'", by="ann")
    assert "rating 95" in card.text
    card = await club.submit(await club.click(card, "Rename everyone", by="ann"), by="ann", names=NAMES)
    assert "Captain: Leader" in card.text
    await club.restart()
    assert (await club.pick(card, "Archer", "Bowman", "First", by="bob")).private
    card = await club.pick(card, "Archer", "Bowman", "First", by="ann")
    card = await club.pick(card, "Bowman", by="ann", menu=1)
    assert "Bowman: Leader" in card.text
    ranks = {name: row["rank"] for name, row in (await club.roster()).items() if row["kind"] == "hero"}
    assert ranks == {"First": "sergeant", "Archer": "sergeant", "Bowman": "leader"}


async def test_the_largest_muster_and_the_widest_choice_fit_on_a_card(club):
    await club.run("/company add name:Horde army:Moria influence:9", by="ann")
    await club.run("/company enlist profile:'Moria Goblin with Spear' count:20", by="ann")
    card = await club.click(await club.run("/company show", by="ann"), "Heroes and names", by="ann")
    assert "31 models" in card.text
    roll = await club.run("/company reinforce dice:5", by="ann")
    assert "join Horde" in (await club.pick(roll, "Shield + Spear", by="ann")).text


async def test_a_suggested_purchase_is_accepted_as_it_was_offered(club):
    await club.run("/company add name:Tower army:'Minas Tirith' influence:3", by="ann")
    leader = next(iter(await club.roster()))
    horse = (await club.suggested("company buy", "item", "hors", by="ann", name=leader))[0]
    assert horse == "Horse · 3 Influence"
    assert leader in await club.suggested("company buy", "name", by="ann", item=horse)
    bought = await club.pick(await club.run("/company buy", by="ann", item=horse), leader, by="ann")
    assert "Rating: 95 → 100\nInfluence: 3 → 0" in bought.text
    assert (await club.roster())[leader]["rating"] == "28"
    assert await club.suggested("company buy", "item", by="ann") == []


async def test_points_that_no_source_gives_are_asked_for_in_a_form(club):
    await club.run("/company add name:Brood army:'Denizens of Mirkwood' influence:3", by="ann")
    roll = await club.run("/company reinforce dice:2", by="ann")
    await club.submit(await club.click(roll, "points", by="ann"), by="ann", value="4")
    assert list((await club.roster()).values())[-1]["rating"] == "4"
