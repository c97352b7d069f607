"""/company buy: wargear, Equipment, a Creature, a Wanderer or a direct hire, paid for in Influence."""

import re

from rules.actions import action, suggests
from rules.battle_companies.data.armoury import Creature, Wanderer, Wargear
from rules.battle_companies.data.recruits import Hire
from rules.battle_companies.events import GearBought
from rules.battle_companies.roster.company import (
    company_named,
    company_of,
    living,
    require_own_company,
)
from rules.battle_companies.roster.company.influence import charge_influence
from rules.battle_companies.roster.model import Fighter, require_alive
from rules.battle_companies.roster.rating import rating
from rules.battle_companies.roster.recruits.hirelings import introduce, offer_races, roll_for_spell
from rules.battle_companies.roster.recruits.newcomer import add_from_armoury, add_from_army, ask_for_points
from rules.battle_companies.roster.wargear.defence import warn_of_idle_defence
from rules.battle_companies.roster.wargear.fold import equip
from rules.battle_companies.roster.wargear.wares import Market, Ware, list_wares
from rules.controls import Menu, Offer, Pick
from rules.differences import describe_change
from rules.lookup import model_named
from rules.names import likely_names, quoted, slug
from rules.play import Options, Origin, Play
from rules.records import Ref
from rules.refusal import Refusal
from rules.report import fact, note, warning


@action("company buy")
def buy(play: Play, *, item: str, name: Ref | None = None, company: Ref | None = None) -> None:
    """`name` is the model that it is for. For a Wanderer or a hire, it is the newcomer's name."""
    named = None if name is None else play.campaign.find(Fighter, name)
    own = require_own_company(play, named.company if named and company is None else company)
    market = Market(play.campaign, own)
    ware = _find_ware(play, market, item)
    model = _find_buyer(play, market, ware, name) if ware.needs_model else None
    if model:
        ware = market.fit_to_model(ware, model)
    objection, rated = market.find_objection(ware, model), rating(living(play.campaign, own))
    paid, entry = charge_influence(own, ware.influence), ware.entry
    if isinstance(entry, Wanderer | Hire):
        play.put(paid, quietly=True)
        _hire(play, market, entry, None if named or name is None else str(name))
    elif isinstance(entry, Creature):
        assert model
        play.put(paid, quietly=True)
        creature = add_from_armoury(play, own, market.army, f"{entry.key}:creature", Origin.RECRUITMENT)
        introduce(play, play.put(creature.but(master=model.id)))
        play.close_edit(model)  # If the model proves to have died before, the purchase is refunded.
        play.result(f"{model.name} gains {creature.name}, a {entry.name}", "good")
    else:
        assert model
        equipped = equip(model, market.army, entry, ware.name)
        terms = {"price": ware.influence, "is_spare": model.carries(entry)}
        play.record(GearBought, model=model.id, piece=entry.key, name=ware.name, **terms)
        play.book(quietly=True)
        play.say(*describe_change(model, equipped))
        warn_of_idle_defence(play, model, equipped)
        ask_for_points(play, equipped)
        if entry.effect:
            play.lead(note(entry.effect))
        play.result(f"{model.name} buys: {ware.name}", "good")
    if objection:
        play.lead(warning(f"{objection} It is bought all the same, and Undo takes it back."))
    now = rating(living(play.campaign, own))
    play.say(
        fact("Rating", f"{rated} → {now}" if now != rated else str(now)),
        fact("Influence", f"{own.influence} → {paid.influence}"),
    )


def _find_ware(play: Play, market: Market, typed: str) -> Ware:
    """The text may be a suggestion as it was offered, with its price."""
    wanted = re.sub(r"\s*·\s*\d+ Influence\s*$", "", typed, flags=re.IGNORECASE)
    wares = {ware.name: ware for ware in list_wares(market.army)}
    if found := next((ware for name, ware in wares.items() if slug(name) == slug(wanted)), None):
        return found
    likely = [wares[name] for name in likely_names(wanted, wares)]
    offers = [Offer(label=ware.label, call=play.call.given(item=ware.name)) for ware in likely[:15]]
    hint = "Did you mean one of these?" if offers else "Pick from the list that appears as you type."
    raise Refusal(f"Nothing called {quoted(wanted)} is for sale to {market.company.name}. {hint}", *offers)


def _list_buyers(market: Market, ware: Ware) -> list[Fighter]:
    models = living(market.campaign, market.company)
    return [one for one in models if not market.find_objection(market.fit_to_model(ware, one), one)]


def _find_buyer(play: Play, market: Market, ware: Ware, name: Ref | None) -> Fighter:
    if name is None:
        charge_influence(market.company, ware.influence)  # Nobody is asked to choose, only to be refused.
        buyers = _list_buyers(market, ware) or living(play.campaign, market.company)
        if not buyers:
            raise Refusal(f"{market.company.name} has no model to buy that for. /company enlist adds one.")
        if len(buyers) > 1:
            picks = tuple(Pick(label=f"{one.name}: {one.title}", value=one.id) for one in buyers)
            menu = Menu(label="Pick a model", call=play.call, option="name", picks=picks)
            raise Refusal(f"{ware.label}. Who is it for?", menu)
        name = buyers[0].id
    model = model_named(play, Fighter, name)
    if model.company != market.company.id:
        raise Refusal(f"{model.name} isn't in {market.company.name}, which buys only for its own models.")
    require_alive(model)
    return model


def _hire(play: Play, market: Market, entry: Wanderer | Hire, name: str | None) -> None:
    company, army = market.company, market.army
    if isinstance(entry, Hire):
        assert army, "only an army has direct hires"
        hired = add_from_army(play, company, army, entry, Origin.RECRUITMENT, name)
    else:
        hired = add_from_armoury(play, company, army, f"{entry.key}:wanderer", Origin.RECRUITMENT, name)
    introduce(play, hired)
    roll_for_spell(play, hired)
    offer_races(play, hired)
    play.result(f"{company.name} hires {hired.name}, a {hired.profile}", "good")


def _open_market(play: Play, options: Options) -> tuple[Market, Fighter | None]:
    model = play.campaign.find(Fighter, str(options.get("name", "")))
    company = company_of(play.campaign, model) if model else company_named(play, options.get("company"))
    return Market(play.campaign, company), model


@suggests("ware")
def list_affordable(play: Play, options: Options) -> list[str]:
    """What the company can afford, and the model may take. With no model, what any of them may take."""
    market, model = _open_market(play, options)
    models = [model] if model else living(play.campaign, market.company)
    labels = []
    for ware in list_wares(market.army):
        if ware.influence > market.company.influence:
            continue
        if not ware.needs_model:
            labels += [] if model or market.find_objection(ware, None) else [ware.label]
            continue
        fitted = ((market.fit_to_model(ware, one), one) for one in models if not _is_for_others(ware, one))
        if allowed := next((fit for fit, one in fitted if not market.find_objection(fit, one)), None):
            labels.append(allowed.label)
    return labels


def _is_for_others(ware: Ware, model: Fighter) -> bool:
    """A special kind of wargear, such as a Poisoned bow, is suggested only where a profile offers it."""
    return (
        isinstance(ware.entry, Wargear)
        and bool(ware.entry.sold_as)
        and not (model.printed and model.printed.find_option(ware.entry.key))
    )


@suggests("buyer")
def list_buyer_names(play: Play, options: Options) -> list[str]:
    """The company's models, and only those who may take the item once one is chosen."""
    market = Market(play.campaign, company_named(play, options.get("company")))
    ware = next(
        (one for one in list_wares(market.army) if options.get("item") in (one.label, one.name)), None
    )
    if ware and not ware.needs_model:
        return []
    buyers = _list_buyers(market, ware) if ware else []
    return [model.name for model in buyers or living(play.campaign, market.company)]
