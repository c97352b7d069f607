"""/roster export: the roster as a spreadsheet."""

import csv
import io

from rules.actions import action
from rules.formats.roster_sheet import FORMULA_STARTS
from rules.names import counted, slug
from rules.play import Play
from rules.records import Model
from rules.report import Download, note

# Every export has these, whether or not its game uses them, so that one spreadsheet template fits all.
_COLUMNS = ("name", "kind", "company", "status", "xp", "fate", "conditions", "items")


@action("roster export", read_only=True, private=True)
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
    play.attach(Download(filename=filename, text=file.getvalue()))


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
