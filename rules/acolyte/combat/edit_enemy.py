"""/enemy edit: a group's own profile for a kind of enemy, or for the militia."""

from rules import library
from rules.acolyte.combat.datasheets import of_enemy
from rules.acolyte.combat.edit_weapons import CORRECT_A_WEAPON, offer_unprofiled
from rules.acolyte.combat.figures import Figures, OwnProfile, read_loadouts, read_row, save_own, stand_in_for
from rules.acolyte.combat.lines import mark, weapon_lines
from rules.acolyte.combat.profiles import STATS, Profile
from rules.acolyte.combat.stand_ins import MILITIA
from rules.acolyte.combat.stat_line import read_stat, read_stats, write_stats
from rules.acolyte.combat.weapons import key_of
from rules.acolyte.scenario.counts import faction_of, open_battle
from rules.acolyte.scenario.current import current, require_retinue
from rules.acolyte.scenario.damage import match_enemies
from rules.actions import action, suggests
from rules.controls import Blank, Form, Offer
from rules.names import likely_names, quoted
from rules.parsing import MAX_TEXT
from rules.play import Options, Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact
from rules.tables import Table


@action("enemy edit")
def edit_enemy(
    play: Play,
    *,
    operative: str,
    hit: str = "",
    save: str = "",
    wounds: str = "",
    others: str = "",
    weapons: str = "",
    sent: bool = False,
) -> None:
    """Only what differs from its faction's row or its stand-in is kept. An empty box goes back to those."""
    require_retinue(play, "correct an enemy's profile")
    kind, faction = _find_kind(play, operative)
    figures, row = Figures(play.campaign), faction.named(kind) if faction else None
    if not sent:
        raise FormNeeded(_profile_form(play, kind, figures.profile(kind, row)))
    if len(weapons) > MAX_TEXT:
        raise Refusal(f"The weapons can have at most {MAX_TEXT} characters.")
    typed = read_stats(others, ("apl", "move")) | {
        key: read_stat(key, text) for key, text in {"hit": hit, "save": save, "wounds": wounds}.items()
    }
    entered = Profile.model_validate({**typed, "loadouts": read_loadouts(weapons)})
    given = (read_row(row) if row else Profile()).completed_by(
        stand_in_for(kind) if figures.accepted else Profile()
    )
    own = {key: value for key, value in entered if value != getattr(given, key)}
    save_own(play, OwnProfile, kind, profile=Profile.model_validate(own))
    _say_profile(play, faction, kind)
    play.result(f"{kind}: its profile is saved for the campaign")


def _say_profile(play: Play, faction: Table | None, kind: str) -> None:
    figures = Figures(play.campaign)
    enemy = of_enemy(figures, faction, kind)
    play.say(fact(kind, (enemy.profile.describe_stats() or "no stats") + mark(enemy.stand_in)))
    if not play.call.then:
        names = list(dict.fromkeys(name for loadout in enemy.profile.loadouts for name in loadout))
        play.say(*weapon_lines([weapon for name in names for weapon in figures.named(name)]))
        offer_unprofiled(play, [name for name in names if not figures.named(name)])
        play.offer(CORRECT_A_WEAPON)


def _profile_form(play: Play, kind: str, profile: Profile) -> Form:
    blanks = [
        Blank(option=stat, label=STATS[stat][0], default=profile.write(stat))
        for stat in ("hit", "save", "wounds")
    ]
    others = write_stats({"apl": profile.apl, "move": profile.move})
    blanks.append(Blank(option="others", label="APL and Move", default=others))
    if kind != MILITIA:  # Theirs are chosen as they are hired.
        blanks.append(
            Blank(
                option="weapons",
                label="Weapons",
                hint="Their names, like Autopistol, Chainsword. Each line is another loadout",
                default="\n".join(", ".join(loadout) for loadout in profile.loadouts),
                long=True,
            )
        )
    return Form(title=kind, call=play.call.given(operative=kind, sent=True), blanks=blanks)


def _list_kinds(play: Play) -> dict[str, Table | None]:
    """Every kind that has a profile or could have one, with its faction. The scenario's own come first."""
    scenario = current(play.campaign)
    faction = faction_of(play, scenario) if scenario else None
    kinds = dict.fromkeys((enemy.name for enemy in scenario.opposition) if scenario else (), faction)
    for table in filter(None, [faction, *library.of_kind(play, "faction")]):
        kinds |= {row.name: table for row in table.rows if row.name not in kinds}
    own = [held.name for held in play.campaign.all(OwnProfile)]
    return kinds | {name: None for name in (MILITIA, *own) if name not in kinds}


def _find_kind(play: Play, typed: str) -> tuple[str, Table | None]:
    kinds = _list_kinds(play)
    if kind := next((kind for kind in kinds if key_of(kind) == key_of(typed)), None):
        return kind, kinds[kind]
    if (battle := open_battle(play)) and (found := match_enemies(battle, typed)):
        return found[0].datasheet.kind, kinds[found[0].datasheet.kind]
    raise Refusal(
        f"No enemy is called {quoted(typed)}. Pick one from the list that appears as you type.",
        *(Offer(label=name, call=play.call.given(operative=name)) for name in likely_names(typed, kinds)[:3]),
    )


@suggests("profile kind")
def profile_kinds(play: Play, options: Options) -> list[str]:
    return list(_list_kinds(play))
