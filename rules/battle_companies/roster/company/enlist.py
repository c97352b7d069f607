"""/company enlist: adding the book's profiles at no cost, for a company that exists on paper."""

from typing import Literal

from rules.actions import action, suggests
from rules.battle_companies.data.armoury import Creature
from rules.battle_companies.data.recruits import Loadout, Recruit
from rules.battle_companies.roster.company import Company, company_named, living, require_own_company
from rules.battle_companies.roster.company.army import army_of, warn_of_bows, warn_of_size
from rules.battle_companies.roster.company.muster import may_choose_heroes, offer_muster
from rules.battle_companies.roster.joining import commission
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.rating import rating, worth
from rules.battle_companies.roster.recruits.hirelings import ask_for_spell, offer_races
from rules.battle_companies.roster.recruits.newcomer import (
    add_from_armoury,
    add_from_army,
    ask_for_points,
    describe_model,
)
from rules.battle_companies.roster.recruits.recruitment import share_evenly
from rules.battle_companies.roster.recruits.typed_model import (
    TypedModel,
    index_by_name,
    index_teams,
    read_model,
)
from rules.battle_companies.roster.wargear.loadout import make_hero
from rules.battle_companies.roster.wargear.wares import Market, Ware
from rules.controls import Menu, Pick
from rules.names import listed
from rules.play import Options, Origin, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, warning

MOST_AT_ONCE = 25


@action("company enlist")
def enlist(
    play: Play,
    *,
    profile: str,
    count: int = 1,
    name: str | None = None,
    company: Ref | None = None,
    kind: Literal["hero", "warrior"] = "warrior",
    master: int | None = None,
) -> None:
    """`name` goes to the first of several models. `master` comes from the menu that a Creature brings up."""
    own = require_own_company(play, company)
    typed = read_model(play, army_of(play.campaign, own), profile)
    if typed.count is not None and count not in (1, typed.count):
        raise Refusal(f"The profile says {typed.count}, and count says {count}. Give only one of them.")
    count = count if typed.count is None else typed.count
    if not 1 <= count * (len(typed.team.models) if typed.team else 1) <= MOST_AT_ONCE:
        raise Refusal(f"Enlist 1 to {MOST_AT_ONCE} models at a time.")
    added = []
    for fighter in (
        one for number in range(count) for one in _add(play, own, typed, None if number else name)
    ):
        if fighter.is_creature:
            fighter = play.put(fighter.but(master=_find_master(play, own, fighter, master).id), quietly=True)
        elif not fighter.is_wanderer and (kind == "hero" or fighter.is_hero):
            fighter = play.put(commission(play, make_hero(fighter)), quietly=True)
        added.append(fighter)
    play.lead(
        fact("Profile", listed(list(dict.fromkeys(map(describe_model, added))))),
        *(fact(fighter.name, f"{fighter.title} · {worth(fighter)} points") for fighter in added),
        fact("Rating", str(rating(living(play.campaign, own)))),
    )
    if added[0].is_hero and typed.army and typed.key in typed.army.no_experience:
        play.say(warning(f"By the book a {added[0].profile} is never a Hero."))
    warn_of_size(play, own)
    if added[0].has_bow:
        warn_of_bows(play, own)
    for fighter in added:
        ask_for_points(play, fighter)
        ask_for_spell(play, fighter)
        offer_races(play, fighter)
    if may_choose_heroes(play.campaign, own):
        play.offer(offer_muster(own))
    newcomers = f"{added[0].name} joins" if len(added) == 1 else f"{len(added)} models join"
    play.result(f"{newcomers} {own.name}", "good")


def _find_master(play: Play, company: Company, creature: Fighter, chosen: int | None) -> Fighter:
    """The player is asked only if several Heroes could have the Creature. The book's limits warn."""
    assert isinstance(creature.printed, Creature)
    market, ware = Market(play.campaign, company), Ware(creature.profile, 0, creature.printed)
    heroes = [one for one in living(play.campaign, company) if one.is_hero and chosen in (None, one.id)]
    candidates = [hero for hero in heroes if not market.find_objection(ware, hero)] or heroes
    if not candidates:
        raise Refusal(f"A {creature.profile} needs a Hero as its master. Enlist the Hero first.")
    if len(candidates) > 1:
        picks = tuple(Pick(label=f"{hero.name}: {hero.title}", value=hero.id) for hero in candidates)
        menu = Menu(label="Pick its master", call=play.call, option="master", picks=picks)
        raise Refusal(f"Whose {creature.profile} is it?", menu)
    play.say(fact("Master", candidates[0].name))
    if objection := market.find_objection(ware, candidates[0]):
        play.say(warning(objection))
    return candidates[0]


def _add(play: Play, company: Company, typed: TypedModel, name: str | None) -> list[Fighter]:
    """Add one model, or the models of one team."""
    if typed.army is None:
        return [add_from_armoury(play, company, army_of(play.campaign, company), typed.key, Origin.ADD, name)]
    loadouts = typed.team.models if typed.team else [Loadout(profile=typed.key, options=typed.options)]
    added = [
        add_from_army(play, company, typed.army, loadout, Origin.ADD, None if place else name)
        for place, loadout in enumerate(loadouts)
    ]
    return share_evenly(play, added, typed.team.team_points or 0) if typed.team else added


@suggests("profile")
def list_loadouts(play: Play, options: Options) -> list[str]:
    """The company's own army first, armed in each way that it can be, and then every other profile."""
    try:
        army = army_of(play.campaign, company_named(play, options.get("company")))
    except Refusal:
        army = None
    profiles = index_by_name(play.campaign, army)
    names = [army.describe(model) for _, model in army.walk_loadouts()] if army else []
    for name, (key, source) in profiles.items():
        names.append(name)
        if source:
            armed = source.list_weapon_choices(Recruit(profile=key, choose_weapon=True))
            names += [source.describe(model) for model in armed]
    incomplete = {
        name for name, (key, source) in profiles.items() if source and source.all_profiles[key].one_option
    }
    return [name for name in (*names, *index_teams(play.campaign, army)) if name not in incomplete]
