"""The card that an action is writing. It knows nothing of the campaign or of who is playing."""

from collections.abc import Sequence
from fractions import Fraction

from rules.controls import Control
from rules.dice import Dice
from rules.pictures import Picture
from rules.records import Model, Record
from rules.report import Download, Report, Step, Tone
from rules.roller import Roller

_BLANK = Report(title="")


class CardDraft(Roller):
    """Each roll writes its own line, and the action adds the rest."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        self.report = _BLANK  # `finished` adds the steps and the controls to it
        self.controls: list[Control] = []
        self.asides: list[Step] = []
        self.abridgements: list[tuple[Sequence[Step], Sequence[Step]]] = []  # steps, and their summary

    def result(self, title: str, tone: Tone = "plain", chance: Fraction | None = None) -> None:
        ratio = None if chance is None else chance.as_integer_ratio()
        self.report = self.report.but(title=title, tone=tone, chance=ratio)

    def count(self, title: str, tone: Tone = "plain") -> None:
        """The result of an action that only counts something, such as a Wound or a Victory Point."""
        self.report = self.report.but(title=title, tone=tone, is_count=True)

    def go_live(self, record: Record) -> None:
        """Make this a live card, which is redrawn in place as that record changes."""
        self.report = self.report.but(live=record.id)

    def illustrate(self, picture: Picture | None) -> None:
        """Send a picture with the card. It may be left out, so the card's text must have its facts too."""
        self.report = self.report.but(picture=picture)

    def attach(self, download: Download) -> None:
        """Send a file with the card."""
        self.report = self.report.but(download=download)

    def portray(self, model: Model) -> None:
        """Put a model's portrait beside the card's text, if it has one."""
        if model.portrait != self.report.portrait:
            self.report = self.report.but(portrait=model.portrait)

    def show(self, report: Report) -> None:
        """Say all of a report that was made earlier."""
        self.report = report
        self.say(*report.steps)
        self.offer(*report.controls)

    def finished(self) -> Report:
        report = self.report.but(steps=self.steps + self.asides, controls=self.controls)
        if not self.abridgements:
            return report
        # Two steps may read the same, so they are told apart by identity.
        stand_ins: dict[int, Sequence[Step]] = {}
        for said, summary in self.abridgements:
            stand_ins |= {id(step): () if place else summary for place, step in enumerate(said)}
        shown = [line for step in self.steps for line in stand_ins.get(id(step), [step])]
        return report.but(summary=shown, summarised=len(self.steps))

    def abridge(self, said: Sequence[Step], *summary: Step) -> None:
        """Show a summary on the card in the place of steps that have been said. The log keeps the steps."""
        self.abridgements.append((said, summary))

    def lead(self, *steps: Step) -> None:
        """Say something above all that has been said, since a card gives the result before the dice."""
        self.steps[:0] = steps

    def aside(self, *steps: Step) -> None:
        """Say something at the foot of the card: what happened on the way, and isn't the result."""
        self.asides += steps

    def offer(self, *controls: Control) -> None:
        self.controls += [control for control in controls if control not in self.controls]

    def behind_more(self, *parts: Step | Control) -> None:
        """Put lines, buttons and menus behind the card's More. The log leaves such lines out, so no dice."""
        self.offer(*(part.but(more=True) for part in parts if isinstance(part, Control)))
        lines = [part for part in parts if not isinstance(part, Control)]
        self.report = self.report.but(more=[*self.report.more, *lines])
