import pytest
from pydantic import ValidationError

from rules.battle_companies.data.names import NameLists, load_names
from rules.names import clean_name


def test_every_people_has_forty_names_that_a_player_could_have_typed():
    assert len(load_names()) >= 19
    for people, names in load_names().items():
        assert len(names) >= 40, people
        assert [clean_name(name) for name in names] == list(names)


@pytest.mark.parametrize(
    ("peoples", "message"),
    [({"elf": ["Nárion"], "dwarf": ["narion"]}, "listed twice"), ({"orc": ["Zug, the Foul"]}, "comma")],
)
def test_a_name_cannot_be_mistaken_for_another_or_for_two(peoples, message):
    with pytest.raises(ValidationError, match=message):
        NameLists(peoples=peoples)
