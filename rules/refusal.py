"""The ways in which an action ends without changing anything."""

from collections.abc import Sequence

from rules.controls import Control, Form
from rules.report import Step


class Refusal(Exception):
    """Told privately to the caller. The message is plain text and says what to do next."""

    def __init__(self, message: str, *controls: Control, lines: Sequence[Step] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.controls = controls
        self.lines = lines  # to stand under the message


class FormNeeded(Refusal):
    """The action needs answers first."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self.form = form
