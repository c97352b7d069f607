import pytest

from rules.parsing import plain_number


@pytest.mark.parametrize(
    "typed", ["7 VP", "7vp", "VP: 7", "7 pts", "7 Victory Points", '7"', "7+", "+7", "７"]
)
def test_a_number_is_read_with_its_unit(typed):
    assert plain_number(typed) == 7


@pytest.mark.parametrize("typed", ["D6", "7 or 8", "7k", "3+4", "7.5", "seven", ""])
def test_anything_more_than_a_number_is_not_guessed_at(typed):
    assert plain_number(typed) is None


@pytest.mark.parametrize(
    ("vp", "advice"),
    [("lots", "Give one whole number"), ("1000 VP", "The most is 999"), ("-1", "The least is 0")],
)
def test_a_bad_option_is_explained_in_our_own_words(retinue, vp, advice):
    assert advice in retinue.refused("scenario finish", vp=vp).message
