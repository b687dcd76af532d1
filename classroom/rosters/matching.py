"""Finds which listed names belong to children who are already in a group."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from classroom.models import Student
from classroom.rosters.fingerprints import Fingerprint, spelling
from classroom.rosters.names import Name, is_shortened


class Match(NamedTuple):
    student: Student
    by_given_name_alone: bool
    rivals: list[Student]
    """All who fit the name just as well."""


class Known:
    """A child, under both their present name and the one that they were listed with."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self.listed = Fingerprint.from_key(student.roster_key)
        self.given, self.start = spelling(student.given_name), spelling(student.family_start)

    def fit(self, name: Name, theirs: Fingerprint) -> tuple[int, int, bool] | None:
        """How well a listed name fits this child: the greater the better."""
        if theirs.whole == self.listed.whole:
            return 3, 0, name.given == self.student.given_name
        # "Rose Marie" may have been divided as if Marie were her family name.
        words, count = str(name).split(), len(self.student.given_name.split())
        if count > len(name.given.split()) and spelling("".join(words[:count])) == self.given:
            name = Name(" ".join(words[:count]), " ".join(words[count:]))
            theirs = Fingerprint.of(name)
        family, same_accents = spelling(name.family), name.given == self.student.given_name
        if theirs.given != self.listed.given and spelling(name.given) != self.given:
            return None
        if theirs.family and self.listed.family:
            return (2, 0, same_accents) if theirs.family == self.listed.family else None
        if family and self.start:
            agree = family.startswith(self.start) or (
                is_shortened(name.family) and self.start.startswith(family)
            )
            return (1, min(len(self.start), len(family)), same_accents) if agree else None
        return 0, int(family == self.start), same_accents

    def resembles(self, name: Name, theirs: Fingerprint) -> bool:
        """Either name may have been corrected, but a shared family name alone means nothing."""
        if theirs.family and theirs.family == self.listed.family:
            return fuzz.ratio(spelling(name.given), self.given) >= 75
        return theirs.given == self.listed.given or spelling(name.given.split()[0]) == self.given


def match(names: Sequence[Name], students: Sequence[Student]) -> dict[int, Match]:
    """Pairs names with children one to one: the best fits first, then in the order that both were listed."""
    known = [Known(student) for student in sorted(students, key=lambda student: student.pk)]
    fits: dict[tuple[int, int, bool], dict[int, list[Student]]] = defaultdict(lambda: defaultdict(list))
    for index, name in enumerate(names):
        theirs = Fingerprint.of(name)
        for child in known:
            if fit := child.fit(name, theirs):
                fits[fit][index].append(child.student)
    matches: dict[int, Match] = {}
    taken: set[Student] = set()
    for fit in sorted(fits, reverse=True):
        rivals = {index: [s for s in those if s not in taken] for index, those in fits[fit].items()}
        for index, those in rivals.items():
            student = next((student for student in those if student not in taken), None)
            if student and index not in matches:
                matches[index] = Match(student, fit[0] == 0, those if fit[0] < 3 else [student])
                taken.add(student)
    return matches
