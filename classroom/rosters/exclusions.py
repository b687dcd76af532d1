"""Why a row is not a child."""

import re

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from classroom.rosters.folding import fold, phrases
from classroom.rosters.given_names import count_given_names, starts_with_given_name
from classroom.rosters.headings import Heading, looks_like_heading, names_a_name_column
from classroom.rosters.names import Name, could_be_name

MAX_GIVEN_LENGTH = 50
MAX_NAME_LENGTH = 80
MAX_NAME_WORDS = 6
MAX_GIVEN_NAMES = 4


class Reason(TextChoices):
    TITLE = "title", _("A title, note or total")
    HEADINGS = "headings", _("Column headings")
    ADULT = "adult", _("An adult")
    INACTIVE = "inactive", _("Marked as inactive or as having left")
    TEST = "test", _("A test account")
    REPEAT = "repeat", _("The same name and ID as an earlier row")
    NO_NAME = "no-name", _("No name")
    NO_GIVEN_NAME = "no-given-name", _("No first name")
    NOT_A_NAME = "not-a-name", _("Has digits or signs that are not part of a name")
    LOST_LETTERS = "lost-letters", _("Some letters were lost when the file was saved; type this name instead")
    TOO_LONG = "too-long", _("Too long, or more than one name; put each child on a separate line")


ADULT_ROLES = phrases("""
    teacher, staff, aide, ta, assistant, administrator, admin, principal, parent, guardian, relative, proctor,
    observer, designer, instructor, tutor, owner, faculty, counselor, substitute, lehrer, lehrerin, lehrkraft,
    eltern, enseignant, enseignante, professeur, profesor, profesora, docente, maestro, maestra
""")
ADULT_TITLES = phrases("mr, mrs, ms, miss, mx, dr, herr, frau, mme, madame, monsieur, sra, señor, señora")
INACTIVE = phrases("""
    tobedeleted, deleted, inactive, withdrawn, left, leaver, dropped, transferred, transferred out, archived,
    suspended, disabled, inaktiv, abgemeldet, inactif, radié, inactivo, baja
""")
NO = phrases("false, no, n, 0, nein, non, falsch, faux, falso")
TEST_NAMES = phrases("""
    test student, student test, demo student, sample student, test pupil, test user, test test, test account,
    testschüler, test schüler, élève test, estudiante de prueba, de prueba estudiante
""")
LABELS = phrases("""
    points possible, average, mean, median, sum, count, subtotal, boys, girls, n a, none, null, nan, unknown,
    tbc, tbd, true, false, summe, gesamt, durchschnitt, moyenne, promedio, jungen, mädchen, filles, garçons
""")
ALSO_FAMILY_NAMES = phrases("parent, lehrer")
NOTE_WORDS = phrases("""
    class, list, roster, register, total, totals, printed, exported, generated, report, school, term, grade,
    year, group, room, students, pupils, children, confidential, export, note, notes, average, klasse,
    klassenliste, schule, liste, classe, école, élèves, lista, clase, escuela, colegio, alumnos, grupo
""")


def by_column(heading: Heading | None, cell: str) -> Reason | None:
    """What a role or status column says against its row."""
    if heading in (Heading.ROLE, Heading.STATUS):
        value = fold(cell).removesuffix("enrollment")
        if ADULT_ROLES.intersection(value.split()) and value != "student":
            return Reason.ADULT
        if value in INACTIVE:
            return Reason.INACTIVE
    if heading is Heading.ENABLED and fold(cell) in NO:
        return Reason.INACTIVE
    return None


def by_name(name: Name, cells: list[str]) -> Reason | None:
    """What speaks against a name, read from these cells."""
    written = " ".join(cells)
    words = fold(str(name)).split()
    if not written:
        return Reason.NO_NAME
    if " ".join(words) in TEST_NAMES:
        return Reason.TEST
    if all(map(names_a_name_column, cells)):
        return Reason.HEADINGS
    if _is_adult(written, words):
        return Reason.ADULT
    if all(map(_is_label, cells)):
        return Reason.TITLE
    if re.search(r"\ufffd|\w\?+\w|(?:^| )\?", written):
        return Reason.LOST_LETTERS
    if re.search(r"[^\W\d] (?:/|&|and) [^\W\d]", str(name)):
        return Reason.TOO_LONG
    if not could_be_name(str(name)):
        return Reason.NOT_A_NAME
    if not any(map(str.isalpha, name.given)):
        return Reason.NO_GIVEN_NAME
    long_words = [word for word in str(name).split() if len(word) > 3]
    if len(str(name)) > MAX_NAME_LENGTH or len(name.given) > MAX_GIVEN_LENGTH:
        return Reason.TOO_LONG
    if len(long_words) > MAX_NAME_WORDS or count_given_names(words) > MAX_GIVEN_NAMES or "," in name.given:
        return Reason.TOO_LONG
    return None


def _is_adult(written: str, words: list[str]) -> bool:
    asides = fold(" ".join(re.findall(r"\(.*?\)| [-–] .*", written))).split()
    return (len(words) > 1 and words[0] in ADULT_TITLES) or not ADULT_ROLES.isdisjoint(asides)


def _is_label(cell: str) -> bool:
    text = fold(re.sub(r"\(.*\)|<.*>|\S+@\S+", "", cell))
    if text in LABELS or cell.endswith(":"):
        return True
    # Ada Class and Ben List are children.
    if any(map(starts_with_given_name, text.split())) and len(text.split()) == 2:
        return False
    if " " in text:
        text = " ".join(word for word in text.split() if word not in ALSO_FAMILY_NAMES)
    return looks_like_heading(text) or not NOTE_WORDS.isdisjoint(text.split())
