"""A company's record, and how a command finds one. Each /company command has its file in this folder."""

from collections.abc import Iterable
from typing import Any, Self

from rules.actions import suggests
from rules.battle_companies.roster.model import Fighter
from rules.campaign import Campaign
from rules.controls import Menu, Offer, Pick, call
from rules.frozen import Frozen
from rules.names import clean_name, fold, likely_names, near, quoted
from rules.play import Options, Play
from rules.records import Named, Ref, Scenario, Sheet
from rules.refusal import Refusal
from rules.rights import is_among

MAX_COMPANIES = 200


class Reinforcement(Frozen):
    """A reinforcement roll that is paid for, and whose recruit is yet to be added."""

    entry: int  # its number in the log, by which its buttons know it
    total: int
    boost: int  # how much of the total was bought
    result: str = ""
    moment: int = 0  # when it was made. Once a game has ended after that, it can't be raised


class Recruitment(Frozen):
    """A reinforcement roll on an army's own chart. It is kept while it awaits a choice or can be raised."""

    entry: int  # its number in the log, by which its buttons know it
    total: int
    is_special: bool = False  # the total is that of the Special chart
    boost: int = 0  # the Influence spent on raising it, on both charts
    horn: int = 0  # how much of the total a Rallying Horn added
    moment: int = 0  # when it was made
    is_settled: bool = False
    joined: tuple[int, ...] = ()  # the ids of the models that it brought
    issued: tuple[str, ...] = ()  # and the names of the items that they came with


class Company(Named):
    tag = "battle-companies.company"
    on_ledger = True
    references = frozenset({"player"})

    player: int | None = None
    influence: int = 0  # Below zero it is a debt, which a late report can bring about.
    won: int = 0
    drawn: int = 0
    lost: int = 0
    chart: str = ""  # the name of its reinforcement chart
    notes: str = ""
    open_rolls: tuple[Reinforcement, ...] = ()  # those whose recruits are yet to be added, the oldest first
    army: str = ""  # the key of its army, if it has one
    recruitments: tuple[Recruitment, ...] = ()

    # Only the fold writes these two.
    last_game: int | None = None  # the latest scenario that it played
    last_leader: int = 0  # the model that last left its command vacant

    def following(self, before: Any) -> Self:
        """A count that was lowered by hand stays at 0 if the game that it corrected is then corrected too."""
        below = [key for key in ("won", "drawn", "lost") if getattr(self, key) < 0]
        return self.but(**dict.fromkeys(below, 0)) if below else self

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def describe_influence(self) -> str:
        return f"{self.influence} (a debt)" if self.influence < 0 else str(self.influence)

    def without_roll(self, settled: Reinforcement) -> "Company":
        return self.but(open_rolls=[roll for roll in self.open_rolls if roll.entry != settled.entry])

    def sheet(self) -> Sheet:
        return {
            "Name": self.name,
            "Influence": self.describe_influence(),
            "Won": str(self.won),
            "Drawn": str(self.drawn),
            "Lost": str(self.lost),
            "Reinforcement chart": self.chart,
            "Notes": self.notes,
        }


def company_of(campaign: Campaign, fighter: Fighter) -> Company:
    company = campaign.get(Company, fighter.company)
    assert company, "every model is in a company"
    return company


def has_played_since(campaign: Campaign, company: Company, moment: int) -> bool:
    """A game counts from when it ended, although its result may be reported later."""
    last = campaign.get(Scenario, company.last_game)
    return last is not None and (last.ended or 0) >= moment


def reload(play: Play, fighter: Fighter) -> Fighter:
    """The model as it stands after whatever has just been done to it."""
    return play.campaign.get(Fighter, fighter.id) or fighter


def members(campaign: Campaign, *companies: Company) -> list[Fighter]:
    """The companies' models in roster order, the fallen included."""
    ids = {company.id for company in companies}
    return [fighter for fighter in campaign.all(Fighter) if fighter.company in ids]


def living(campaign: Campaign, *companies: Company) -> list[Fighter]:
    return [fighter for fighter in members(campaign, *companies) if fighter.status != "dead"]


def require_owner(play: Play, company: Company) -> None:
    if not is_among(play, [company.player]):
        raise Refusal(f"{company.name} is another player's company. Ask them or a Campaign Master.")


def company_named(play: Play, ref: Ref | None, *, offer_to_found: bool = False) -> Company:
    """The company that was named. With no name, it is the caller's only company, or the campaign's."""
    companies = play.campaign.all(Company)
    if ref is None:
        companies = [company for company in companies if company.player == play.actor.id] or companies
        if not companies:
            raise Refusal("There is no company here yet. /company add founds one.")
        if len(companies) > 1:
            raise ask_which_company(play, "Which company is that for?", companies)
        ref = companies[0].id
    if named := play.campaign.find(Company, ref):
        play.about(named)
        return named
    if isinstance(ref, int):
        raise Refusal("That company is no longer in the campaign.")
    names = [company.name for company in companies]
    likely = likely_names(ref, names)
    hint = "Did you mean one of these?" if likely else "/company add founds one."
    asked = ask_which_company(
        play, f"No company is called {quoted(ref)}. {hint}", [c for c in companies if c.name in likely]
    )
    founding = Offer(label="Found it and carry on", call=call("company add", name=ref).before(play.call))
    if offer_to_found:
        raise Refusal(asked.message, *asked.controls, founding)
    raise asked


def ask_which_company(play: Play, question: str, among: list[Company], option: str = "company") -> Refusal:
    if len(among) > 5:
        picks = tuple(Pick(label=company.name, value=company.id) for company in among)
        return Refusal(question, Menu(label="Pick a company", call=play.call, option=option, picks=picks))
    return Refusal(question, *(Offer(label=c.name, call=play.call.given(**{option: c.id})) for c in among))


def similar_companies(typed: str, companies: Iterable[Company]) -> list[Company]:
    """The companies whose names a new one probably misspells. "Orcs 2" doesn't misspell "Orcs 1"."""
    wanted = fold(typed)
    stem, _, last = wanted.rpartition(" ")
    in_a_series = bool(stem) and (last.isdigit() or len(last) < 3)
    known = {
        name: company
        for company in companies
        if not ((name := fold(company.name)).rpartition(" ")[0] == stem and in_a_series)
    }
    shortened = [name for name in known if f" {wanted} " in f" {name} "]
    return [known[name] for name in dict.fromkeys([*near(wanted, known, spelling=82), *shortened])][:3]


@suggests("company")
def company_names(play: Play, options: Options) -> list[str]:
    return [c.name for c in sorted(play.campaign.all(Company), key=lambda c: c.player != play.actor.id)]


def require_own_company(play: Play, company: Ref | None) -> Company:
    own = company_named(play, company)
    require_owner(play, own)
    return own


def create_company(play: Play, name: str, player: int | None) -> Company:
    if len(play.campaign.all(Company)) >= MAX_COMPANIES:
        raise Refusal(f"A campaign holds at most {MAX_COMPANIES} companies. /company remove makes room.")
    play.fix_game()
    return play.put(Company(id=play.new_id(), name=name, player=player))


def require_free_name(play: Play, typed: str, own: Company | None = None) -> str:
    name = clean_name(typed, "A company's name")
    if (other := play.campaign.find(Company, name)) and other != own:
        raise Refusal(f"There is already a company called {other.name}. Pick another name.")
    return name
