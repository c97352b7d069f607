"""/roll: dice for anything that the bot has no rule for."""

import re
import unicodedata

from rules.actions import action
from rules.dice import MAX_DICE, NOTATION, Die
from rules.names import quoted
from rules.play import Play
from rules.refusal import Refusal
from rules.report import fact

_TERM = rf"(?:{NOTATION}|[0-9]{{1,6}})"


@action("roll", campaign_optional=True)
def roll(play: Play, *, expression: str) -> None:
    typed = re.sub("[−–]", "-", " ".join(unicodedata.normalize("NFKC", expression).upper().split()))
    text = re.sub(" ?([-+D]) ?", r"\1", typed)
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", text) or "D" not in text:
        raise Refusal(f"{quoted(expression)} isn't a roll. Try 2D6, D3+1, D66 or 3D6-D3+2.")
    terms = [(-1 if sign == "-" else 1, term) for sign, term in re.findall(r"([+-]?)([^+-]+)", text)]
    dice = [(sign, Die.parse(term)) for sign, term in terms if "D" in term]
    if sum(die.count for _, die in dice) > MAX_DICE:
        raise Refusal(f"A roll takes at most {MAX_DICE} dice.")
    total = sum(sign * play.roll(die, "Roll" if sign > 0 else "Subtracted") for sign, die in dice)
    if constant := sum(sign * int(term) for sign, term in terms if "D" not in term):
        play.say(fact("Modifier", f"{constant:+}"))
    play.result(f"{text} = {total + constant}")
