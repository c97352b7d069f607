"""An operative's fields, as they are typed and exported."""

from dataclasses import replace

from rules.acolyte.book import CONDITIONS, SCARS
from rules.acolyte.combat.profiles import STATS
from rules.acolyte.events import casualty_in
from rules.acolyte.injury.late_casualty import refile_test
from rules.acolyte.progression.levels import LEVELS, OWED, level_at
from rules.acolyte.roster.model import Down, Operative, XpShare
from rules.acolyte.scenario.current import running
from rules.campaign import Campaign
from rules.fields import ITEMS, NAME, NOTES, PLAYER, STATUS, list_field, number_field, text_field, word_field
from rules.names import choose
from rules.parsing import is_nothing, read_number
from rules.play import Field, Origin, Play
from rules.refusal import Refusal

KINDS = ("acolyte", "follower")
_SHARES: dict[str, XpShare | None] = {"full XP": "full", "half XP": "half", "no XP": "none", "no": None}


def _also_set_level(field: Field[Operative]) -> Field[Operative]:
    """Make a field set the level too. No gains are added, since entered stats already include them."""

    def write(play: Play, operative: Operative, text: str, origin: Origin) -> Operative:
        edited = field.write(play, operative, text, origin)
        return edited if edited == operative else edited.but(level=level_at(edited.kind, edited.xp))

    return replace(field, write=write)


def _set_level(play: Play, operative: Operative, text: str, origin: Origin) -> Operative:
    """Set the level. If the XP reaches a higher one, the next debrief adds that with its gains."""
    if is_nothing(text):
        return operative.but(level=level_at(operative.kind, operative.xp))
    return operative.but(level=read_number(text, "Level", 0, len(LEVELS[operative.kind]) - 1))


def _xp_share(campaign: Campaign, operative: Operative) -> str:
    return f"{operative.down.xp_share} XP".replace("none", "no") if operative.down else ""


def _set_xp_share(play: Play, operative: Operative, text: str, origin: Origin) -> Operative:
    """Marks an operative as down in the running scenario with no roll, or as not down after all."""
    share = None if is_nothing(text) else choose(text, _SHARES, "value for Down")
    scenario = running(play.campaign)
    if scenario is None:
        if share and origin is Origin.EDIT:
            raise Refusal("No scenario is running. To correct a finished one, edit the XP.")
        return operative.but(down=None)  # A sheet that was exported during a game can be imported after it.
    play.about(scenario)
    test = casualty_in(play.campaign, scenario, operative)
    if test and share is None:  # What the test did stays on the sheet, and is no longer this scenario's.
        refile_test(play, test, test.but(scenario=None))
    return operative.but(down=share and Down(result="entered by hand", xp_share=share))


FIELDS: tuple[Field[Operative], ...] = (
    NAME,
    _also_set_level(word_field("kind", "Kind", KINDS)),
    STATUS,
    _also_set_level(number_field("xp", "XP", 0, 100_000, blank=0)),
    Field("level", "Level", lambda _, operative: str(operative.level), _set_level),
    number_field("dv", "DV", 0, 99),
    *(number_field(stat, label, low, high) for stat, (label, _, low, high) in STATS.items()),
    list_field("conditions", "Conditions", list(CONDITIONS)),
    ITEMS,
    number_field("wargear_capacity", "Wargear Capacity", 0, 99),
    number_field("follower_capacity", "Follower Capacity", 0, 99),
    text_field("specialism", "Specialism", 50),
    list_field("ploys", "Ploys"),
    list_field("honours", "Battle Honours"),
    list_field("skills", "Skills"),
    list_field("owed", "Owed", OWED, stacking=OWED),
    number_field("sat_out", "Scenarios sat out", 0, 100_000, blank=0),
    list_field("fresh_scars", "Fresh scars", list(SCARS)),
    Field("down", "Down", _xp_share, _set_xp_share, lambda _, __: _SHARES),
    NOTES,
    PLAYER,
)
