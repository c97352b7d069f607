"""An xlsx workbook's sheets, once it is known to be of a size that can be read."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from rules.formats.grid import Grid, grid_of
from rules.refusal import Refusal

MAX_UPLOAD = 2 * 1024 * 1024
_MAX_AREA = 1_000_000  # cells, from A1 to the furthest that holds anything, in all the sheets
_MAX_SPELT_OUT = 50_000_000  # characters, were every cell to hold the longest text
_DAMAGED = "That isn't an xlsx workbook that can be read. Save it again as xlsx or CSV, with no password."


def sheets_in(data: bytes) -> list[Grid]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            grid_of(
                (
                    [*map(_shown, row)]
                    for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                ),
                sheet.name,
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, *_UNREADABLE):
        raise Refusal(_DAMAGED) from None
    if filled := [sheet for sheet in sheets if sheet.lines or sheet.fault]:
        return filled
    raise Refusal("That workbook is empty.")


# How zipfile and expat report an archive that is cut short, encrypted, or packed or encoded in a strange way.
_UNREADABLE = (EOFError, LookupError, OSError, RuntimeError, ValueError)


def _shown(cell: object) -> str:
    # Past 15 digits a spreadsheet has rounded the number, and it mustn't pass for a Discord id.
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else str(cell)


def _measure(data: bytes) -> None:
    """The reader lays a sheet out in full and repeats shared text, so a small file can be vast."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if (unpacked := sum(member.file_size for member in archive.infolist())) > MAX_UPLOAD:
            raise Refusal(
                f"A roster or a table can be at most 2 MB, and that workbook is {unpacked:,} bytes unpacked. "
                "Save just the one sheet, as CSV."
            )
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal(_DAMAGED)
        parts = [archive.read(member) for member in archive.infolist()]
    extents = [_Extent(part) for part in parts if re.search(rb"sheetData|[<:]sst\b", part)]
    if sum(extent.rows * extent.columns for extent in extents) > _MAX_AREA:
        raise Refusal(
            f"That workbook spreads over more than {_MAX_AREA:,} cells. Delete what lies far below or to the "
            "right of the rows, or save it as CSV."
        )
    if sum(e.cells for e in extents) * max((e.longest for e in extents), default=0) > _MAX_SPELT_OUT:
        raise Refusal("That workbook holds too much text. Save just the one sheet, as CSV.")


class _Extent:
    """How far one part of a workbook reaches."""

    def __init__(self, xml: bytes) -> None:
        self.rows = self.columns = self.cells = self.longest = 0
        self._row = self._column = self._length = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = self._opened, self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)

    def _opened(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "row":
                self._row, self._column, self._length = int(attributes.get("r", self._row + 1)), 0, 0
            case "c":
                self._column, self._length = self._column + 1, 0
                if found := re.fullmatch(r"([A-Z]{1,7})([0-9]+)", attributes.get("r", "").upper()):
                    self._row = int(found[2])
                    self._column = sum((ord(c) - 64) * 26**place for place, c in enumerate(found[1][::-1]))
            case "v" | "is":
                self.cells += 1
                self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)
            case "si":
                self._length = 0
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_UPLOAD:
                raise Refusal(_DAMAGED)

    def _text(self, text: str) -> None:
        self._length += len(text)
        self.longest = max(self.longest, self._length)

    def _doctype(self, *declared: object) -> None:
        raise Refusal(_DAMAGED)
