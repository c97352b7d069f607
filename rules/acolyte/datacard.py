"""The retinue as players read it."""

from rules.acolyte.book import CONDITIONS, SCARS
from rules.acolyte.operative import Operative
from rules.acolyte.scenario import current
from rules.play import Play
from rules.report import fact, note


def datacard(play: Play, operative: Operative) -> None:
    play.say(note(" · ".join(_summary(operative))))
    unhurt = operative.but(conditions=()).stats()
    stats = [
        f"{label} {value}" + (f" (unhurt {unhurt[label]})" if unhurt[label] not in ("", value) else "")
        for label, value in operative.stats().items()
        if value
    ]
    if stats:
        play.say(fact("Plays with", " · ".join(stats)))
    for name in operative.conditions:
        play.say(fact(name, f"{'Battle Scar' if name in SCARS else 'Permanent Injury'}. {CONDITIONS[name]}"))
    if operative.items:
        play.say(fact("Items", "; ".join(item.name for item in operative.items)))


def roster(play: Play) -> None:
    for operative in play.campaign.all(Operative):
        if operative.status != "dead":
            play.say(fact(operative.name, " · ".join([*_summary(operative), *operative.conditions])))


def overview(play: Play) -> None:
    if scenario := current(play.campaign):
        play.say(fact("Scenario", f"{scenario.name}, {scenario.status}"))


def _summary(operative: Operative) -> list[str]:
    dv = [] if operative.dv is None else [f"{operative.dv} DV"]
    return [operative.kind.title(), operative.status, f"level {operative.level}", f"{operative.xp} XP", *dv]
