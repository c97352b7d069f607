"""What a company can buy, and what the book has against a purchase."""

from dataclasses import dataclass

from rules.battle_companies.data.armies import Army
from rules.battle_companies.data.armoury import Buyer, Creature, Equipment, Wanderer, Wargear, load_armoury
from rules.battle_companies.data.recruits import Hire
from rules.battle_companies.progression.abilities import list_active_rules
from rules.battle_companies.progression.paths import find_bans
from rules.battle_companies.roster.company import Company
from rules.battle_companies.roster.company.army import army_of, count_bows, find_size_limit, list_roster
from rules.battle_companies.roster.model import Fighter
from rules.battle_companies.roster.upkeep import list_creatures
from rules.battle_companies.roster.wargear.gear import find_sold_entry
from rules.campaign import Campaign
from rules.names import listed, slug

_RANKS = {"hero": "a Hero", "officer": "the leader or a Sergeant", "leader": "the leader"}


@dataclass(frozen=True)
class Ware:
    name: str
    influence: int
    entry: Wargear | Equipment | Creature | Wanderer | Hire

    @property
    def label(self) -> str:
        return f"{self.name} · {self.influence} Influence"

    @property
    def needs_model(self) -> bool:
        """Whether it is bought for a model, and not for the company as a whole."""
        return not isinstance(self.entry, Wanderer | Hire)


def list_wares(army: Army | None) -> list[Ware]:
    """All that has a price in Influence, in the armoury and in the army's own list."""
    armoury = load_armoury()
    wares = []
    for piece in (army.all_wargear if army else armoury.wargear).values():
        influence = find_sold_entry(piece, army.wargear if army else ()).influence
        names = [f"{piece.name} ({choice})" for choice in piece.choices] or [piece.name]
        if influence is not None:
            wares += [Ware(name, influence, piece) for name in names]
    others: list[Equipment | Creature | Wanderer] = [
        *(army.all_equipment if army else armoury.equipment).values(),
        *armoury.creatures.values(),
        *armoury.wanderers.values(),
    ]
    wares += [Ware(entry.name, entry.influence, entry) for entry in others]
    if army:
        wares += [Ware(army.describe(hire), hire.influence, hire) for hire in army.hires]
    # The many kinds of one item come last, or they would fill the list that a player sees first.
    return sorted(wares, key=lambda ware: isinstance(ware.entry, Wargear) and bool(ware.entry.choices))


class Market:
    """One company's purchases. It works out once what is the same for all its models."""

    def __init__(self, campaign: Campaign, company: Company) -> None:
        self.campaign, self.company = campaign, company
        self.army = army_of(campaign, company)
        self.roster = list_roster(campaign, company)
        self._hero_wargear = {piece.key for piece in self.army.list_hero_wargear()} if self.army else None

    def fit_to_model(self, ware: Ware, model: Fighter) -> Ware:
        """A Warrior who buys a Two-handed weapon gets the kind that its profile offers, such as an axe."""
        if not isinstance(ware.entry, Wargear) or model.printed is None:
            return ware
        wargear = self.army.all_wargear if self.army else load_armoury().wargear
        for option in model.printed.options:
            piece = wargear.get(option.wargear)
            if piece and ware.entry.key in (piece.key, piece.sold_as):
                return Ware(
                    piece.name, ware.influence if option.influence is None else option.influence, piece
                )
        return ware

    def find_objection(self, ware: Ware, model: Fighter | None) -> str:
        """Why the book wouldn't allow a purchase, or nothing if it would."""
        entry = ware.entry
        if isinstance(entry, Wanderer | Hire):
            return self._check_hire(entry)
        assert model, "wargear, Equipment and Creatures are bought for a model"
        if objection := self._check_buyer(entry.buyer, entry.name, model):
            return objection
        if isinstance(entry, Creature):
            if list_creatures(self.campaign, model):
                return f"A Hero has only one Creature, and {model.name} has one already."
            return ""
        if isinstance(model.printed, Creature):
            objection = _check_load(model, model.printed, entry)
            return objection or (self._check_army_has(entry, model) if isinstance(entry, Wargear) else "")
        if model.is_wanderer and not (model.printed and model.printed.find_option(entry.key)):
            return "A Wanderer is bought nothing but its own options."
        if isinstance(entry, Equipment):
            return _check_slots(model, entry)
        return (
            self._check_availability(entry, model)
            or self._check_fit(entry, model)
            or _check_swap(model, entry, ware.name)
        )

    def _check_hire(self, entry: Wanderer | Hire) -> str:
        if isinstance(entry, Wanderer):
            if objection := self._check_buyer(entry.buyer, entry.name, None):
                return objection
            if any(fighter.is_wanderer for fighter in self.roster):
                return "A company has only one Wanderer at a time."
        limit = find_size_limit(self.campaign, self.company)
        return f"{self.company.name} normally stops at {limit} models." if len(self.roster) >= limit else ""

    def _check_buyer(self, buyer: Buyer, name: str, model: Fighter | None) -> str:
        """What isn't known, such as the side of a company with no army, is no objection."""
        if self.army and buyer.side not in (None, self.army.side):
            return f"{name} is for {str(buyer.side).title()} companies only."
        if model is None:
            return ""
        if not buyer.fits_rank(model.rank, is_hero=model.is_hero):
            return f"{name} is for {_RANKS[buyer.rank]} only."
        if buyer.keywords and model.printed and not set(buyer.keywords) & set(model.keywords):
            return f"{name} needs the keyword {listed([word.title() for word in buyer.keywords], 'or')}."
        return ""

    def _check_availability(self, piece: Wargear, model: Fighter) -> str:
        if piece.always_available or (model.printed and model.printed.find_option(piece.key)):
            return ""
        if model.printed and not model.is_hero:
            return f"{piece.name} isn't among the options of a {model.profile}."
        return self._check_army_has(piece, model)

    def _check_army_has(self, piece: Wargear, model: Fighter) -> str:
        key = piece.sold_as or piece.key
        if self._hero_wargear is None or key in self._hero_wargear:
            return ""
        if any(key in rule.may_buy for rule in list_active_rules(self.campaign, model)):
            return ""
        return f"{piece.name} isn't available to any model of this army."

    def _check_fit(self, piece: Wargear, model: Fighter) -> str:
        held = model.list_wargear()
        if model.carries(piece):
            return f"{model.name} has that already."
        if piece.needs_two_arms and "Arm Wound" in model.conditions:
            return f"{model.name}'s Arm Wound rules out {piece.name}."
        if model.printed and model.printed.people == "beast" and not model.printed.find_option(piece.key):
            return f"A {model.profile} can't use {piece.name}."
        if piece.upgrades and model.printed and all(one.key != piece.upgrades for one in held):
            return (
                f"{piece.name} replaces {piece.upgrades.replace('-', ' ')}, which {model.name} doesn't have."
            )
        printed = model.printed
        has_its_one_option = printed and printed.one_option and model.list_options() and not model.is_hero
        if printed and has_its_one_option and printed.find_option(piece.key):
            return f"A {model.profile} takes only one of its options."
        if path := next(find_bans(self.campaign, model, piece.kind), None):
            return f"The {path.name} rules out {piece.name}."
        if self.army and piece.kind == "bow" and model.book_profile not in self.army.bow_limit_exempt:
            others = count_bows(self.army, [one for one in self.roster if one.id != model.id])
            limit = self.army.count_bows_allowed(len(self.roster))
            if others >= limit and not count_bows(self.army, [model]):
                return f"{self.company.name}'s bow limit is {limit}."
        return ""


def _check_swap(model: Fighter, piece: Wargear, name: str) -> str:
    """A Hand weapon swap (Sword) is of no use to a model whose hand weapon is a Sword."""
    choice = name.removeprefix(f"{piece.name} (").removesuffix(")")
    held = {slug(item.name) for item in model.items}
    return f"{model.name} has that already." if held & {slug(name), slug(choice)} else ""


def _check_slots(model: Fighter, piece: Equipment) -> str:
    held = model.list_equipment()
    slots = 1 if piece.size == "large" else 1 + sum(one.small_slots for one in held)
    if sum(one.size == piece.size for one in held) >= slots:
        return f"{model.name} has room for only {slots} {piece.size.title()} Equipment."
    return ""


def _check_load(model: Fighter, creature: Creature, piece: Wargear | Equipment) -> str:
    if not creature.small_slots:
        return "A Creature is bought no wargear or Equipment."
    is_bulky = piece.size == "large" if isinstance(piece, Equipment) else piece.kind == "mount"
    if is_bulky or len(model.items) >= creature.small_slots:
        return f"A {creature.name} carries up to {creature.small_slots} weapons or Small pieces."
    return ""
