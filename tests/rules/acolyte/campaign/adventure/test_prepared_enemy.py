import pytest

from rules.acolyte.campaign.adventure.prepared_enemy import read_enemy, write_enemy
from rules.refusal import Refusal

FIGHTERS = [("Cultist Fighter", 1)] * 2


@pytest.mark.parametrize(
    ("typed", "faction", "force"),
    [
        ("", None, []),
        ("chaos cult", "chaos-cult", []),
        ("2 cultist fighters", None, FIGHTERS),
        ("2x Cultist Fighter", None, FIGHTERS),
        ("Cultist Fighter x2", None, FIGHTERS),
        ("- 2 Cultist Fighters\n- Cult Leader", None, [*FIGHTERS, ("Cult Leader", 2)]),
        ("Chaos Cult\n\n2 × Cultist Fighter\nCult Leader", "chaos-cult", [*FIGHTERS, ("Cult Leader", 2)]),
        ("Magus Orlo 5 DV, 2 Xenos Spawn (3dv each)", None, [("Magus Orlo", 5), *[("Xenos Spawn", 3)] * 2]),
        ("Orlo, the Elder: DV 4;", None, [("Orlo, the Elder", 4)]),
        ("Cult Leader 4 DV", None, [("Cult Leader", 4)]),
    ],
)
def test_an_enemy_is_read_as_people_type_it_and_written_back_the_same(party, typed, faction, force):
    key, enemies = read_enemy(party.play(), typed, "chaos-cult")
    assert (key, [(enemy.name, enemy.dv) for enemy in enemies]) == (faction, force)
    assert read_enemy(party.play(), write_enemy(party.play(), key, enemies), None) == (key, enemies)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2 Cultist Figters", "Did you mean Cultist Fighter?"),
        ("Magus Orlo", "its DV"),
        ("51 Cultist Fighters", "1 to 50"),
        ("0 Abomination", "1 to 50"),
    ],
)
def test_an_enemy_that_cannot_be_read_is_refused_with_the_cause(party, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_enemy(party.play(), typed, None)
