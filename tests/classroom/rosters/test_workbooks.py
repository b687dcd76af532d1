import io
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from classroom.rosters.errors import RosterError
from classroom.rosters.reader import read_roster

CLASS = [("First name", "Last name"), ("Ada", "Lindqvist"), ("Mei", "Tan")]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(old, new, stated_size=None):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook(Robins=CLASS))) as source, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        assert old in source.read(SHEET)
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(old, new) if part == SHEET else source.read(part))
        if stated_size:
            copy.getinfo(SHEET).file_size = stated_size
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        workbook(Notes=[("Exported for the autumn term",)], Empty=[], Robins=CLASS),
        workbook(Old=[("Name",), ("Gus",)], Robins=CLASS, hidden=["Old"]),
        workbook(Robins=[(), (), *((None, None, *row) for row in CLASS)]),
        workbook(Robins=CLASS[1:]),
        edited(b'ref="A1:B3"', b'ref="A1:A1"'),
        edited(b"</sheetData>", b'<row r="999999999999"/></sheetData>'),
    ],
    ids=["other sheets", "hidden sheet", "offset", "no headings", "wrong size", "far empty row"],
)
def test_the_children_are_found_wherever_they_are(data):
    assert list(map(str, read_roster(data).children)) == ["Ada Lindqvist", "Mei Tan"]


def test_two_sheets_of_names_are_not_chosen_between():
    with pytest.raises(RosterError, match="Robins, Wrens"):
        read_roster(workbook(Robins=CLASS, Wrens=[("Name",), ("Gus",)]))


def test_a_workbook_is_held_to_the_limit_on_rows():
    with pytest.raises(RosterError, match="5,000 rows"):
        read_roster(workbook(Robins=[("Ada",)] * 5001))


def test_countless_empty_cells_are_refused_unparsed():
    with pytest.raises(RosterError, match="too many sheets, rows or cells"):
        read_roster(edited(b"</sheetData>", b"<row/>" * 600_000 + b"</sheetData>"))


def test_xml_entities_are_not_expanded():
    with pytest.raises(RosterError, match="damaged"):
        read_roster(edited(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))


@pytest.mark.parametrize(("stated_size", "cause"), [(None, "unpacks to more than 20 MB"), (900, "damaged")])
def test_a_zip_bomb_is_not_unpacked_even_if_it_lies_about_its_size(stated_size, cause):
    bomb = edited(b"</sheetData>", b" " * 30_000_000, stated_size)
    tracemalloc.start()
    try:
        with pytest.raises(RosterError, match=cause):
            read_roster(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
