import json
import unicodedata
from pathlib import Path

import pytest

from classroom.rosters.columns import UnclearColumns, Use
from classroom.rosters.errors import RosterError
from classroom.rosters.exclusions import Reason
from classroom.rosters.names import Name
from classroom.rosters.reader import open_text, read_roster, read_sheet

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
CLEAN = "First name,Last name\nAda,Lindqvist\nStéphane,Okoro\nMei,Tan\n"
BODY = CLEAN.partition("\n")[2]
THREE = [Name("Ada", "Lindqvist"), Name("Stéphane", "Okoro"), Name("Mei", "Tan")]


def children(text, encoding="utf-8"):
    return read_roster(text.encode(encoding)).children


def rows(pattern, heading=""):
    lines = [pattern.format(n=n, g=name.given, f=name.family) for n, name in enumerate(THREE, 1)]
    return "\n".join([heading, *lines])


@pytest.mark.parametrize("file", [file for file, names in EXPECTED.items() if names])
def test_each_sample_gives_its_children(file):
    assert [str(name) for name in read_roster((CASES / file).read_bytes()).children] == EXPECTED[file]


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ", " , ", "    ", " ")),
        *(CLEAN.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", "\n\n", ",,\n", "\0\n", "\n,\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Students\nTeacher,Hana Weiss\n\n" + CLEAN + "\nTotal,3\nPrinted by the office\n",
        CLEAN.replace("Mei", "First name,Last name\nMei"),
        "Ada,Lindqvist\nFirst name,Last name\nStéphane,Okoro\nMei,Tan\n",
        CLEAN.replace("Ada", "\x1b[31mAda\x1b[0m"),
        CLEAN.replace("Ada", "Ada 👩\u200d🔬 ✅"),
        CLEAN.replace("Ada", "\u200bAda\xa0"),
        CLEAN.replace("First name", '"First\nname"'),
        CLEAN.encode().decode("cp1252"),
        unicodedata.normalize("NFD", CLEAN),
        BODY,
        "Robins\n" + BODY,
        "Column1,Column2\n" + BODY,
        rows("{f}\t{g}"),
        rows("{f}, {g}"),
        rows("{g}, {f}"),
        rows("{f} {g}"),
        rows('"{f}, {g}"'),
        rows("{f}, {g}", "Name"),
        rows("{f}, {g},{n}", "Name,ID"),
        rows("{f}, {g},", "Student,Notes"),
        rows("{g} {f},Robins,", "Student,Class"),
        rows("{f} {g}", "Nom et prénom"),
        rows("{n},{g},{f},2B,F,Robins"),
        rows("{n};{g};{f}", "Sorszám;Keresztnév;Vezetéknév"),
        rows("{n}) {g} {f}", "Class list"),
        rows("{n}.\t{g} {f}", "Mrs Weiss's class"),
        rows("• {g} {f} (2B)", "Robins\n"),
        rows("{g} {f} <child{n}@example.org>"),
        rows("| {g} | {f} |", "| First | Last |\n|---|---|"),
        rows('="{g}",="{f}"', "first_name,last_name"),
        rows("Hana,Weiss,{g},{f}", "Parent first name,Parent last name,Student first name,Student last name"),
        rows("9,{n},{f},X,{g}", "School_id,Student_id,Last_name,Middle_name,First_name"),
        rows("{g} {f},{g}", "Name,First name"),
        "Lindqvist, Ada; Okoro, Stéphane; Tan, Mei",
        "Ada Lindqvist, Stéphane Okoro and Mei Tan",
    ],
)
def test_ordinary_variations_give_the_same_children(text):
    assert children(text) == THREE


@pytest.mark.parametrize(
    "heading",
    [
        "FIRSTNAME,LASTNAME",
        "Given name(s),Family name",
        "Legal Forename,Legal Surname",
        "Child's first name *,Child's last name *",
        "Name,Surname",
        "Vorname,Name",
        "Prénom,Nom",
        "Prénom de l'élève,Nom de famille",
        "Nombre,Apellidos",
        "Imię,Nazwisko",
        "fname,lname",
    ],
)
def test_headings_are_known_in_several_languages_and_spellings(heading):
    assert children(f"{heading}\nZorka,James\n") == [Name("Zorka", "James")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(
            (encoding, ["Stéphane Müller", "Chloé Peña", "Jörg Groß"])
            for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850")
        ),
        ("mac_roman", ["Stéphane Okoro"]),
        ("mac_roman", ["Lucía Ibáñez"]),
        ("cp1252", ["Seán O’Brien", "Zoë D’Arcy", "Søren Ågård", "João Conceição"]),
        ("cp1250", ["Łukasz Wałęsa", "Michał Żak"]),
        ("cp1250", ["Jiří Dvořák", "Tomáš Černý"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Şahin"]),
    ],
)
def test_old_encodings_keep_every_letter(encoding, names):
    assert list(map(str, children("\n".join(["Name", *names]), encoding))) == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Анна Иванова", "Сергей Петров", "Мария Смирнова"]),
        ("cp1253", ["Μαρία Παπαδάκη", "Νίκος Γεωργίου"]),
        ("cp1256", ["محمد علي", "فاطمة حسن"]),
        ("cp1255", ["נועה כהן", "דוד לוי"]),
        ("gb18030", ["李明", "王芳", "张伟"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
        ("cp949", ["김민준", "이서연"]),
    ],
)
def test_other_scripts_in_old_encodings_are_right_or_refused(encoding, names):
    try:
        outcome = list(map(str, children("\n".join(["Name", *names]), encoding)))
    except RosterError as error:
        outcome = "encoding" in str(error)
    assert outcome in (names, True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada, Ben, Chloé", ["Ada", "Ben", "Chloé"]),
        ("Zorka,Wren,Idris", ["Zorka", "Wren", "Idris"]),
        ("Ada, Ben", ["Ada", "Ben"]),
        ("Zorka and Wren", ["Zorka", "Wren"]),
        ("Ada, Ben, and Chloé", ["Ada", "Ben", "Chloé"]),
        ("Ada, Ben, Chloé.", ["Ada", "Ben", "Chloé"]),
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
        ("Ada", ["Ada"]),
        ("Ada,\nBen,\nChloé", ["Ada", "Ben", "Chloé"]),
        ("Ava S.\nAva K", ["Ava S.", "Ava K"]),
        ("Ada Child\nBen List\nZorka Last", ["Ada Child", "Ben List", "Zorka Last"]),
        ("Ada,Child\nBen,Last\nMei,Tan", ["Ada Child", "Ben Last", "Mei Tan"]),
        ("First,Last\nZorka,Class\nWren,Null", ["Zorka Class", "Wren Null"]),
        (
            "सीमा शर्मा\nعلی\u200cرضا\n山田 太郎\nKaʻiulani",
            ["सीमा शर्मा", "علی\u200cرضا", "山田 太郎", "Kaʻiulani"],
        ),
        ("Blum, Zorka\nSchüler, Wren\nTan, Mei", ["Zorka Blum", "Wren Schüler", "Mei Tan"]),
        ("Zorka Parent\nWren Blum", ["Zorka Parent", "Wren Blum"]),
        ("DUPONT Marie\nLE GALL Yann", ["Marie DUPONT", "Yann LE GALL"]),
        ("King, Jr., Otto\nTan, Mei", ["Otto King Jr.", "Mei Tan"]),
        ("Nombre;Primer apellido;Segundo apellido\nLucía;García;Ibáñez", ["Lucía García Ibáñez"]),
    ],
)
def test_typed_lists_give_the_children_meant(text, names):
    assert list(map(str, children(text))) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Zorka,Blum\nWren,Idris", "No heading says which"),
        ("Lindqvist,Ada,F", "No heading says which"),
        ("Lindqvist, Ada", "No heading says which"),
        ("Lindqvist, Ada, Okoro, Ben", "No heading says which"),
        ("Ada, Ben\nChloé, Dan", "one child or two"),
        ("Ada, Ben, Chloé\nDan, Eve", "different children"),
        ("Ada Lindqvist,Hana Lindqvist\nMei Tan,Zorka Tan", "No heading says which"),
        ("Name,Name\nAda,Ben", "More than one column"),
        ("Surname\nTan\nOkoro", "family names"),
        ("Fruit,Price\nApple,3\nPear,4", "whether “Fruit” holds names"),
    ],
)
def test_an_ambiguous_list_is_not_guessed_at(text, cause):
    with pytest.raises(UnclearColumns, match=cause):
        children(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((CASES / "empty.csv").read_bytes(), "empty"),
        ((CASES / "no-names.csv").read_bytes(), "no children’s names"),
        (b"First name,Last name", "no children’s names"),
        (b"Teacher name,Room\nHana Weiss,12", "no children’s names"),
        (b'Name,Note\nAda,"oops\nBen,fine\n', "Row 2 opens a quotation mark"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", r"old \.xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<html><table>", "web page"),
        (b"\x7fELF\x02\x01\x01", "not a text file"),
        (b"Ada\n" * 5001, "5,000 rows"),
        (b"a" * (5 * 2**20 + 1), "5 MB"),
        (b"\xe9\n" * 2_000_000, "5,000 rows"),
        (b"Ada Ben Chloe Dan Eve", "more than one name"),
        (b"Ada," * 600, "500 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(data)


def test_every_row_that_is_left_out_has_its_number_and_reason():
    lines = {
        "Room 12": Reason.TITLE,
        "ID,First name,Last name,Role,Status": Reason.HEADINGS,
        "1,Ada,Tan,student,active": None,
        "1,Ada,Tan,student,": Reason.REPEAT,
        "2,Hana,Weiss,teacher,": Reason.ADULT,
        "3,Mr Otto,Weiss,,": Reason.ADULT,
        "4,Gus,Gone,student,withdrawn": Reason.INACTIVE,
        "5,Test,Student,,": Reason.TEST,
        "6,,,,": Reason.NO_NAME,
        "7,,Okoro,,": Reason.NO_GIVEN_NAME,
        "8,=1+1,Okoro,,": Reason.NOT_A_NAME,
        "9,St?phane,Okoro,,": Reason.LOST_LETTERS,
        f"10,{'a' * 51},Okoro,,": Reason.TOO_LONG,
        '11,"Ben\nMei",Okoro,,': Reason.TOO_LONG,
    }
    roster = read_roster("\n".join(lines).encode())
    assert roster.children == [Name("Ada", "Tan")]
    expected = [(number, reason) for number, reason in enumerate(lines.values(), 1) if reason]
    assert [(row.row, row.reason) for row in roster.left_out] == expected


@pytest.mark.parametrize(
    ("text", "uses", "names"),
    [
        ("Blum,Zorka", [Use.FAMILY, Use.GIVEN], [Name("Zorka", "Blum")]),
        ("Blum,Zorka", [Use.WHOLE, Use.WHOLE], [Name("Blum"), Name("Zorka")]),
        ("Blum Zorka", [Use.FAMILY_FIRST], [Name("Zorka", "Blum")]),
        ("Mary Jane", [Use.GIVEN], [Name("Mary Jane")]),
        ("Ada, Ben\nMei", [Use.SEVERAL], [Name("Ada"), Name("Ben"), Name("Mei")]),
    ],
)
def test_the_teacher_can_say_what_the_columns_hold(text, uses, names):
    assert read_sheet(open_text(text), uses).children == names
