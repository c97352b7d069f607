"""A Hero's or Warrior's fields, as they are typed and exported."""

import re

from rules.battle_companies.book import MAX_XP, WOUNDS, find_imported_table, list_imported_tables
from rules.battle_companies.content import PATHS
from rules.battle_companies.data.paths import HeroPath
from rules.battle_companies.progression.paths import correct_path, look_up_path
from rules.battle_companies.roster.book_fields import BOOK_FIELDS
from rules.battle_companies.roster.company import Company, company_of
from rules.battle_companies.roster.joining import company_to_join
from rules.battle_companies.roster.model import FIGURES, HEROIC, STATS, Fighter, Owed
from rules.battle_companies.roster.succession import require_living_hero
from rules.battle_companies.roster.wargear.loadout import set_stat
from rules.campaign import Campaign
from rules.fields import ITEMS, NAME, NOTES, PLAYER, STATUS, list_field, number_field, text_field, word_field
from rules.names import MAX_NAME, choose, clean_name, fold, quoted, tidy
from rules.parsing import edited_list, is_nothing, read_number
from rules.play import Field, Origin, Play
from rules.refusal import Refusal
from rules.report import note

KINDS = ("hero", "warrior")


def _transfer(play: Play, fighter: Fighter, text: str, origin: Origin) -> Fighter:
    if is_nothing(text) or fold(text) == fold(company_of(play.campaign, fighter).name):
        return fighter
    return fighter.but(company=company_to_join(play, text, fighter, origin).id)


def _rank_text(campaign: Campaign, fighter: Fighter) -> str:
    """A Hero with no rank is written as "hero". An import would give an empty cell a founder's rank."""
    return fighter.rank or ("hero" if fighter.is_hero else "")


def _rank(play: Play, fighter: Fighter, text: str, origin: Origin) -> Fighter:
    if is_nothing(text) or fold(text) in KINDS:
        return fighter.but(rank="")
    rank = choose(text, {"leader": "leader", "sergeant": "sergeant"}, "rank")
    if origin is Origin.EDIT:  # in a file, a fallen leader simply loses the rank
        require_living_hero(fighter)
    return fighter.but(rank=rank)


def table_name(play: Play, kind: str, text: str) -> str:
    """The name of a path or a reinforcement chart. It needn't have been imported."""
    if is_nothing(text):
        return ""
    if table := find_imported_table(play.campaign, kind, text):
        return table.title
    name = clean_name(text)
    play.aside(note(f"No {kind} table called {name} is imported, so you look its rolls up yourself."))
    return name


def table_names(campaign: Campaign, kind: str) -> list[str]:
    return [*(table.title for table in list_imported_tables(campaign, kind)), "none"]


def _path(play: Play, hero: Fighter, text: str, origin: Origin) -> Fighter:
    """A file only names a path, since its own column lists the paths that the Hero has joined."""
    if text == hero.path:
        return hero
    path = None if is_nothing(text) else look_up_path(play.campaign, text)
    if not isinstance(path, HeroPath):
        return hero.but(path=table_name(play, "path", text), paths=())
    if origin is Origin.IMPORT and not hero.paths:
        return hero.but(path=clean_name(text))
    if path.on_joining and path.key not in hero.paths:
        play.aside(note(f"An edit gives nothing for joining the {path.name}. /roster advance does."))
    return correct_path(hero, path)


def _path_names(campaign: Campaign, hero: Fighter) -> list[str]:
    return [*PATHS.load_names(campaign).values(), *table_names(campaign, "path")]


def _read_owed(text: str) -> Owed:
    match = re.fullmatch(
        r"(progression roll|roll|promotion)|advance:? ?(.{0,500})", tidy(text), re.IGNORECASE
    )
    if not match:
        raise Refusal(
            f"{quoted(text)} isn't something to be owed. Try Progression roll, Promotion or Advance: 7."
        )
    if match[1]:
        return Owed(kind="promotion" if fold(match[1]) == "promotion" else "roll")
    return Owed(kind="advance", result=match[2])


def _owed_text(fighter: Fighter) -> str:
    return "; ".join(owed.label for owed in fighter.owed)


def _owe(play: Play, fighter: Fighter, text: str, origin: Origin) -> Fighter:
    if text == _owed_text(fighter):  # a path's row may hold the list's own separators
        return fighter
    labels = edited_list(
        [owed.label for owed in fighter.owed], text, "Owed", lambda one: _read_owed(one).label
    )
    held, owed = list(fighter.owed), []
    for label in labels:  # What it was owed already keeps its dice and its choices.
        known = next((each for each in held if each.label == label), None)
        owed.append(held.pop(held.index(known)) if known else _read_owed(label))
    return fighter.but(owed=owed)


def _stat(stat: str) -> Field[Fighter]:
    if stat in HEROIC:
        return number_field(stat.lower(), stat, 0, STATS[stat], blank=0)

    def write(play: Play, fighter: Fighter, text: str, origin: Origin) -> Fighter:
        lowest = 0 if stat == "Attacks" else 1
        return set_stat(
            fighter, stat, None if is_nothing(text) else read_number(text, stat, lowest, STATS[stat])
        )

    return Field(stat.lower(), stat, lambda _, fighter: _number_text(fighter.find_stat(stat)), write)


def _number_text(number: int | None) -> str:
    return "" if number is None else str(number)


def _points(play: Play, fighter: Fighter, text: str, origin: Origin) -> Fighter:
    points = None if is_nothing(text) else read_number(text, "Points", 0, 999)
    return fighter.but(points=None if fighter.printed and fighter.printed.points == points else points)


FIELDS: tuple[Field[Fighter], ...] = (
    NAME,
    word_field("kind", "Kind", KINDS),
    Field(
        "company",
        "Company",
        lambda campaign, fighter: company_of(campaign, fighter).name,
        _transfer,
        lambda campaign, _: [company.name for company in campaign.all(Company)],
    ),
    STATUS,
    Field("rank", "Rank", _rank_text, _rank, lambda _, __: ("leader", "sergeant", "none")),
    number_field("xp", "XP", 0, MAX_XP, blank=0),
    text_field("profile", "Profile", MAX_NAME),
    Field("points", "Points", lambda _, fighter: _number_text(fighter.base_points), _points),
    ITEMS,  # A typed Defence has the wargear in it, so the items are written before the stats.
    *map(_stat, STATS),
    list_field("conditions", "Conditions", list(WOUNDS), stacking=["Old Battle Wound"]),
    list_field("special_rules", "Special rules"),
    list_field("innate_rules", "Innate rules"),
    list_field("increases", "Increases", FIGURES, stacking=FIGURES),
    Field("path", "Path", lambda _, hero: hero.path, _path, _path_names),
    Field(
        "owed",
        "Owed",
        lambda _, fighter: _owed_text(fighter),
        _owe,
        lambda _, fighter: [
            *(f"-{owed.label}" for owed in fighter.owed),
            "+Progression roll",
            "+Promotion",
            "+Advance",
        ],
    ),
    NOTES,
    PLAYER,
    *BOOK_FIELDS,
)
