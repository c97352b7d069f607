import pytest

MAIN = {
    2: "Rare equipment",
    4: "Lasgun",
    6: "Autogun",
    8: "Lasgun",
    14: "Medkit",
    15: "Stimm",
    18: "Medkit",
    19: "Stimm",
}
SUB_TABLES = {
    3: "Frag grenade, Krak grenade, Incendiary grenade, Smoke grenade, Stun grenade, Demolition charge",
    7: "Meltagun, Plasmagun, Boltgun, Grenade launcher, Long-las, Hot-shot volleygun",
    11: "Inferno pistol, Plasma pistol, Bolt pistol, Hot-shot laspistol, Hand flamer, Autopistol",
    13: "Grav-chute, Camo cloak, Auspex, Hot-shot capacitor pack, Drum magazine, Rebreather",
    16: "Power fist, Power weapon, Chainsword, Shock baton, Power knife, Combat knife",
}
FINDS = {str(roll): item for roll, item in MAIN.items()} | {
    f"{roll} {second}": item
    for roll, items in SUB_TABLES.items()
    for second, item in enumerate(items.split(", "), 1)
}


@pytest.fixture(autouse=True)
def vex(retinue):
    retinue.add("Vex", "acolyte")


@pytest.mark.parametrize(("dice", "item"), FINDS.items())
def test_the_searcher_carries_the_find(retinue, dice, item):
    assert retinue.do("loot", name="Vex", dice=dice).startswith(f"Vex finds: {item}\n")
    assert [found.name for found in retinue["Vex"].items] == [item]


@pytest.mark.parametrize("dice", ["5", "9", "12", "17"])
def test_garbage_is_not_carried(retinue, dice):
    assert retinue.do("loot", name="Vex", dice=dice).startswith("Vex finds Garbage")
    assert retinue["Vex"].items == ()
    assert retinue.report.chance == (1, 4)


@pytest.mark.parametrize(("dice", "damage"), [("10 1", 1), ("20 3", 3)])
def test_a_booby_trap_rolls_its_d3(retinue, dice, damage):
    assert f"Booby trap: {damage} damage" in retinue.do("loot", name="Vex", dice=dice)
    assert retinue["Vex"].items == ()
    assert retinue.report.chance == (1, 10)


def test_a_sub_table_can_be_rolled_on_directly(retinue):
    assert "Meltagun" in retinue.do("loot", name="Vex", table="special weapons", dice="1")


def test_with_no_name_nobody_carries_it(retinue):
    assert "Lasgun" in retinue.do("loot", by="bob", dice="4")
    assert retinue["Vex"].items == ()


def test_the_slain_do_not_search(retinue):
    retinue.do("casualty", name="Vex", dice="1 1 1")
    assert "slain" in retinue.refused("loot", name="Vex").message


@pytest.mark.parametrize("table", ["missions", "Chaos Cult", "casualty"])
def test_only_a_table_of_loot_can_be_searched(retinue, table):
    assert "/table roll" in retinue.refused("loot", name="Vex", table=table).message


@pytest.mark.parametrize(
    ("table", "find"), [("Grenades table", "Smoke grenade"), ("MAIN LOOT TABLE", "Lasgun")]
)
def test_a_table_is_named_as_the_book_heads_it(retinue, table, find):
    assert find in retinue.do("loot", table=table, dice="4")
