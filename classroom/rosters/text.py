"""Splits text into rows and cells, finding out what separates them."""

import csv
import io
import re
from itertools import islice

from django.utils.translation import gettext as _

from classroom.rosters import limits
from classroom.rosters.errors import RosterError
from classroom.rosters.headings import NAMES, heading_of
from classroom.rosters.names import comma_parts, could_be_name
from classroom.rosters.tables import Row, table

SEPARATORS = "\t;|,"
NO_SEPARATOR = "\x1f"


def read_text(text: str) -> list[Row]:
    if text.startswith("%PDF") or re.search("[\x01-\x08]", text):
        raise RosterError(
            _("This is a PDF, a picture or some other file that is not a list. Paste the names.")
        )
    if re.match(r"\s*(<[!?a-zA-Z]|\{|\[\s*[\[{\"])", text):
        raise RosterError(_("This is a web page or a data file, not a list. Use a CSV, text or .xlsx file."))
    text = re.sub("\r\n|[\r\v\f\x85\u2028\u2029]", "\n", text.replace("\0", ""))
    if declared := re.match(r'"?sep=([^"\s]|\t)"?[,;]*\n', text):
        return _split(text[declared.end() - 1 :], declared[1])
    lines = [line[:5_000] for line in islice(filter(str.strip, text.split("\n")), 60)]
    separator = _separator(lines)
    if separator == NO_SEPARATOR and len(lines) > 1 and all(re.search(r"\S {2,}\S", line) for line in lines):
        return _split(re.sub(r" {2,}", "\t", re.sub(r"(?m)^ +", "", text)), "\t")
    rows = _split(text, separator)
    if len(rows) == 1 and all(could_be_name(cell) and not heading_of(cell) for cell in rows[0].filled):
        return table((number, [cell]) for number, cell in enumerate(rows[0].filled, 1))
    return rows


def _separator(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    used: list[str] = [each for each in SEPARATORS if 2 * sum(each in row for row in unquoted) >= len(lines)]
    for mark in used + list(SEPARATORS):
        for line in (line for line in lines if mark in line):
            headings = [heading_of(cell.strip('" ')) for cell in line.split(mark)]
            # In "Schüler, Wren" the word is a family name.
            if NAMES.intersection(headings) and (all(headings) or ", " not in line or len(headings) > 2):
                return mark
    if used != [","]:
        return used[0] if used else NO_SEPARATOR
    # People put a space after a comma, in "Tan, Mei" and in "Ada, Ben, Mei". Programs do not.
    parts = [comma_parts(line) for line in unquoted if "," in line]
    is_typed = len(lines) == 1 or not any(re.search(r",\S", line) for line in unquoted)
    is_table = len(parts) > 1 and {len(each) for each in parts} == {len(parts[0])} and len(parts[0]) > 2
    are_names = all(could_be_name(part.replace("&", "")) for each in parts for part in each[1:])
    return NO_SEPARATOR if is_typed and are_names and not is_table and len(lines[0]) < 150 else ","


def _split(text: str, separator: str, *, strict: bool = True) -> list[Row]:
    """Allows a stray quotation mark, unless it would swallow the lines below it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        filled = ((number, cells) for number, cells in enumerate(reader, 1) if any(map(str.strip, cells)))
        records = list(islice(filled, limits.MAX_ROWS + 1))
    except csv.Error:
        if strict:
            return _split(text, separator, strict=False)
        raise RosterError(_("The list has a very long cell, or an unclosed quotation mark.")) from None
    limits.check(rows=len(records))
    width = column = 0
    for position, (number, cells) in enumerate(records):
        if not strict and any("\n" in cell for cell in cells):
            raise RosterError(
                _("Row %(row)d opens a quotation mark that is never closed. Remove it and try again.")
                % {"row": number}
            )
        # An unquoted "Tan, Mei" makes its row longer than the headings.
        if width and len(cells) == width + 1 and could_be_name(cells[column + 1]):
            name = ", ".join(cells[column : column + 2])
            if cells[-1] or name in text[:100_000]:
                cells[column : column + 2] = [name]
        elif separator == "," and position < 40:
            named = [index for index, cell in enumerate(cells[:20]) if heading_of(cell) in NAMES]
            if named:
                width, column = (len(cells), named[0]) if len(named) == 1 < len(cells) else (0, 0)
    return table(records)
