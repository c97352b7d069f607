"""An operative's fields, as they are typed and exported."""

from dataclasses import replace

from rules.acolyte.book import CONDITIONS
from rules.acolyte.levels import level_at
from rules.acolyte.operative import Operative
from rules.fields import ITEMS, NAME, NOTES, PLAYER, STATUS, Field, list_field, number_field, word_field
from rules.play import Play

KINDS = ("acolyte", "follower")


def _setting_level(field: Field) -> Field:
    """Stats are entered with past levels already in them, so XP that is typed sets the level and no more."""

    def write(play: Play, operative: Operative, text: str) -> Operative:
        edited: Operative = field.write(play, operative, text)
        return edited if edited == operative else edited.but(level=level_at(edited.kind, edited.xp))

    return replace(field, write=write)


FIELDS = (
    NAME,
    _setting_level(word_field("kind", "Kind", KINDS)),
    STATUS,
    _setting_level(number_field("xp", "XP", 0, 100_000, blank=0)),
    number_field("dv", "DV", 0, 99),
    number_field("apl", "APL", 1, 9),
    number_field("move", "Move", 1, 24),
    number_field("hit", "Hit", 2, 6),
    number_field("save", "Save", 2, 6),
    number_field("wounds", "Wounds", 1, 99),
    list_field("conditions", "Conditions", list(CONDITIONS)),
    ITEMS,
    NOTES,
    PLAYER,
)
