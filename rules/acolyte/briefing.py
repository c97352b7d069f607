"""/scenario generate: the mission, the budget and the environment."""

from collections.abc import Iterator

from rules import library
from rules.acolyte.enemy import faction_named, force_lines, with_force
from rules.acolyte.environment import environment_for
from rules.acolyte.muster import Muster, multiplier
from rules.acolyte.retinue import retinue
from rules.acolyte.scenario import Difficulty, Scenario, button, current, require_retinue, upcoming
from rules.acolyte.setup import setup_rule
from rules.campaign import Campaign
from rules.controls import Offer, call
from rules.game import Options, action, suggests
from rules.names import choose, slug
from rules.play import Play
from rules.refusal import Refusal
from rules.report import Step, fact, heading, note
from rules.tables import Row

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
    faction: str | None = None,
    dv: int | None = None,
    environment: str | None = None,
) -> None:
    require_retinue(play, "generate the retinue's scenario")
    earlier = current(play.campaign)
    if earlier and earlier.status == "running":
        raise still_running(play, earlier, "generate")
    row = _mission(play, killzone, mission)
    role, rules = str(row.facts.get("role", "")), row.facts.get("rules", ())
    either = slug(role) == "either"
    role = play.pick("Role", ("Attacker", "Defender")) if either else role
    name, effect = environment_for(play, environment)
    # Who is deployed and what was investigated belong to the retinue, so a new mission keeps them.
    plan = earlier or upcoming(play)
    scenario = plan.but(
        name=row.name,
        briefings=plan.briefings + 1,
        book=str(row.facts.get("book", "")),
        killzone=str(row.facts.get("killzone", "")),
        role=role,
        role_rolled=either,
        rules=(*_parts(rules), *filter(None, [row.effect])),
        difficulty=difficulty,
        dv=dv,
        environment=name,
        environment_effect=effect,
        item=None if plan.briefings else plan.item,
        setup=(),
        faction=faction_named(play, faction),
        specialist="",
    )
    scenario = play.put(with_force(play, scenario), quietly=True)
    dice = [heading("Dice")] if play.steps else []
    play.lead(*briefing(play, scenario), *dice)
    if plan.briefings:
        play.say(note(f"This replaces {plan.name}, which was planned."))
    offer_preparations(play, scenario)
    play.result(f"Briefing: {scenario.name}")


def still_running(play: Play, scenario: Scenario, deed: str, *others: Offer) -> Refusal:
    return Refusal(
        f"{scenario.name} is still running. Finish it for its XP and Recovery tests, or just close it.",
        button("Finish that game", "scenario finish", scenario, primary=True),
        Offer(
            label=f"Close that game and {deed}",
            call=call("scenario close", scenario=scenario.id).before(play.call.given(scenario=None)),
        ),
        *others,
    )


def _parts(rules: int | str | tuple[str, ...]) -> list[str]:
    """A homebrew mission may have its rules in one cell."""
    parts = rules if isinstance(rules, tuple) else str(rules).split(";")
    return [part.strip() for part in parts if part.strip()]


def _mission(play: Play, killzone: str | None, typed: str | None) -> Row:
    table = library.table(play, "missions")
    rows = [row for row in table.rows if _is_in(row, killzone)]
    if typed is None:
        if not rows:
            raise Refusal(f"{table.title} has no {killzone} mission. Leave the killzone out.")
        return play.draw(table, rows)
    row = next((row for row in table.rows if slug(typed) in map(slug, _references(row))), None)
    row = row or choose(typed, {row.name: row for row in table.rows}, "mission")
    if row not in rows:
        raise Refusal(
            f"{row.name} is played in the {row.facts['killzone']} killzone. Leave the killzone out."
        )
    return row


def _full_title(row: Row) -> str:
    return f"{row.facts['book']}: {row.name}" if "book" in row.facts else row.name


def _references(row: Row) -> list[str]:
    book = str(row.facts.get("book", ""))
    return [_full_title(row), *([book] if book[-1:].isdigit() else [])]


def _is_in(row: Row, killzone: str | None) -> bool:
    return not killzone or slug(str(row.facts.get("killzone", killzone))) == slug(killzone)


def briefing(play: Play, scenario: Scenario) -> Iterator[Step]:
    yield from mission_lines(scenario)
    yield fact("Difficulty", f"{scenario.difficulty.title()}, {multiplier(scenario)}")
    yield from Muster.of(play.campaign, scenario).budget_lines()
    yield from lead_lines(play.campaign, scenario)
    if scenario.briefings:
        yield heading("Special rules")
        yield from rule_lines(scenario) or [note("None.")]
    if scenario.environment:
        yield heading(f"Environment: {scenario.environment}")
        yield note(scenario.environment_effect)
    yield from force_lines(play, scenario)


def mission_lines(scenario: Scenario) -> Iterator[Step]:
    if not scenario.briefings:
        yield fact("Mission", "your own, unless /scenario generate draws one")
    else:
        yield fact("Mission", f"{scenario.book}: {scenario.name}" if scenario.book else scenario.name)
    if scenario.killzone:
        yield fact("Killzone", scenario.killzone.title())
    if scenario.role:
        swap = scenario.role_rolled and scenario.status == "planned"
        yield fact("Role", scenario.role + (" (rolled; the players may swap)" if swap else ""))
    if scenario.item:
        yield fact("Scenario item", scenario.item)


def rule_lines(scenario: Scenario) -> list[Step]:
    lines: list[Step] = []
    for rule in scenario.rules:
        name, _, detail = rule.partition(": ")
        sentence = detail and f"{detail[0].upper()}{detail[1:].rstrip('.')}."
        text = " ".join(filter(None, (sentence, _EXPLAINED.get(name))))
        lines.append(fact(name, text) if text else note(name))
    return lines + [fact(placed.name, placed.text) for placed in scenario.setup]


def assets(campaign: Campaign, scenario: Scenario) -> tuple[str, ...]:
    return (*retinue(campaign).assets, *scenario.leads.assets)


def investigations_left(campaign: Campaign, scenario: Scenario) -> int:
    allowed = 2 if "spy-network" in map(slug, assets(campaign, scenario)) else 1
    return allowed - len(scenario.leads.rolled)


def lead_lines(campaign: Campaign, scenario: Scenario) -> Iterator[Step]:
    leads = scenario.leads
    yield from (fact(rolled.name, rolled.text) for rolled in leads.rolled)
    if contacts := leads.auxiliary_dv - sum(slug(rolled.name) == "local-contact" for rolled in leads.rolled):
        yield fact("Local Contact", f"{contacts} DV of Auxiliaries goes free, from the last scenario.")
    if held := assets(campaign, scenario):
        yield fact("Strategic Assets", "; ".join(held))


def offer_preparations(play: Play, scenario: Scenario) -> None:
    """The buttons of every card before the game, so that the next step is always on the last card."""
    if scenario.status == "running":
        play.offer(button("Tracker", "scenario show", scenario, primary=True))
    else:
        play.offer(button("Start", "scenario start", scenario, primary=True, card=scenario.briefings))
        play.offer(button("Deploy", "muster", scenario))
        if investigations_left(play.campaign, scenario) > 0:
            done = len(scenario.leads.rolled)
            play.offer(button("Investigate", "scenario investigate", scenario, done=done))
        if scenario.enemies:
            play.offer(Offer(label="Redraw enemy", call=call("scenario enemy", scenario=scenario.id)))
        if scenario.role_rolled:
            other = "Attacker" if scenario.role == "Defender" else "Defender"
            play.offer(button(f"Play as {other}", "scenario edit", scenario, role=other))
    offer_loose_ends(play, scenario)


def offer_loose_ends(play: Play, scenario: Scenario) -> None:
    if setup_rule(scenario) and not scenario.setup:
        play.offer(button("Set-up rolls", "scenario setup", scenario))
    if scenario.leads.requisitions:
        play.offer(button("Name the asset", "scenario requisition", scenario))


@suggests("mission")
def missions(play: Play, options: Options) -> list[str]:
    rows, killzone = library.table(play, "missions").rows, options.get("killzone")
    return [_full_title(row) for row in rows if _is_in(row, killzone)]


@suggests("environment")
def environments(play: Play, options: Options) -> list[str]:
    return [row.name for row in library.table(play, "environment").rows]
