import pytest
from pydantic import ValidationError

from rules.tables import table_from_toml


def table(die, *spans):
    return table_from_toml(
        "t", {"title": "T", "die": die, "rows": [{"roll": span, "name": span} for span in spans]}
    )


@pytest.mark.parametrize(
    ("die", "spans"),
    [
        ("D6", ("1-3", "5-6")),
        ("D6", ("1-3", "3-6")),
        ("D6", ("1-5",)),
        ("D6", ("1-7",)),
        ("2D6", ("1-12",)),
        ("D66", ("11-17", "21-66")),
        ("D6", ()),
    ],
)
def test_a_table_needs_exactly_one_row_for_each_total(die, spans):
    with pytest.raises(ValidationError):
        table(die, *spans)


def test_a_d66_table_skips_the_numbers_that_the_die_cannot_show():
    found = table("D66", "11-16", "21-66")
    assert [found.weight(row) for row in found.rows] == [6, 30]


def test_a_total_off_either_end_takes_the_nearest_row():
    found = table("2D6", "2-6", "7-12")
    assert (found.row(-3).name, found.row(15).name) == ("2-6", "7-12")
