"""How much of a family name to keep."""

import unicodedata
from collections.abc import Iterable

from classroom.rosters.fingerprints import spelling
from classroom.rosters.names import is_shortened

MAX_START = 19


def shortest_start(family: str, others: Iterable[str]) -> str:
    """The least of a family name that sets a child apart from the others who share their given name."""
    own, others = spelling(family), [spelling(other) for other in others]
    if is_shortened(family):
        return family.rstrip(".")[:MAX_START] + "."
    if not own or not others:
        return ""
    # No start can tell a child from one with the same family name: their numbers and faces do that.
    rivals = [other for other in others if other != own]
    family = family[:MAX_START]
    for length in range(1, len(family)):
        start = family[:length]
        splits_a_letter = unicodedata.category(family[length]).startswith("M")
        if splits_a_letter or unicodedata.category(start[-1])[0] not in "LM":
            continue
        if not any(rival.startswith(spelling(start)) for rival in rivals):
            return f"{start}."
    return family
