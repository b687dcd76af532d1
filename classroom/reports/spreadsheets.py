"""CSV and xlsx, written a few rows at a time, in which text never becomes a formula.

openpyxl finishes a workbook on disk before its first byte can be sent, so the little of the format
that a plain table needs is written here.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, count, islice
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.utils import get_column_letter

Cell = str | int | datetime | None
"""A datetime is on the reader's wall clock."""
Rows = Iterable[Sequence[Cell]]

BATCH = 1000
SHEET_ROWS = 1_048_575
"""What Excel holds under a heading. Further rows go on to another sheet."""

_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*[=+\-@])")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\']")
_DAY_ZERO = datetime.fromisoformat("1899-12-30")

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
XLSX_TYPE = f"{_TYPE}.sheet"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_PLAIN, _HEADING, _MOMENT, _QUOTED = range(4)
_STYLES = f"""<styleSheet {_MAIN}>
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""


def csv_chunks(headings: Sequence[str], rows: Rows) -> Iterator[bytes]:
    # Without this mark Excel reads UTF-8 as its own code page and spoils every accent.
    yield "\N{BYTE ORDER MARK}".encode()
    for batch in _batches(chain([headings], rows)):
        text = io.StringIO()
        csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in batch)
        yield text.getvalue().encode()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    # After a semicolon or tab too: in many countries, that is where Excel starts a new cell.
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


class _Outbox(io.RawIOBase):
    """Holds what the zip file has written until it is sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def xlsx_chunks(title: str, headings: Sequence[str], rows: Rows) -> Iterator[bytes]:
    outbox, remaining, sheets = _Outbox(), iter(rows), 0
    with ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        ahead = list(islice(remaining, 1))
        while ahead or not sheets:
            sheets += 1
            with archive.open(f"xl/worksheets/sheet{sheets}.xml", "w") as sheet:
                for text in _sheet(headings, chain(ahead, islice(remaining, SHEET_ROWS - 1))):
                    sheet.write(text.encode())
                    yield outbox.take()
            ahead = list(islice(remaining, 1))
        for name, text in _package(_NOT_IN_A_TITLE.sub(" ", title)[:26], sheets).items():
            archive.writestr(name, _DECLARATION + text)
    yield outbox.take()


def _sheet(headings: Sequence[str], rows: Rows) -> Iterator[str]:
    columns = [get_column_letter(number) for number, _ in enumerate(headings, 1)]
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{max(20, len(heading) + 2)}" customWidth="1"/>'
        for number, heading in enumerate(headings, 1)
    )
    yield (
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{widths}</cols><sheetData>{_row(1, columns, headings, _HEADING)}"
    )
    numbers = count(2)
    for batch in _batches(rows):
        yield "".join(_row(next(numbers), columns, row) for row in batch)
    yield "</sheetData></worksheet>"


def _row(number: int, columns: Sequence[str], cells: Sequence[Cell], style: int = _PLAIN) -> str:
    filled = ((column, cell) for column, cell in zip(columns, cells, strict=False) if cell not in (None, ""))
    markup = "".join(_cell(f"{column}{number}", cell, style) for column, cell in filled)
    return f'<row r="{number}">{markup}</row>'


def _cell(place: str, cell: Cell, style: int) -> str:
    if isinstance(cell, str):
        # Marked as quoted, it stays text even when somebody edits the cell.
        style = _QUOTED if cell[0] in "=+-@" else style
        text = escape(_NOT_XML.sub("", cell))
        return f'<c r="{place}" t="inlineStr" s="{style}"><is><t>{text}</t></is></c>'
    if isinstance(cell, datetime):
        days = (cell.replace(tzinfo=None, microsecond=0) - _DAY_ZERO) / timedelta(1)
        return f'<c r="{place}" s="{_MOMENT}"><v>{days}</v></c>'
    return f'<c r="{place}"><v>{cell}</v></c>'


def _package(title: str, sheets: int) -> dict[str, str]:
    numbers = range(1, sheets + 1)
    parts = {f"worksheets/sheet{number}.xml": "worksheet" for number in numbers} | {"styles.xml": "styles"}
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in (parts | {"workbook.xml": "sheet.main"}).items()
    )
    tabs = "".join(
        f'<sheet name={quoteattr(f"{title} {n}" if n > 1 else title)} sheetId="{n}" r:id="rId{n}"/>'
        for n in numbers
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>'
        ),
        "_rels/.rels": _relations({"xl/workbook.xml": "officeDocument"}),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "xl/styles.xml": _STYLES,
    }


def _relations(parts: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
        for number, (name, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _batches(rows: Rows) -> Iterator[list[Sequence[Cell]]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH)):
        yield batch
