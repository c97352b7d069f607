"""Where a scenario's mission comes from: the book, the players themselves, or a prepared chapter."""

from rules import library
from rules.acolyte.campaign.adventure.chapters import adventure_with_room
from rules.acolyte.campaign.adventure.state import PreparedChapter
from rules.acolyte.scenario.enemy.force import choose_faction
from rules.acolyte.scenario.state import Scenario
from rules.actions import suggests
from rules.controls import Offer, call
from rules.names import choose, clean_name, containing, listed, near, quoted, slug
from rules.play import Options, Play
from rules.refusal import Refusal
from rules.report import warning
from rules.tables import Row

_MISSPELT = 75  # percent of letters in common, from which a name is more likely a slip than a new mission


def choose_mission(play: Play, killzone: str | None, typed: str | None, *, own: bool = False) -> Row:
    """Draw a mission, or return the one that is named. With `own`, the name is surely not the book's."""
    table = library.table(play, "missions")
    rows = [row for row in table.rows if _is_in(row, killzone)]
    if typed is None or slug(typed) in ("roll", "random"):
        if not rows:
            raise Refusal(f"{table.title} has no {killzone} mission. Leave the killzone out.")
        return play.draw(table, rows)
    row = _find_in_book(play, typed)
    if row is None:
        if not own:
            _rule_out_a_slip(play, typed)
        return _own_mission(clean_name(typed, "A mission's name"), killzone)
    if row not in rows:
        raise Refusal(
            f"{row.name} is played in the {row.facts['killzone']} killzone. Leave the killzone out."
        )
    return row


def require_book_mission(play: Play, typed: str) -> Row:
    rows = library.table(play, "missions").rows
    return _find_in_book(play, typed) or choose(typed, {row.name: row for row in rows}, "mission in the book")


def _find_in_book(play: Play, typed: str) -> Row | None:
    rows = library.table(play, "missions").rows
    return next((row for row in rows if slug(typed) in map(slug, _references(row))), None)


def _own_mission(name: str, killzone: str | None) -> Row:
    return Row(low=1, high=1, name=name, facts={"killzone": killzone or ""})


def _rule_out_a_slip(play: Play, typed: str) -> None:
    """Ask about a name that is nearly a book mission's, or part of one. Warn of any other."""
    names = {ref: row.name for row in library.table(play, "missions").rows for ref in _references(row)}
    close = [*near(typed, names, spelling=_MISSPELT), *containing(typed, names)]
    if likely := list(dict.fromkeys(names[ref] for ref in close))[:3]:
        raise Refusal(
            f"The book has no mission called {quoted(typed)}. Did you mean {listed(likely, 'or')}?",
            *(Offer(label=name, call=play.call.given(mission=name), primary=True) for name in likely),
            Offer(label="No, it is our own mission", call=play.call.given(own=True)),
        )
    play.aside(warning(f"{quoted(typed)} isn't in the book, so its rules are your own."))
    for name in dict.fromkeys(names.values()):
        if f"-{slug(name)}-" in f"-{slug(typed)}-":
            instead = call("undo", entry=play.number).before(play.call.given(mission=name))
            play.offer(Offer(label=f"We meant {name}", call=instead))


def mission_of(play: Play, chapter: PreparedChapter, killzone: str | None) -> Row:
    """Return a prepared chapter's mission. No refusal from here names it, since it is still secret."""
    if chapter.mission:
        return _find_in_book(play, chapter.mission) or _own_mission(chapter.mission, killzone)
    if chapter.objective:
        return _own_mission(chapter.title, killzone)
    return choose_mission(play, killzone, None)


def choose_enemy_faction(play: Play, typed: str | None, chapter: PreparedChapter | None) -> str | None:
    """Return the key of the faction named, or else the chapter's, the adventure's or a random one."""
    if typed is None and chapter and chapter.faction:
        return chapter.faction
    adventure = adventure_with_room(play.campaign)
    return adventure.faction if typed is None and adventure else choose_faction(play, typed)


def with_chapter(scenario: Scenario, chapter: PreparedChapter | None, *, keep_enemy: bool) -> Scenario:
    """Return a newly generated scenario with a prepared chapter's parts, or with none of an earlier one's."""
    if chapter is None:
        return scenario.but(prepared=None, read_out=(), objective="", force_prepared=False)
    has_force = bool(chapter.force) and not keep_enemy
    return scenario.but(
        prepared=chapter.id,
        name=chapter.title,
        mission=scenario.mission or scenario.name,
        titled=True,
        read_out=chapter.read_out,
        objective=chapter.objective,
        force_prepared=has_force,
        enemies=chapter.force if has_force else scenario.enemies,
    ).numbered()


def _full_title(row: Row) -> str:
    return f"{row.facts['book']}: {row.name}" if "book" in row.facts else row.name


def _references(row: Row) -> list[str]:
    """List the names that a mission goes by. Its book's page is one, where that has a number."""
    book = str(row.facts.get("book", ""))
    return [row.name, _full_title(row), *([book] if book[-1:].isdigit() else [])]


def _is_in(row: Row, killzone: str | None) -> bool:
    return not killzone or slug(str(row.facts.get("killzone", killzone))) == slug(killzone)


@suggests("mission")
def missions(play: Play, options: Options) -> list[str]:
    rows, killzone = library.table(play, "missions").rows, options.get("killzone")
    return [_full_title(row) for row in rows if _is_in(row, killzone)]
