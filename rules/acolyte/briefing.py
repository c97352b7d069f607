"""/scenario generate: the mission, the budget and the environment."""

from fractions import Fraction
from math import ceil

from rules import library
from rules.acolyte.environment import environment_for
from rules.acolyte.operative import Operative
from rules.acolyte.scenario import Difficulty, Scenario, current, players
from rules.controls import Offer, call
from rules.game import Options, action, suggests
from rules.names import choose, listed, slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note, warning
from rules.rights import require_among
from rules.tables import Row

MULTIPLIERS = {"easy": Fraction(1), "normal": Fraction(3, 2), "hard": Fraction(2)}

_EXPLAINED = {
    "Priority Target": "Enemies charge, fight and shoot this target first, whatever the cover or distance.",
    "Priority Action": "Enemies do this before any other action.",
    "Target Location": "This is where enemies head for.",
    "Hatchway Jammers": "Pick the jammed hatchways at random at deployment, "
    "or draw for each as it is first tried.",
    "Infiltration": "Detection tokens start on random objectives, "
    "and move straight at the nearest of the retinue.",
    "Hideous Growths": 'Scatter six of them, each D6" from an objective.',
    "Sentries": "A D6 moves each: 1-2 straight at the nearest of the retinue, 3 in a random direction, "
    "4 not at all, 5-6 as the players choose.",
}


@action("scenario generate", starts=True)
def generate(
    play: Play,
    *,
    killzone: str | None = None,
    mission: str | None = None,
    difficulty: Difficulty = "normal",
    dv: int | None = None,
    environment: str | None = None,
) -> None:
    require_among(play, players(play), "generate the retinue's scenario")
    if earlier := current(play.campaign):
        if earlier.status == "running":
            raise Refusal(
                f"{earlier.name} is still running.",
                Offer(
                    label="Close that game and generate",
                    call=call("scenario close", scenario=earlier.id).before(play.call),
                    primary=True,
                ),
            )
        play.remove(earlier)
    row = _mission(play, killzone, mission)
    role = str(row.facts.get("role", ""))
    either = role == "Either"
    role = play.pick("Role", ("Attacker", "Defender")) if either else role
    name, effect = environment_for(play, environment)
    scenario = Scenario(
        id=play.new_id(),
        name=row.name,
        book=row.facts.get("book", ""),
        killzone=row.facts.get("killzone", ""),
        role=role,
        rules=row.facts.get("rules", ()),
        difficulty=difficulty,
        dv=dv,
        environment=name,
        environment_effect=effect,
    )
    dice = [heading("Dice")] if play.steps else []
    play.lead(*briefing(play, play.put(scenario), either), *dice)
    if earlier:
        play.say(note(f"This replaces {earlier.name}, which was planned."))
    play.result(f"Briefing: {scenario.name}")


def _mission(play: Play, killzone: str | None, typed: str | None) -> Row:
    table = library.table(play, "missions")
    rows = [row for row in table.rows if killzone is None or row.facts.get("killzone", killzone) == killzone]
    if typed is None:
        if not rows:
            raise Refusal(f"{table.title} has no {killzone} mission. Leave the killzone out.")
        return play.draw(table, rows)
    row = next((row for row in table.rows if slug(_full_title(row)) == slug(typed)), None)
    row = row or choose(typed, {row.name: row for row in table.rows}, "mission")
    if row not in rows:
        raise Refusal(
            f"{row.name} is played in the {row.facts['killzone']} killzone. Leave the killzone out."
        )
    return row


def _full_title(row: Row) -> str:
    return f"{row.facts['book']}: {row.name}" if "book" in row.facts else row.name


def briefing(play: Play, scenario: Scenario, either_role: bool) -> list[Step]:
    fit = [operative for operative in play.campaign.all(Operative) if operative.status == "ready"]
    dv = scenario.dv or sum(1 if o.dv is None else o.dv for o in fit) + sum(o.level for o in fit) // 10
    multiplier = MULTIPLIERS[scenario.difficulty]
    steps: list[Step] = [
        fact("Mission", f"{scenario.book}: {scenario.name}"),
        fact("Killzone", scenario.killzone.title()),
        fact("Role", scenario.role + (" (rolled; the players may swap)" if either_role else "")),
        fact("Difficulty", f"{scenario.difficulty.title()}, ×{float(multiplier):g}"),
    ]
    if dv:
        steps.append(fact("Enemy budget", f"{ceil(dv * multiplier)} DV, against the retinue's {dv}"))
    else:
        steps.append(
            fact("Enemy budget", f"the retinue's DV ×{float(multiplier):g}, rounded up. Give dv to see it.")
        )
    if not scenario.dv and (unpriced := [o.name for o in fit if o.dv is None]):
        steps.append(warning(f"Counted as 1 DV, since none is entered: {listed(unpriced)}."))
    steps.append(heading("Special rules"))
    for rule in scenario.rules:
        name, _, detail = rule.partition(": ")
        steps.append(
            fact(
                name,
                " ".join(
                    filter(None, (detail and f"{detail[0].upper()}{detail[1:]}.", _EXPLAINED.get(name)))
                ),
            )
        )
    if not scenario.rules:
        steps.append(note("None."))
    return [*steps, heading(f"Environment: {scenario.environment}"), note(scenario.environment_effect)]


@suggests("mission")
def missions(play: Play, options: Options) -> list[str]:
    rows, killzone = library.table(play, "missions").rows, options.get("killzone")
    return [
        _full_title(row) for row in rows if not killzone or row.facts.get("killzone", killzone) == killzone
    ]


@suggests("environment")
def environments(play: Play, options: Options) -> list[str]:
    return [row.name for row in library.table(play, "environment").rows]
