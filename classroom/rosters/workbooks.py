"""Reads the visible sheets of an .xlsx workbook, without trusting what its zip says about sizes."""

import io
import warnings
from collections.abc import Iterable
from itertools import islice
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook

from classroom.rosters import limits
from classroom.rosters.errors import RosterError
from classroom.rosters.tables import Row, table


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """Each visible sheet's rows, by its title."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(_unpacked(data))
    except RosterError:
        raise
    except Exception as error:
        # A damaged workbook fails anywhere in zipfile, the XML parser or openpyxl, with any exception.
        raise RosterError(
            _("The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.")
        ) from error


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression, so that openpyxl cannot be made to inflate more than was checked."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
        parts = packed.infolist()
        limits.check_workbook(parts=len(parts))
        limits.check_unpacked_size(sum(part.file_size for part in parts))
        tags = 0
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("unusual compression")
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            tags += content.count(b"<")
            limits.check_workbook(tags=tags)
            plain.writestr(part.filename, content)
    return copy


def _sheets(file: io.BytesIO) -> dict[str, list[Row]]:
    workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    limits.check_workbook(parts=len(workbook.worksheets))
    sheets: dict[str, list[Row]] = {}
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs state a wrong size, which would cut the list short.
            sheet.reset_dimensions()
            sheets[sheet.title] = table(_numbered_cells(sheet.iter_rows(values_only=True)))
    return sheets


def _numbered_cells(rows: Iterable[tuple[object, ...]]) -> Iterable[tuple[int, list[str]]]:
    for number, values in enumerate(islice(rows, 2**20), 1):
        if values.count(None) < len(values):
            limits.check_row_number(number)
            yield number, ["" if value is None else str(value) for value in values]
