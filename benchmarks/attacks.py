"""A shot and a fight beside the floor's answer, and what the odds of each shipped pairing cost."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from benchmarks import load
from benchmarks.target import Target
from rules.acolyte.book import TABLES
from rules.acolyte.combat.stand_ins import WEAPONS
from rules.battle_companies.data.armies import Army, load_armies
from tests.support.stand_in import Reply
from tests.support.wire import Wire, serve

ATTACKS = 60
LEAGUE, BYSTANDER = 1, 2  # servers
_TOWER = ("Beren", "Mablung", "Damrod", "Hal", "Tom", "Will")
_WARGS = ("Fang", "Snarl", "Gorbag", "Lug", "Snaga")
_TOUGHEST = "Heretic Astartes"


async def start_acolyte(wire: Wire) -> None:
    for by, name in (("gm", "Vex"), ("ann", "Ishka"), ("bob", "Rook")):
        await wire.slash("roster muster", by=by, name=name)
    await wire.slash("scenario generate", mission="Bridge Assault", environment="None")
    await wire.slash("enemy add", operative="Abomination")
    await wire.slash("scenario start")


async def attack_in_acolyte(wire: Wire, verb: str) -> Reply:
    """Make one attack, and then take it back, so that nobody is ever slain for the next."""
    reply = await wire.slash(verb, name="Vex", target="Abomination")
    await wire.click(reply, "Undo")
    return reply


async def start_battle_companies(wire: Wire) -> None:
    for by, army, names in (("ann", "Minas Tirith", _TOWER), ("bob", "Warg Riders", _WARGS)):
        card = await wire.slash("company add", guild=LEAGUE, by=by, name=army, army=army)
        await wire.submit(await wire.click(card, "Rename", by=by), {"name": "\n".join(names)}, by=by)
    await wire.slash("scenario generate", guild=LEAGUE, by="ann", mission="Chance Encounter")
    await wire.slash("scenario start", guild=LEAGUE, by="ann")


async def attack_in_a_league(wire: Wire, verb: str, **models: str) -> Reply:
    reply = await wire.slash(verb, guild=LEAGUE, by="ann", **models)
    await wire.click(reply, "Undo", by="ann")
    return reply


async def ask_for_three_against_three(wire: Wire, armies: Iterable[Army]) -> list[Reply]:
    """The odds of three Heroes of Minas Tirith against the first three models of each army, which charge."""
    foes = (
        [f"{army.describe(each)} charging" for each in army.list_starting_models()[:3]] for army in armies
    )
    name = ", ".join(_TOWER[:3])
    return [await wire.slash("odds", guild=LEAGUE, name=name, target=", ".join(three)) for three in foes]


async def ask_for_veterans(wire: Wire) -> Reply:
    """Three Heroes a side, whose rules re-roll Duel dice. Those make the odds costliest to work out."""
    for by, (bearer, master, fencer) in (("ann", _TOWER[:3]), ("bob", _WARGS[:3])):
        await wire.slash("item add", guild=LEAGUE, by=by, name=bearer, item="Banner")
        for name, field, value in (
            (bearer, "attacks", 2),
            (master, "attacks", 2),
            (master, "special_rules", "Blade Master"),
            (fencer, "special_rules", "Parry"),
        ):
            edit = await wire.slash("roster edit", guild=LEAGUE, by=by, name=name, field=field, value=value)
            assert not edit.private, edit.text
    return await wire.slash("odds", guild=LEAGUE, name=", ".join(_TOWER[:3]), target=", ".join(_WARGS[:3]))


async def ask_for_every_pairing(wire: Wire) -> list[Reply]:
    kinds = [row.name for row in TABLES["chaos-cult"].rows]
    return [
        await wire.slash("odds", name="Vex", target=kind, weapon=weapon.name)
        for profiles in WEAPONS.values()
        for weapon in profiles
        for kind in (kinds if weapon.melee else [_TOUGHEST])
    ]


async def measure() -> list[Target]:
    async with serve(str(Path(__file__).with_name("floor.py"))) as floor, serve() as ours:
        ours.env["LOG_LEVEL"] = "INFO"
        await asyncio.gather(floor.start_bot(), ours.start_bot())
        await start_acolyte(ours)
        await start_battle_companies(ours)
        await ask_for_three_against_three(ours, [load_armies()["mordor"]])  # A league's odds need the worker.
        attacks = {
            "an ACOLYTE shot": lambda: attack_in_acolyte(ours, "shoot"),
            "an ACOLYTE fight": lambda: attack_in_acolyte(ours, "fight"),
            "a league's shot": lambda: attack_in_a_league(ours, "shoot", name="Tom, Will", target="Lug"),
            "a league's Fight": lambda: attack_in_a_league(
                ours, "fight", name="Beren", target="Lug", support="Hal"
            ),
        }
        await asyncio.sleep(3)  # for the pictures of the cards so far
        floor.delay = ours.delay = load.ROUND_TRIP
        replies: dict[str, list[Reply]] = {name: [] for name in attacks}
        floors = []
        for _ in range(ATTACKS):
            for name, attack in attacks.items():
                floors.append(await load.roll(floor, 0, 0))
                replies[name].append(await attack())

        ours.delay = 0
        asking = asyncio.ensure_future(ask_for_every_pairing(ours))
        waits = await load.rolling_until_done(ours, asking, BYSTANDER)
        odds = asking.result()
        asking = asyncio.ensure_future(ask_for_three_against_three(ours, load_armies().values()))
        waits += await load.rolling_until_done(ours, asking, BYSTANDER)
        odds += asking.result()
        veterans = asyncio.ensure_future(ask_for_veterans(ours))
        waits += await load.rolling_until_done(ours, veterans, BYSTANDER)
        odds.append(veterans.result())

    answers = [*odds, *(reply for its in replies.values() for reply in its)]
    assert not any(reply.private for reply in answers), "a refusal is no measure of an attack"
    times = {name: 1000 * median(reply.shown for reply in its) for name, its in replies.items()}
    least = 1000 * median(floors)
    print(", ".join(f"{name} {time:.1f} ms" for name, time in times.items()), f"and the floor {least:.1f} ms")
    print(f"The odds of {len(odds)} pairings: a median of {1000 * median(r.shown for r in odds):.0f} ms")
    return [
        *(Target(f"{name}, over the floor's", time / least, most=1.12) for name, time in times.items()),
        Target("the slowest odds of an attack, ms", 1000 * max(reply.shown for reply in odds), most=250),
        Target("another server's slowest /roll meanwhile, ms", 1000 * max(waits), most=250),
    ]
