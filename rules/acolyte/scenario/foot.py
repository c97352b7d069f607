"""The status line and the controls that every card of a running scenario ends with."""

from collections.abc import Iterator

from rules.acolyte.scenario.briefing import list_loose_ends
from rules.acolyte.scenario.check import special_roll_buttons
from rules.acolyte.scenario.counts import Battle, Combatant
from rules.acolyte.scenario.current import button, end_turn_button, list_unfinished
from rules.acolyte.scenario.damage import describe_wounds, pick_value
from rules.acolyte.scenario.state import Scenario
from rules.acolyte.scenario.take_back import take_back_menu
from rules.acolyte.scenario.tracker_lines import write_in_full
from rules.controls import MAX_PICKS, Control, Menu, Offer, Pick, call
from rules.play import Play
from rules.report import Foot, Step, fact

USUAL_TURNING_POINTS = 4
_LONGEST_ROW = 5  # buttons. A busy card has only the first three in view
NAME_IN_MENU = 45  # characters, so that any effect's name fits a menu's value


def foot(play: Play, scenario: Scenario) -> Foot:
    battle = Battle.of(play, scenario)
    menus = [menu.but(picks=menu.picks[:MAX_PICKS]) for menu in _list_menus(battle) if menu.picks]
    row = _list_buttons(battle)[:_LONGEST_ROW]
    return Foot(scenario=scenario.id, lines=tuple(_write_status(battle)), controls=(*menus, *row))


def behind_foot(play: Play, scenario: Scenario) -> Iterator[Step | Control]:
    """The controls that the foot has no room for and, on the tracker itself, its text in full."""
    battle = Battle.of(play, scenario)
    if play.report.live == scenario.id:
        yield from write_in_full(play.campaign, battle)
    rarer: list[Control] = [
        *(menu.but(picks=menu.picks[MAX_PICKS:]) for menu in _list_menus(battle)),
        *_list_rarer_menus(battle),
        *_list_buttons(battle)[_LONGEST_ROW:],
        *list_occasional_buttons(play, battle),
        button("+1 CP", "scenario cp", scenario, by=1),
        button("−1 CP", "scenario cp", scenario, by=-1),
        _list_steps(scenario)[1],
        button("Tracker", "scenario show", scenario),
        button("Stats and rules", "tracker more", scenario),
    ]
    yield from (each.but(repeatable=True) for each in rarer if isinstance(each, Offer) or each.picks)


def _list_steps(scenario: Scenario) -> list[Offer]:
    """End turn and Finish, with the likelier next step first."""
    steps = [end_turn_button(scenario), button("Finish", "scenario finish", scenario)]
    return steps[::-1] if scenario.turning_point > USUAL_TURNING_POINTS else steps


def _list_buttons(battle: Battle) -> list[Offer]:
    scenario = battle.scenario
    counts = [button("+1 VP", "scenario score", scenario, vp=1), button("Wounds", "tracker wounds", scenario)]
    attacks = [button("Shoot", "shoot", scenario), button("Fight", "fight", scenario)]
    attacks = attacks if battle.standing("enemy") else []
    attacks += [button("Next enemy", "enemy next", scenario)] if battle.ready else []
    # A group that has given the bot no weapons' figures rolls at the table, and counts by hand.
    rolls_here = battle.figures.accepted or battle.figures.own_weapons
    return [
        _list_steps(scenario)[0].but(primary=True),
        *(attacks + counts if rolls_here else counts + attacks),
    ]


def _write_status(battle: Battle) -> Iterator[Step]:
    score = f"{battle.vp} VP · {battle.slain_dv} DV slain{_describe_cp(battle)}"
    yield fact(f"Turning Point {battle.scenario.turning_point}", score)
    sides = {"retinue": battle.on_side("operative", "militia"), "enemy": battle.on_side("enemy")}
    left = [f"{name} {sum(not f.down for f in side)} of {len(side)}" for name, side in sides.items() if side]
    if left:
        yield fact("Standing", " · ".join(left))


def _describe_cp(battle: Battle) -> str:
    if battle.counts_cp:
        return f" · {max(battle.cp, 0)} CP"
    return f" · {abs(battle.cp)} CP {'more' if battle.cp > 0 else 'fewer'} than usual" if battle.cp else ""


def _list_menus(battle: Battle) -> list[Menu]:
    """A search and a casualty each roll at once, so they have a menu each and a slip can't confuse them."""
    scenario = battle.scenario
    enemies = [Pick(label=_label_enemy(f), value=str(f.key)) for f in battle.standing("enemy")]
    searches = [Pick(label=f"{f.name} searches", value=f"loot {f.key}") for f in battle.standing("operative")]
    searches.append(Pick(label="Someone else searches", value="loot"))
    untested = [battle.fighters["operative", operative.id] for operative in battle.untested]
    casualties = [
        Pick(label=f"{f.name}: Casualty Test" if f.down else f"{f.name} goes down", value=pick_value(f))
        for f in [*untested, *battle.standing("operative", "militia")]
    ]
    slaying, picking = call("enemy slain", scenario=scenario.id), call("tracker pick", scenario=scenario.id)
    return [
        Menu(label="A search…", call=picking, option="pick", picks=searches, repeatable=True),
        Menu(label="An enemy is slain…", call=slaying, option="enemy", picks=enemies, repeatable=True),
        Menu(label="A casualty…", call=picking, option="pick", picks=casualties, repeatable=True),
    ]


def _label_enemy(fighter: Combatant) -> str:
    return f"{fighter.name}: {describe_wounds(fighter)}" if fighter.lost else fighter.name


def _list_rarer_menus(battle: Battle) -> Iterator[Menu]:
    scenario = battle.scenario
    yield take_back_menu(battle)
    # The latest kill that nobody is credited with. Once it is, the menu moves on to the one before.
    for fighter in [slain for slain in battle.slain if slain.key not in battle.slayers][-1:]:
        yield Menu(
            label=f"Who slew {fighter.name}? (optional)",
            call=call("credit", scenario=scenario.id, enemy=fighter.key),
            option="by",
            picks=[Pick(label=o.name, value=o.id) for o in battle.operatives.values()],
        )
    names = {effect.name[:NAME_IN_MENU]: effect.name for effect in scenario.effects if effect.until is None}
    yield Menu(
        label="An effect has ended…",
        call=call("scenario end effect", scenario=scenario.id),
        option="effect",
        picks=[Pick(label=name, value=short) for short, name in names.items()],
    )


def list_occasional_buttons(play: Play, battle: Battle) -> list[Offer]:
    """List what the tracker shows as far as it has room, and any other card has behind More."""
    scenario = battle.scenario
    buttons = special_roll_buttons(scenario)
    if scenario.leads.forewarned_dv and not battle.combat_began:
        buttons.append(button("Combat begins", "scenario combat", scenario))
    return [
        *buttons,
        *list_loose_ends(scenario),
        *(list_unfinished(play, scenario) if scenario.turning_point == 1 else ()),
    ]
