"""/scenario generate: drawing the mission, the environment and the enemy."""

from rules import library
from rules.acolyte.scenario.briefing import (
    briefing,
    offer_preparations,
    refuse_while_running,
)
from rules.acolyte.scenario.current import button, current, draft_scenario, require_retinue
from rules.acolyte.scenario.enemy import choose_faction, draw_force
from rules.acolyte.scenario.environment import choose_environment
from rules.acolyte.scenario.muster import party
from rules.acolyte.scenario.state import Difficulty
from rules.actions import action, suggests
from rules.controls import Offer
from rules.names import choose, slug
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import heading, note
from rules.tables import Row


@action("scenario generate", may_start_campaign=True)
def generate(
    play: Play,
    *,
    killzone: str | None = None,
    mission: str | None = None,
    difficulty: Difficulty | None = None,
    faction: str | None = None,
    dv: int | None = None,
    environment: str | None = None,
    after: int | None = None,
) -> None:
    """`after` is on a debrief's button: the id of the scenario that it finished."""
    require_retinue(play, "generate the retinue's scenario")
    earlier = current(play.campaign)
    if earlier and earlier.status == "running":
        raise refuse_while_running(play, earlier, "generate")
    if earlier and earlier.briefings and after is not None:
        raise Refusal(
            f"{earlier.name} has been planned since that debrief.",
            button("Show it", "scenario show", earlier, primary=True),
            Offer(label="Replace it with another mission", call=play.call.given(after=None)),
        )
    row = _choose_mission(play, killzone, mission)
    role, rules = str(row.facts.get("role", "")), row.facts.get("rules", ())
    either = slug(role) == "either"
    role = play.pick("Role", ("Attacker", "Defender")) if either else role
    name, effect = choose_environment(play, environment)
    # Who is deployed and what was investigated belong to the retinue, so a new mission keeps them.
    plan = earlier or draft_scenario(play)
    if plan.briefings:
        # It may have been played with nothing entered, so it is kept, and a button can still finish it.
        deployed = [operative.id for operative in party(play.campaign, plan)]
        play.put(plan.but(status="cancelled", replaced=True, deployed=deployed), quietly=True)
    titled = plan.titled and not plan.briefings
    scenario = plan.but(
        id=play.new_id() if plan.briefings else plan.id,
        name=plan.name if titled else row.name,
        mission=row.name if titled else "",
        titled=titled,
        briefings=plan.briefings + 1,
        book=str(row.facts.get("book", "")),
        killzone=str(row.facts.get("killzone", "")),
        role=role,
        role_rolled=either,
        rules=(*_split_rules(rules), *filter(None, [row.effect])),
        difficulty=difficulty or plan.difficulty,
        dv=dv,
        environment=name,
        environment_effect=effect,
        item=None if plan.briefings else plan.item,
        setup=(),
        faction=choose_faction(play, faction),
        specialist="",
    )
    scenario = play.put(draw_force(play, scenario), quietly=True)
    dice = [heading("Dice")] if play.steps else []
    play.lead(*briefing(play, scenario), *dice)
    if plan.briefings:
        play.say(
            note(f"This replaces {plan.name}, which was planned. If you played that, finish it for its XP.")
        )
    offer_preparations(play, scenario)
    play.result(f"Briefing: {scenario.name}")


def _split_rules(rules: int | str | tuple[str, ...]) -> list[str]:
    """List a mission's special rules. A homebrew mission may have them all in one cell."""
    parts = rules if isinstance(rules, tuple) else str(rules).split(";")
    return [part.strip() for part in parts if part.strip()]


def _choose_mission(play: Play, killzone: str | None, typed: str | None) -> Row:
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


@suggests("mission")
def missions(play: Play, options: Options) -> list[str]:
    rows, killzone = library.table(play, "missions").rows, options.get("killzone")
    return [_full_title(row) for row in rows if _is_in(row, killzone)]


@suggests("environment")
def environments(play: Play, options: Options) -> list[str]:
    return [row.name for row in library.table(play, "environment").rows]
