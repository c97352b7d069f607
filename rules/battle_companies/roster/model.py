"""A Hero or a Warrior. Its stats are derived from its profile, wargear, advances and wounds."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, Self

from pydantic import AwareDatetime

from rules.battle_companies.book import MAX_XP
from rules.battle_companies.data.armoury import (
    Creature,
    Equipment,
    Wanderer,
    Wargear,
    count_defence,
    load_armoury,
)
from rules.battle_companies.data.profiles import Profile, load_profiles
from rules.battle_companies.roster.wargear.gear import Gear, Piece, Purchase, find_piece, identify_gear
from rules.frozen import Frozen
from rules.journal import Change
from rules.ledger import UNUSED
from rules.memo import Memo
from rules.names import slug
from rules.records import Model, Question, Sheet
from rules.refusal import Refusal

# Each stat's highest value. These only keep typing mistakes out.
STATS = {
    "Move": 24,
    "Fight": 10,
    "Shoot": 6,
    "Strength": 10,
    "Defence": 10,
    "Attacks": 10,
    "Wounds": 99,
    "Courage": 10,
    "Might": 9,
    "Will": 9,
    "Fate": 9,
}
HEROIC = ("Might", "Will", "Fate")
FIGURES = tuple(stat for stat in STATS if stat not in HEROIC)
LIMB_WOUNDS = ("Arm Wound", "Leg Wound")

# How the purposes of the two questions start that leave an injury unsettled.
TO_ROLL, TO_ANSWER = "injury in ", "scratch "

_gear = Memo[tuple[Gear, ...]](size=256)  # Most of a model's stats ask for its gear.
_stats = Memo[Mapping[str, str]](size=256)  # A model's sheet stays the same for a whole game of attacks.


@cache
def index_profiles() -> Mapping[str, Profile]:
    """Every built-in profile, by the key that a model stores. A Wild Warg is a Warrior or a Creature."""
    armoury = load_armoury()
    return {
        **load_profiles(),
        **{f"{key}:wanderer": wanderer for key, wanderer in armoury.wanderers.items()},
        **{f"{key}:creature": creature for key, creature in armoury.creatures.items()},
    }


class Owed(Frozen):
    """A progression roll that is yet to be made, or its result, which the player is yet to record."""

    kind: Literal["roll", "promotion", "advance"]
    result: str = ""  # of an advance: the total, or the row of the Hero's path
    key: str = ""  # of a result: the purpose under which the fold keeps its dice and choices

    @property
    def label(self) -> str:
        name = "Progression roll" if self.kind == "roll" else self.kind.title()
        return f"{name}: {self.result}" if self.result else name


ROLL = Owed(kind="roll")


class Captivity(Frozen):
    """How a Hero came to be lost."""

    entry: int  # in the log, by which a ransom's button knows this captivity from another
    since: int  # a moment. It is that of the scenario, so that Heroes who are lost together have the same
    scenario: int | None = None


class Noted(Frozen):
    """Where to find the latest event of a kind for a game that nobody planned."""

    moment: int
    at: AwareDatetime


class Fighter(Model):
    """A model takes its figures from its `book_profile`, except for those that a player has typed.

    A typed stat has the model's increases in it, and a model with no `book_profile` was entered by hand.
    The typed points and stats of such a model also hold its items, except for its `purchases`.
    """

    tag = "battle-companies.fighter"
    references = Model.references | {"company", "master", "joined_during"}
    labels = Model.labels | {"company"}
    # Its questions stay open, since an answer bears on the games before its death, and may even avert it.
    hidden_by_death = frozenset({"items", "rank", "owed"})

    kind: Literal["hero", "warrior"]
    company: int = 0
    rank: Literal["", "leader", "sergeant"] = ""
    profile: str = ""  # its entry in the army list, such as Ranger of Gondor
    points: int | None = None  # as a Warrior, wargear included
    move: int | None = None
    fight: int | None = None
    shoot: int | None = None
    strength: int | None = None
    defence: int | None = None
    attacks: int | None = None
    wounds: int | None = None
    courage: int | None = None
    might: int = 0
    will: int = 0
    fate: int = 0
    increases: tuple[str, ...] = ()  # the stats above have these in them; the rating needs them listed
    special_rules: tuple[str, ...] = ()
    innate_rules: tuple[str, ...] = ()  # those that its points already pay for
    path: str = ""
    owed: tuple[Owed, ...] = ()
    book_profile: str = ""  # a key of `index_profiles`, or of one of its army's own profiles
    purchases: tuple[Purchase, ...] = ()
    # Copies of what only its army defines, so that a sheet can be read without the campaign.
    own_profile: Profile | None = None
    own_gear: tuple[Piece, ...] = ()
    paths: tuple[str, ...] = ()  # the keys of the paths that it has joined, with the present one last
    master: int | None = None  # of a Creature
    bounty: int = 0  # the Influence that is staked on its death
    joined_during: int | None = None  # the scenario that was being played when it was recruited
    joined_at: int = UNUSED  # and the moment, since that scenario's start may be taken back and made later

    # Only the fold writes the rest.
    captivity: Captivity | None = None
    last_game: int | None = None  # the latest scenario played while it was in the company
    kept_out: tuple[int, bool] | None = None  # a scenario, and whether a late Old Battle Wound barred it
    unplanned_tally: Noted | None = None
    unplanned_injury: Noted | None = None
    warrior_rolls: int = 0  # how many progression rolls it has made as a Warrior, and as a Hero
    hero_rolls: int = 0
    corrected_at: int = 0  # the moment of the latest edit that no choice of an advance is read before
    bounty_paid_to: int | None = None  # a company
    lost_with_master: bool = False

    def following(self, before: Model | None) -> Self:
        """An edit's difference may land on a sheet that a late report has changed, so limits are kept."""
        sheet = super().following(before)
        wounds = sheet.conditions
        limits: dict[str, Any] = {
            "xp": min(max(sheet.xp, 0), MAX_XP),
            "rank": sheet.rank if sheet.is_hero and sheet.status != "dead" else "",
            "captivity": sheet.captivity if sheet.status == "lost" else None,
            "conditions": tuple(
                wound for n, wound in enumerate(wounds) if not (wound in LIMB_WOUNDS and wound in wounds[:n])
            ),
            **{stat: max(getattr(sheet, stat), 0) for stat in ("might", "will", "fate")},
        }
        broken = {key: value for key, value in limits.items() if getattr(sheet, key) != value}
        return sheet.but(**broken) if broken else sheet

    def as_edited_from(self, after: Self) -> Self:
        """A figure that is typed over the book's is recorded as a difference from the book's."""
        if after.printed != self.printed:  # Its figures are then no corrections of this profile's.
            return self
        return self.with_figures_typed(stat for stat in FIGURES if getattr(after, stat.lower()) is not None)

    def with_figures_typed(self, stats: Iterable[str]) -> Self:
        """The model with these of its profile's stats written out, as if its player had typed them."""
        untyped = [stat for stat in stats if getattr(self, stat.lower()) is None and self.printed]
        return self.but(**{stat.lower(): self.find_base_stat(stat) for stat in untyped}) if untyped else self

    def ready_for(self, change: Change) -> Self:
        """The model with a figure wherever a change has a difference to add to one."""
        before = change.before or {}
        return self.with_figures_typed(stat for stat in FIGURES if before.get(stat.lower()) is not None)

    def as_if_alive(self) -> "Fighter":
        """The model with whatever its death hides."""
        return self.but(status="ready").following(self.but(status="dead")) if self.hidden else self

    @property
    def printed(self) -> Profile | None:
        """Its profile as the book or its army prints it."""
        return self.own_profile or (index_profiles().get(self.book_profile) if self.book_profile else None)

    @property
    def is_creature(self) -> bool:
        return isinstance(self.printed, Creature)

    @property
    def is_wanderer(self) -> bool:
        return isinstance(self.printed, Wanderer)

    @property
    def keywords(self) -> tuple[str, ...]:
        return self.printed.keywords if self.printed else ()

    @property
    def base_points(self) -> int | None:
        """Its points before its options, purchases and advances, if anyone has given them."""
        return self.printed.points if self.printed and self.points is None else self.points

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of its special rules: its profile's, and then those that it has gained."""
        return (
            *(self.printed.special_rules if self.printed else ()),
            *self.innate_rules,
            *self.special_rules,
        )

    @property
    def has_rated_gear(self) -> bool:
        """Whether any item can change its figures. Asking first spares loading the armoury."""
        return bool(self.book_profile or self.purchases)

    @property
    def has_bow(self) -> bool:
        return any(piece.kind == "bow" for piece in self.list_wargear())

    @property
    def is_hero(self) -> bool:
        return self.kind == "hero"

    @property
    def unsettled(self) -> Question | None:
        """The oldest injury that is still to be answered, or to be rolled for a scenario that is over."""
        return next(
            (asked for asked in self.questions if asked.purpose.startswith((TO_ROLL, TO_ANSWER))), None
        )

    def find_question(self, purpose: str) -> Question | None:
        return next((asked for asked in self.questions if asked.purpose == purpose), None)

    def without_questions(self, *beginnings: str) -> "Fighter":
        """The model without the questions whose purposes start in one of these ways."""
        kept = tuple(asked for asked in self.questions if not asked.purpose.startswith(beginnings))
        return self if kept == self.questions else self.but(questions=kept)

    @property
    def title(self) -> str:
        if self.is_creature:
            return "Creature"
        return "Wanderer" if self.is_wanderer and not self.rank else (self.rank or self.kind).title()

    def list_gear(self) -> list[Gear]:
        sources = self.items, self.printed, self.purchases, self.own_gear
        return list(_gear.recall(lambda: tuple(identify_gear(*sources)), *sources))

    def list_wargear(self) -> list[Wargear]:
        return [gear.piece for gear in self.list_gear() if isinstance(gear.piece, Wargear)]

    def carries(self, piece: Piece) -> bool:
        """Whether it has wargear of that sort already, so that more would be of no use to it."""
        if not isinstance(piece, Wargear) or piece.choices:
            return False
        return any((one.sold_as or one.key) == (piece.sold_as or piece.key) for one in self.list_wargear())

    def list_equipment(self) -> list[Equipment]:
        return [gear.piece for gear in self.list_gear() if isinstance(gear.piece, Equipment)]

    def list_options(self) -> list[str]:
        """The keys of those options of its profile that it carries, however it came by them."""
        held = {piece.key for piece in self.list_wargear()}
        return [one.wargear for one in self.printed.options if one.wargear in held] if self.printed else []

    def list_purchases(self) -> list[Purchase]:
        """Those of its purchases that it still carries."""
        held = [gear.piece.key for gear in self.list_gear()] if self.purchases else []
        carried = []
        for purchase in self.purchases:
            if purchase.key in held:
                held.remove(purchase.key)
                carried.append(purchase)
        return carried

    def find_base_stat(self, stat: str) -> int | None:
        """A stat with its increases, but without wounds or wargear that was added to the profile."""
        typed: int | None = getattr(self, stat.lower())
        if typed is not None or self.printed is None:
            return typed
        value: int | None = getattr(self.printed.stats, stat.lower())
        if value is None:
            return None
        increases = self.increases.count(stat)
        return value - increases if stat == "Shoot" else value + increases

    def find_stat(self, stat: str) -> int | None:
        """A stat as the model has it on foot and uninjured."""
        value = self.find_base_stat(stat)
        return None if value is None else value + self.count_gear_bonus(stat)

    def count_gear_bonus(self, stat: str, *, one_armed: bool = False) -> int:
        """How much its wargear adds to a stat, beyond what its profile or its typed figure holds."""
        if stat not in ("Defence", "Attacks") or not self.has_rated_gear:
            return 0
        gear = [(one.piece, one.counts) for one in self.list_gear() if isinstance(one.piece, Wargear)]
        carried = [piece for piece, _ in gear]
        held_already = [piece for piece, counts in gear if not counts]
        if self.printed:
            issued = (find_piece(key, self.own_gear) for key in self.printed.wargear)
            held_already = [piece for piece in issued if isinstance(piece, Wargear)]
        if stat == "Attacks":
            return sum(piece.attacks for piece in carried) - sum(piece.attacks for piece in held_already)
        if one_armed:
            carried = [piece for piece, counts in gear if not (counts and piece.kind == "shield")]
        if not self.printed:  # Its typed Defence holds the armour that it gave up for a better one.
            given_up = (find_piece(piece.upgrades) for piece, counts in gear if counts and piece.upgrades)
            held_already += [piece for piece in given_up if isinstance(piece, Wargear)]
        rules = [slug(name) for name in self.rules]
        return count_defence(carried, rules) - count_defence(held_already, rules)

    def stats(self) -> dict[str, str]:
        """What it plays with. Where a stat wasn't entered, only the modifier is known."""
        return dict(_stats.recall(lambda: {stat: self._stat(stat) for stat in STATS}, self))

    def _stat(self, stat: str) -> str:
        value = self.find_base_stat(stat)
        if stat in HEROIC:
            return str(value) if value or self.is_hero else ""
        if stat == "Move":
            return self._move(value)
        bonus = self.count_gear_bonus(stat, one_armed="Arm Wound" in self.conditions)
        if value is None:
            shift = self.increases.count(stat) + bonus
            return f"{shift:+}" if shift else ""
        return f"{value}+" if stat == "Shoot" else str(value + bonus)

    def _move(self, value: int | None) -> str:
        limp = self.conditions.count("Leg Wound")
        if value is None:
            shift = self.increases.count("Move") - limp
            on_foot = f'{shift:+}"' if shift else ""
        else:
            on_foot = f'{value - limp}"'
        gear = self.list_gear() if self.has_rated_gear else []
        mounts = [one.piece.move for one in gear if one.counts and isinstance(one.piece, Wargear)]
        if mounted := max(filter(None, mounts), default=None):
            return f'{mounted}" ({on_foot} on foot)' if on_foot else f'{mounted}"'
        return on_foot

    def sheet(self) -> Sheet:
        return {
            "Kind": self.kind,
            "Rank": self.rank,
            "Profile": self.profile,
            "Points": "" if self.base_points is None else str(self.base_points),
            **super().sheet(),
            **self.as_if_alive().stats(),  # A death changes no stat, although it takes the wargear.
            **{stat: str(getattr(self, stat.lower())) for stat in HEROIC},
            "Special rules": self.rules,
        }


def require_alive(fighter: Fighter) -> None:
    if fighter.status == "dead":
        raise Refusal(f"{fighter.name} is dead. If that is a mistake, use /undo or /roster edit.")
