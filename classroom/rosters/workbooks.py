"""Reads an xlsx, xls or ods workbook, without trusting what it says about sizes."""

import io
import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _

from classroom.rosters import limits
from classroom.rosters.errors import RosterError
from classroom.rosters.tables import Row, table

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READER = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """Each visible sheet's rows, by its title."""
    try:
        plain = _unpacked(data) if data.startswith(ZIP) else data
        printed = subprocess.run(READER, input=plain, capture_output=True, check=True, timeout=20).stdout
    except RosterError:
        raise
    except Exception as error:  # zipfile fails on a damaged file with almost any exception.
        raise RosterError(
            _("The workbook is damaged, has a password, or has too many cells. Paste the names instead.")
        ) from error
    return {title: table(rows) for title, rows in json.loads(printed).items()}


def _unpacked(data: bytes) -> bytes:
    """A copy without compression, so that nothing can inflate to more than was checked."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
        limits.check(unpacked=sum(part.file_size for part in packed.infolist()))
        for part in packed.infolist():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("unusual compression")
            with packed.open(part) as stream:
                plain.writestr(part.filename, stream.read(part.file_size))
    return copy.getvalue()
