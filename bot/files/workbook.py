"""An xlsx workbook's sheets. A small file can be vast once it is laid out, so this runs in the worker."""

import io

from rules.formats.grid import Grid, grid_of
from rules.refusal import Refusal

_MAX_AREA = 1_000_000  # cells, from A1 to the furthest that holds anything, in all the sheets


def sheets_in(data: bytes) -> list[Grid]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    grids, area = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for listed in book.sheets_metadata:
            if listed.visible != SheetVisibleEnum.Visible or listed.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(listed.name)
            if sheet.end:
                area += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if area > _MAX_AREA:
                raise Refusal(
                    f"That workbook spreads over more than {_MAX_AREA:,} cells. Delete what lies far below "
                    "or to the right of the rows, or save it as CSV."
                )
            rows = sheet.to_python(skip_empty_area=False)
            grids.append(grid_of(([*map(_shown, row)] for row in rows), listed.name))
    except CalamineError as error:
        raise Refusal(
            f"That isn't an xlsx workbook that can be read ({str(error)[:100]}). Save it again as xlsx or "
            "CSV, with no password."
        ) from None
    if filled := [grid for grid in grids if grid.lines or grid.fault]:
        return filled
    raise Refusal("That workbook is empty.")


def _shown(cell: object) -> str:
    # Past 15 digits a spreadsheet has rounded the number, and it mustn't pass for a Discord id.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else str(cell)
