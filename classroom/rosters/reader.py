"""From a file or pasted text to children's names, with a reason for every row that is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.rosters import exclusions, limits
from classroom.rosters.columns import WHOLE_NAMES, Use, check_uses, find_uses
from classroom.rosters.decoding import decode
from classroom.rosters.errors import RosterError
from classroom.rosters.exclusions import Reason
from classroom.rosters.given_names import count_given_names
from classroom.rosters.names import Name, bare, comma_parts, split_name
from classroom.rosters.sheets import Line, Sheet, sheet_of
from classroom.rosters.text import read_text
from classroom.rosters.workbooks import read_workbook


@dataclass(frozen=True)
class LeftOut:
    row: int
    text: str
    reason: Reason


@dataclass(frozen=True)
class Roster:
    children: list[Name]
    left_out: list[LeftOut]


def read_roster(data: bytes) -> Roster:
    """The children in a file, or a RosterError that says why there are none."""
    sheet = open_file(data)
    return read_sheet(sheet, guess_uses(sheet))


def open_file(data: bytes) -> Sheet:
    """Goes by the contents, since a file's name is often wrong about them."""
    limits.check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _sheet_with_names({title: sheet_of(rows) for title, rows in read_workbook(data).items()})
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError(
            _("This is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV.")
        )
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise RosterError(_("We cannot read a PDF or a picture. Type or paste the names instead."))
    limits.check_row_number(max(data.count(b"\n"), data.count(b"\r")))
    return open_text(decode(data))


def open_text(text: str) -> Sheet:
    limits.check_size(len(text))
    return _checked(sheet_of(read_text(text)))


def guess_uses(sheet: Sheet) -> list[Use]:
    uses = find_uses(sheet)
    if set(uses) <= {Use.NONE}:
        raise _no_names()
    return uses


def read_sheet(sheet: Sheet, uses: Sequence[Use]) -> Roster:
    check_uses(uses)
    roster = Roster([], [])
    for line in sheet.lines:
        if line.left_out:
            roster.left_out.append(LeftOut(line.number, _text(line.cells), line.left_out))
            continue
        for name, cells in list(_names(line, uses)) or [(Name(""), [])]:
            if reason := exclusions.by_name(name, cells):
                roster.left_out.append(LeftOut(line.number, _text(cells or line.cells), reason))
            else:
                roster.children.append(name)
        limits.check_rows(len(roster.children))
    if not roster.children:
        raise _no_children(roster.left_out)
    return roster


def _names(line: Line, uses: Sequence[Use]) -> Iterator[tuple[Name, list[str]]]:
    """Each name in a line, with the cells that it came from."""
    used = [(use, cell) for use, cell in zip(uses, line.cells, strict=True) if cell and use != Use.NONE]
    if WHOLE_NAMES.isdisjoint(uses):
        given = " ".join(bare(cell) for use, cell in used if use == Use.GIVEN)
        family = " ".join(bare(cell) for use, cell in used if use == Use.FAMILY and cell not in ("-", "."))
        yield Name(given.strip(), family.strip()), [cell for _use, cell in used]
        return
    for use, cell in used:
        parts = comma_parts(bare(cell))
        if use == Use.SEVERAL:
            yield from ((split_name(part), [part]) for part in parts)
        elif use == Use.GIVEN_COMMA and len(parts) == 2:
            yield Name(*parts), [cell]
        else:
            yield split_name(bare(cell), family_first=use == Use.FAMILY_FIRST), [cell]


def _text(cells: Sequence[str]) -> str:
    return ", ".join(filter(None, cells))


def _sheet_with_names(sheets: dict[str, Sheet]) -> Sheet:
    def has_given_names(sheet: Sheet) -> bool:
        return any(count_given_names(sheet.values(index)) for index in range(len(sheet.columns)))

    filled = {
        title: sheet for title, sheet in sheets.items() if any(map(sheet.values, range(len(sheet.columns))))
    }
    likely = {title: s for title, s in filled.items() if s.has_name_headings or has_given_names(s)} or filled
    if len(set(likely.values())) > 1:
        raise RosterError(
            _("More than one sheet could hold the names: %(sheets)s. Copy the names from one and paste them.")
            % {"sheets": ", ".join(likely)}
        )
    fullest = max((likely or sheets).values(), key=lambda sheet: len(sheet.lines), default=Sheet((), ()))
    return _checked(fullest)


def _checked(sheet: Sheet) -> Sheet:
    if not sheet.lines:
        raise RosterError(_("The list is empty."))
    if not sheet.columns:
        raise _no_names()
    return sheet


def _no_names() -> RosterError:
    return RosterError(
        _("We found no children’s names. Put one name on each line, or under a heading such as “First name”.")
    )


def _no_children(left_out: list[LeftOut]) -> RosterError:
    rows = [row for row in left_out if row.reason not in (Reason.TITLE, Reason.HEADINGS)]
    if not rows:
        return _no_names()
    return RosterError(
        _("We found no children’s names. Row %(row)d, “%(text)s”, was left out: %(reason)s.")
        % {"row": rows[0].row, "text": rows[0].text, "reason": rows[0].reason.label}
    )
