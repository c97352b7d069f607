"""Foundry VTT's RollTable JSON, as its Export Data writes it. Field names have changed between versions."""

import html
import re

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.formats.table_drafts import Draft, DraftRow
from rules.refusal import Refusal

_LINK = re.compile(r"@(\w{1,20})\[([^\[\]]{0,200})\](?:\{([^{}]{0,200})\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,10} )?([^\[\]#]{1,50})(?:#[^\[\]]{0,50})?\]\](?:\{[^{}]{0,50}\})?")
_D66 = re.compile(r"\(?(?:1?d6\*10|10\*1?d6)\)?\+1?d6")


class _Exported(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)

    id: str | None = Field(None, alias="_id")
    name: str | None = None


class _Result(_Exported):
    text: str | None = None  # until version 13, which has a name and a description
    description: str | None = None
    range: list[int | None] | None = None
    weight: int | None = None
    collection: str | None = None
    document_collection: str | None = Field(None, alias="documentCollection")
    document_uuid: str | None = Field(None, alias="documentUuid")


class _RollTable(_Exported):
    formula: str | None = None
    replacement: bool | None = None
    results: list[_Result]


def draft_from_foundry(exported: object) -> Draft:
    try:
        table = _RollTable.model_validate(exported)
    except ValidationError as error:
        match error.errors()[0]["loc"]:
            case ("results", int(index), key, *_):
                raise Refusal(f"The {key} of result {index + 1} isn't as Foundry VTT writes it.") from None
        raise Refusal(
            "That JSON isn't a Foundry VTT RollTable. There, right-click the table and pick Export Data. "
            "A whole campaign goes to /campaign import."
        ) from None
    rows = [_read_row(number, result) for number, result in enumerate(table.results, 1)]
    formula = re.sub(r"\s", "", (table.formula or "").lower())
    draft = Draft(rows, _to_plain_text(table.name), "D66" if _D66.fullmatch(formula) else formula)
    ends = [result.range[-1] or 0 for result in table.results if result.range]
    if (die := re.fullmatch("1?d([0-9]{1,6})", formula)) and 0 < max(ends, default=0) < int(die[1]):
        # Foundry rolls again past the last result, so a formula that is too large goes unnoticed there.
        draft.die = f"D{max(ends)}"
        draft.remarks.append(
            f"Its formula is {formula}, but its results end at {max(ends)}, so it uses a {draft.die}."
        )
    if table.replacement is False:
        draft.remarks.append("Foundry draws each of its results only once. Here they can come up again.")
    return draft


def _read_row(number: int, result: _Result) -> DraftRow:
    name, effect = result.name or result.text or "", result.description or ""
    if not name:
        name, effect = effect, ""
    row = DraftRow(f"result {number}", _to_plain_text(name), effect=_to_plain_text(effect))
    if result.range and None not in result.range:
        row.roll = "-".join(map(str, dict.fromkeys(result.range)))
    else:
        row.weight = str(result.weight or 1)
    link = _LINK.fullmatch(_strip_tags(name).strip())
    targets = (
        result.collection,
        result.document_collection,
        result.document_uuid,
        link and link[1] + link[2],
    )
    if any("RollTable" in target for target in targets if target):
        row.then = row.name
    return row


def _strip_tags(text: str) -> str:
    return re.sub(r"</?[a-zA-Z][^<>]*>", "", re.sub(r"<(?:br|/p|/li|/div|/h[1-6]|/td)\b[^<>]*>", " ", text))


def _to_plain_text(text: str | None) -> str:
    """Drop the HTML, replace each link with its label, and write the inline roll [[1d6]] as 1d6."""
    linked = _LINK.sub(lambda link: link[3] or link[2], _strip_tags(text or ""))
    return html.unescape(_INLINE_ROLL.sub(lambda roll: roll[1].replace(" ", ""), linked))
