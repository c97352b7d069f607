"""The ways in which an action ends without changing anything."""

from rules.controls import Control, Form


class Refusal(Exception):
    """Told privately to the caller. The message is plain text and says what to do next."""

    def __init__(self, message: str, *controls: Control) -> None:
        super().__init__(message)
        self.message = message
        self.controls = controls


class FormNeeded(Refusal):
    """The action needs answers first."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self.form = form
