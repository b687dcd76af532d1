"""What a column's heading says that it holds."""

import re
from enum import Enum, auto
from functools import cache

from classroom.rosters.folding import fold, phrases


class Heading(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    NAME = auto()  # A whole name, or whichever half the other columns lack
    WHOLE = auto()
    FAMILY_FIRST = auto()
    CALLED = auto()
    ROLE = auto()
    STATUS = auto()
    ENABLED = auto()
    ID = auto()
    OTHER = auto()


NAME_HEADINGS = frozenset(
    {Heading.GIVEN, Heading.FAMILY, Heading.NAME, Heading.WHOLE, Heading.FAMILY_FIRST, Heading.CALLED}
)

_GIVEN = phrases("""
    first name, first, given name, given, forename, christian name, f name, vorname, rufname, prénom,
    primer nombre, nombre de pila, voornaam, roepnaam, imię, förnamn, fornavn, etunimi, primeiro nome, имя
""")
_FAMILY = phrases("""
    last name, last, family name, family, surname, second name, lname, last initial, nachname, familienname,
    zuname, nom de famille, nom d'usage, apellido, primer apellido, apellido 1, apellido paterno, achternaam,
    nazwisko, efternamn, etternavn, efternavn, sukunimi, cognome, sobrenome, apelido, фамилия, soyadı
""")
_NAME = phrases("name, nom, nombre, nome, naam, namn, navn, nimi, jméno, adı, 姓名, 名前, 氏名, 이름, الاسم")
_CHILD = phrases("""
    student, pupil, child, children, learner, kid, schüler, schülerin, schülerinnen, kind, kinder, élève,
    enfant, étudiant, alumno, alumna, alumnado, estudiante, leerling
""")
_FILLER = phrases(
    "s, a, as, e, in, innen, of, the, and, y, und, et, de, del, des, du, l, la, legal, required"
)
_WORDS = {
    Heading.GIVEN: _GIVEN,
    Heading.FAMILY: _FAMILY,
    Heading.SECOND_FAMILY: phrases("segundo apellido, apellido 2, apellido materno"),
    Heading.NAME: _NAME,
    Heading.WHOLE: phrases("""
        full name, whole name, display name, nom complet, nombre completo, vollständiger name,
        vor und nachname, first and last name
    """)
    | {f"{given} {family}" for given in _GIVEN | _NAME for family in _FAMILY}
    | {"prenom nom", "vorname name", "first name last name"},
    Heading.FAMILY_FIRST: frozenset(f"{family} {given}" for given in _GIVEN for family in _FAMILY | _NAME)
    | phrases("apellidos nombre, surname name, sortable name, cognome nome"),
    Heading.CALLED: phrases("preferred name, nickname, known as, chosen name"),
    Heading.ROLE: phrases("role, user role, type, user type, rolle, rol, fonction, funktion"),
    Heading.STATUS: phrases("status, enrollment status, enrolment status, enroll status, statut, estado"),
    Heading.ENABLED: phrases("enabled user, enabled, active, aktiv, actif, activo"),
    Heading.ID: phrases("id, number, sis id, sis user id, sourced id, user id, upn, admission number"),
    Heading.OTHER: phrases("""
        no, nr, n, grade, grade level, class, year, year group, group, reg group, form, section, room,
        homeroom, house, level, gender, sex, age, dob, birthday, birth date, date, email, mail, phone,
        address, username, login, password, notes, comments, score, points, total, middle, middle name,
        klasse, geschlecht, geburtsdatum, classe, sexe, niveau, curso, grupo, clase, unidad, sexo, edad,
        correo, segundo nombre
    """),
}
# A heading with one of these words is about something other than the child's name.
_OTHER_WORDS = phrases("""
    id, email, password, teacher, parent, guardian, contact, mother, father, school, course, section, class,
    middle, user, lehrer, eltern, enseignant, responsable, tutor, profesor, birth, naissance, nacimiento
""")
_HEADING_WORDS = phrases("name, names, nom, nombre, column, spalte, colonne, columna, field, unnamed")


def _key(folded: str) -> str:
    """The same for "Student's first name(s)", "first_name" and "FirstName"."""
    words = [word.removesuffix("s") for word in folded.split() if word not in _FILLER]
    return "".join(word for word in words if word not in _CHILD)


@cache
def _headings() -> dict[str, Heading]:
    return {_key(phrase): heading for heading, words in reversed(_WORDS.items()) for phrase in words}


def heading_of(cell: str) -> Heading | None:
    if not cell or len(cell) > 60:
        return None
    folded = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))
    if folded == "l name":
        return Heading.FAMILY
    key = _key(folded)
    if not key:
        return Heading.WHOLE if any(word.removesuffix("s") in _CHILD for word in folded.split()) else None
    for spelling in (key, key.removeprefix("student"), re.sub(r"^preferred|\d$", "", key)):
        if heading := _headings().get(spelling):
            return heading
    if "(" in cell[1:]:
        return heading_of(cell[: cell.rindex("(")])
    return Heading.OTHER if _OTHER_WORDS.intersection(folded.split()) else None


def names_a_name_column(cell: str) -> bool:
    return heading_of(cell) in NAME_HEADINGS


def looks_like_heading(cell: str) -> bool:
    words = re.sub(r"\d", "", fold(cell)).split()
    return heading_of(cell) is not None or not _HEADING_WORDS.isdisjoint(words)
