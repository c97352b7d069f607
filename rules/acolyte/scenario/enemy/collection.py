"""/enemy collection: the models that the group owns, to which every draw keeps."""

import re
from collections import Counter

from rules import library
from rules.acolyte.roster.retinue import retinue, save_retinue
from rules.acolyte.scenario.counts import faction_of
from rules.acolyte.scenario.current import button, current, require_retinue
from rules.acolyte.scenario.enemy.force import (
    refill_force,
    spare_models,
)
from rules.acolyte.scenario.state import Scenario
from rules.actions import action
from rules.controls import Blank, Form, call
from rules.names import choose, listed, slug, tidy
from rules.parsing import split_list
from rules.play import Play
from rules.refusal import FormNeeded, Refusal
from rules.report import fact, note, warning


@action("enemy collection")
def record_collection(play: Play, *, models: str | None = None) -> None:
    require_retinue(play, "record the group's models")
    held = retinue(play.campaign)
    if models is None:
        blank = Blank(
            option="models",
            label="The enemy models that you own",
            hint="Like: 8 Cultist Fighter, 1 Cult Leader. Or none, to draw freely",
            default=_write_collection(held.collection),
            required=True,
            long=True,
        )
        raise FormNeeded(Form(title="Models we own", call=call("enemy collection"), blanks=(blank,)))
    collection = _read_collection(play, models)
    if collection == held.collection:
        raise Refusal("That is the collection already, so nothing changed.")
    save_retinue(play, held.but(collection=collection))
    if collection:
        play.say(fact("Draws keep to", _write_collection(collection)))
    else:
        play.say(note("Enemies are drawn from the whole of their faction."))
    if plan := current(play.campaign):
        _replace_unowned(play, plan.numbered())
        play.offer(button("Back to the scenario", "scenario show", plan, primary=True))
    play.result("The group's enemy models")


def _write_collection(collection: dict[str, int]) -> str:
    return "; ".join(f"{count} {name}" for name, count in collection.items())


def _read_collection(play: Play, typed: str) -> dict[str, int]:
    """Reads "8 Cultist Fighters", "8 x Cultist Fighter", "Cultist Fighter x8" and "Cult Leader"."""
    known = {row.name: row.name for faction in library.of_kind(play, "faction") for row in faction.rows}
    by_slug = {slug(name): name for name in known}
    collection: Counter[str] = Counter()
    for part in map(tidy, split_list(typed)):
        found = re.fullmatch(r"(?:([0-9]{1,3}) ?(?:[xX] |× ?)?)?(.*?)(?::? [xX×]? ?([0-9]{1,3}))?", part)
        if found is None or slug(part) in by_slug:
            name, count = part, 1
        else:
            name, count = found[2], int(found[1] or found[3] or 1)
        collection[by_slug.get(slug(name).removesuffix("s")) or choose(name, known, "enemy")] += count
    return dict(collection)


def _replace_unowned(play: Play, plan: Scenario) -> None:
    faction = faction_of(play, plan)
    spare = faction and spare_models(play, plan, faction)
    if not spare or not (short := [name for name, count in spare.items() if count < 0]):
        return
    if plan.status != "planned" or plan.force_prepared:
        play.say(warning(f"{plan.name} has more than that of {listed(short)}. /enemy swap changes one."))
        return
    kept = list(plan.enemies)
    for enemy in reversed(plan.enemies):
        if spare[enemy.name] < 0:
            spare[enemy.name] += 1
            kept.remove(enemy)
    play.put(refill_force(play, plan, kept), quietly=True)
