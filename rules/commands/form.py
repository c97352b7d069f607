"""The button that opens a form again, with all that was typed in it."""

from rules.actions import action
from rules.controls import Form
from rules.play import Play
from rules.refusal import FormNeeded


@action("form", read_only=True, private=True, campaign_optional=True)
def reopen_form(play: Play, *, form: Form) -> None:
    raise FormNeeded(form)
