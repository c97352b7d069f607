"""What becomes of finds when a scenario ends.

A basic find is new until its scenario ends, and free through the next. After that it goes to the stash if it
was carried there, and otherwise as the house rule says.
"""

from collections.abc import Iterator, Sequence

from rules.acolyte.book import UNUSED_FINDS
from rules.acolyte.progression.levels import RARE_EQUIPMENT, without_gain
from rules.acolyte.roster.model import Operative
from rules.acolyte.roster.retinue import put_in_stash, retinue, save_retinue
from rules.acolyte.scenario.outing import Award
from rules.acolyte.scenario.state import Scenario
from rules.commands.item import less
from rules.item import Item
from rules.names import listed, slug
from rules.play import Play
from rules.report import Step, fact


def is_rare(item: Item) -> bool:
    """Tell whether an item is Rare equipment that is still unexamined."""
    return slug(item.name) == "rare-equipment"


def finds_among(items: Sequence[Item], *, new_too: bool) -> list[Item]:
    return [item for item in items if _expires(item) or (new_too and (item.find or is_rare(item)))]


def _expires(item: Item) -> bool:
    return item.find == "free" and not is_rare(item)


def _age(items: Sequence[Item], finds: Sequence[Item]) -> list[Item]:
    kept = [item for item in items if not (item in finds and (is_rare(item) or _expires(item)))]
    return [item.but(find="free") if item in finds else item for item in kept]


def age_finds(operative: Operative, finds: Sequence[Item]) -> Operative:
    """Make new finds free, take off those that were free, and owe a roll for Rare equipment."""
    owed = [RARE_EQUIPMENT for item in finds if is_rare(item)]
    others = list(operative.items)
    for item in finds:
        others.remove(item)
    return operative.but(items=[*others, *_age(finds, finds)], owed=(*operative.owed, *owed))


def age_stash(play: Play, finds: Sequence[Item]) -> None:
    held = retinue(play.campaign)
    if finds:
        save_retinue(play, held.but(stash=_age(held.stash, finds)))


def restore_finds(operative: Operative, finds: Sequence[Item]) -> Operative:
    """Reverse `age_finds`, for the finds that haven't been used or rolled for since."""
    for item in finds:
        if is_rare(item) and RARE_EQUIPMENT in operative.owed:
            operative = without_gain(operative, RARE_EQUIPMENT).but(items=(*operative.items, item))
    return operative.but(items=restore_items(operative.items, finds))


def restore_items(items: Sequence[Item], finds: Sequence[Item]) -> list[Item]:
    for item in finds:
        if item.find == "new" and item.but(find="free") in items:
            items = [*less(items, item.but(find="free")), item]
    return [*items, *filter(_expires, finds)]


def settle_expired_finds(play: Play, award: Award, *, alive: bool, played: bool) -> Award:
    """Put an award's expired finds in the stash, or take them out if they no longer belong there."""
    expired = [item.but(find=None) for item in award.finds if _expires(item)]
    stashed = bool(expired) and alive and (played or play.house_rule(UNUSED_FINDS) == "stash")
    if stashed and not award.stashed:
        put_in_stash(play, *expired)
    elif award.stashed and not stashed:
        for item in expired:
            held = retinue(play.campaign)
            if item in held.stash:
                save_retinue(play, held.but(stash=less(held.stash, item)))
                play.say(fact("Out of the stash", item.name))
    return award.but(stashed=stashed)


def describe_finds(holder: str, finds: Sequence[Item], *, stashed: bool) -> Iterator[Step]:
    expired = "to the stash" if stashed else "gone, since nobody took it into this scenario"
    fates = {
        "free in the next scenario": [item for item in finds if not is_rare(item) and not _expires(item)],
        expired: list(filter(_expires, finds)),
        "examined, so a roll is owed": list(filter(is_rare, finds)),
    }
    said = [f"{listed([item.name for item in items])} ({fate})" for fate, items in fates.items() if items]
    if said:
        yield fact(holder, "; ".join(said))


def summarise_finds(scenario: Scenario) -> Iterator[Step]:
    """Say what became of all the finds of a scenario that has ended, with a line for each fate."""
    fates: dict[str, list[str]] = {
        "Free next time": [],
        "Examined": [],
        "To the stash": [],
        "Gone unused": [],
    }
    holdings = [*((award.finds, award.stashed) for award in scenario.awards), (scenario.stash_finds, False)]
    for finds, stashed in holdings:
        for item in finds:
            fate = "Examined" if is_rare(item) else "Free next time"
            if _expires(item):
                fate = "To the stash" if stashed else "Gone unused"
            fates[fate].append(item.name)
    yield from (fact(fate, listed(names)) for fate, names in fates.items() if names)
