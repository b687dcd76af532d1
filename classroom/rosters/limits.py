"""How large a list may be. Each limit is checked before the work that it guards."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from classroom.rosters.errors import RosterError

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_ROWS = 5_000
# Spreadsheets keep empty rows that were once formatted, so those have a looser limit.
MAX_ROW_NUMBER = 70_000
# A preview has a tick box for each name, and Django accepts 1,000 fields in a form.
MAX_PREVIEW_ROWS = 600
MAX_COLUMNS = 500
MAX_WORKBOOK_PARTS = 200
# Reading a workbook takes time for each XML tag, however well the tags compress.
MAX_WORKBOOK_TAGS = 500_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(
            _("The file is larger than %(limit)d MB. Save just the names, and try again.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise RosterError(
            _("The workbook unpacks to more than %(limit)d MB. Copy the names and paste them instead.")
            % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
        )


def check_workbook(*, parts: int = 0, tags: int = 0) -> None:
    if parts > MAX_WORKBOOK_PARTS or tags > MAX_WORKBOOK_TAGS:
        raise RosterError(
            _("The workbook has too many sheets, rows or cells. Copy the names and paste them instead.")
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise RosterError(
            _("The list has more than %(limit)s rows. Keep just the children you want to add.")
            % {"limit": number_format(MAX_ROWS, force_grouping=True)}
        )


def check_row_number(number: int) -> None:
    if number > MAX_ROW_NUMBER:
        check_rows(number)


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise RosterError(
            _("The list has more than %(limit)d columns. Keep just the columns with names.")
            % {"limit": MAX_COLUMNS}
        )


def check_preview(count: int) -> None:
    if count > MAX_PREVIEW_ROWS:
        raise RosterError(
            _("The list has %(count)d entries, far more than a group holds. Keep just this group’s children.")
            % {"count": count}
        )
