"""Looking at the roster: the list, one model's datacard, and the spreadsheet."""

import csv
import io

from rules.choices import open_choices, put_to_player
from rules.controls import Offer, call
from rules.game import action
from rules.lookup import model_named
from rules.names import counted, slug
from rules.play import Play
from rules.records import Choice, Model, Ref
from rules.report import Download, fact, heading, note
from rules.roster import player_line
from rules.story import story_wanted, tell_story

# Every export has these, whether or not its game uses them, so that one spreadsheet template fits all.
_COLUMNS = ("name", "kind", "company", "status", "xp", "fate", "conditions", "items")
FORMULA_STARTS = ("=", "+", "-", "@", "'")


@action("roster show", looks=True, reads=story_wanted)
def show(play: Play, *, name: Ref | None = None) -> None:
    if name is not None:
        _datacard(play, model_named(play, Model, name))
        return
    models = play.campaign.all(Model)
    if not models:
        play.say(note("Nobody is on the roster yet. /roster add adds the first model."))
    play.game.roster(play)
    if waiting := play.campaign.all(Choice):
        play.say(heading("Waiting for an answer"))
        for choice in waiting:
            if model := play.campaign.get(Model, choice.model):
                play.say(note(choice.question))
                play.offer(Offer(label=model.name, call=call("roster show", name=model.id)))
    say_the_fallen(play)
    play.result(f"Roster: {counted(sum(model.status != 'dead' for model in models), 'model')}")


def say_the_fallen(play: Play) -> None:
    if fallen := [model for model in play.campaign.all(Model) if model.status == "dead"]:
        play.say(heading("The fallen"), *(fact(m.name, f"{m.kind.title()} · {m.xp} XP") for m in fallen))


def _datacard(play: Play, model: Model) -> None:
    play.game.datacard(play, model)
    if model.notes:
        play.say(fact("Notes", model.notes))
    play.say(player_line(model))
    for choice in open_choices(play, model):
        put_to_player(play, choice)
    tell_story(play, model)
    if model.status != "dead":
        play.offer(Offer(label="Odds", call=call("odds", name=model.id), repeatable=True))
    play.result(model.name, "grave" if model.status == "dead" else "plain")


@action("roster export", looks=True, private=True)
def export(play: Play) -> None:
    fields = {field.key: field for field in play.game.fields}
    models = play.campaign.all(Model)
    # The byte order mark is how Excel knows that the file is UTF-8.
    file = io.StringIO()
    file.write("\ufeff")
    sheet = csv.DictWriter(file, list(dict.fromkeys([*_COLUMNS, *fields])))
    sheet.writeheader()
    for model in models:
        sheet.writerow({key: as_text(field.read(play.campaign, model)) for key, field in fields.items()})
    play.say(note(f"{counted(len(models), 'model')}, the fallen included. Stats are the uninjured profile."))
    play.result("The roster as a spreadsheet")
    filename = f"{slug(play.campaign.settings.name)}-roster.csv"
    play.report = play.report.but(download=Download(filename=filename, text=file.getvalue()))


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
