import pytest
from pydantic import ValidationError

from rules.battle_companies.data.gains import HeroUpgrade, SpellGain, StatGain


def test_a_stat_improves_until_it_reaches_its_cap():
    fight = StatGain(stat="Fight", cap=6)
    assert [fight.allows(value, 2) for value in (5, 6, 7)] == [True, False, False]
    assert fight.improve(5) == 6


def test_shoot_improves_downwards():
    shoot = StatGain(stat="Shoot", cap=3)
    assert [shoot.allows(value, 0) for value in (4, 3, 2)] == [True, False, False]
    assert shoot.improve(4) == 3


def test_a_stat_that_improves_only_once_does_so_from_any_value():
    defence = StatGain(stat="Defence", once=True)
    assert defence.allows(8, 0)
    assert not defence.allows(3, 1)


def test_a_key_is_made_from_the_name_unless_one_is_given():
    assert HeroUpgrade(name="Baruk Khazâd!").key == "baruk-khazad"
    assert HeroUpgrade(name="Axes!", key="baruk-khazad").key == "baruk-khazad"


def test_a_spell_gets_easier_each_time():
    with pytest.raises(ValidationError, match="lower than the one before"):
        SpellGain(name="Blast", casting=[4, 5])
