"""What can be a name, and where its given part ends and its family part begins."""

import re
import unicodedata
from dataclasses import dataclass

from classroom.rosters.folding import fold, phrases

PUNCTUATION = frozenset(" -‐‑–'’‘`´.,·・、，\u200c\u200d")
LIST_MARKER = re.compile(r"^(?:[(#]?\d{1,4}(?:\s?[.):\-–]+\s*|\s+)|[-–—*]\s+|[•·▪◦●☐]\s*|-(?=\w))")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*@[^<>]*>|(?<= )[\"“][^\"“”]*[\"”]|(?<= )\S+@\S+$|\*+$")
EMOJI = re.compile("(?:[\u2600-\u27bf\u2b50\U0001f300-\U0001faff][\u200d\ufe0f]*)+")
SUFFIXES = phrases("jr, sr, ii, iii, iv")
# Vietnamese names begin with the family name, which many children share.
LEADING_FAMILY_NAMES = phrases("nguyễn, trần, lê, phạm, huỳnh, hoàng, phan, vũ, võ, đặng, bùi, đỗ, ngô")
NOTE_WORDS = phrases("""
    class, roster, total, totals, subtotal, average, printed, exported, generated, report, school, term,
    grade, year, group, room, students, pupils, boys, girls, notes, klasse, klassenliste, classe, lista, clase
""")


@dataclass(frozen=True)
class Name:
    given: str
    family: str = ""

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()


def bare(cell: str) -> str:
    """A cell without the numbering, emoji, nickname or address written around the name."""
    text = LIST_MARKER.sub("", EMOJI.sub("", cell).strip())
    return " ".join(ASIDE.sub(" ", text).split()).strip(" ,;")


def could_be_name(cell: str) -> bool:
    # "s/o" and "A/P" mean "son of" and "daughter of".
    text = re.sub(r"(?<= \w)/(?=\w\.? )", "", bare(cell[:200]))
    return any(map(str.isalpha, text)) and all(
        character in PUNCTUATION or unicodedata.category(character)[0] in "LM" for character in text
    )


def comma_parts(text: str) -> list[str]:
    """The parts around commas, leaving "Jr" with the part before it."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and fold(part) in SUFFIXES:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def split_name(text: str, *, family_first: bool = False) -> Name:
    """Divides a whole name. A comma or a family name in capitals settles the order."""
    first, *rest = comma_parts(text) or [""]
    if rest:
        return Name(", ".join(rest), first)
    words = first.split()
    if len(words) < 2:
        return Name(first)
    capitals = [word for word in words if word.isupper() and "." not in word]
    # Two capitals alone are more likely to be what a child is called, as in "AJ Smith".
    if len("".join(capitals)) > 2 and words[: len(capitals)] == capitals != words:
        return Name(" ".join(words[len(capitals) :]), " ".join(capitals))
    if family_first:
        return Name(words[-1], " ".join(words[:-1]))
    if fold(words[0]) in LEADING_FAMILY_NAMES or unicodedata.east_asian_width(first[0]) == "W":
        return Name(first)
    # Nothing says whether a middle word is a given name, and a family name must not be kept by mistake.
    count = len(words) - 1 if is_shortened(words[-1]) and fold(words[-1]) not in SUFFIXES else 1
    return Name(" ".join(words[:count]), " ".join(words[count:]))


def is_shortened(family: str) -> bool:
    """Whether this is only an initial or a start, such as "K" or "St."."""
    return (len(family) == 1 and family.isupper()) or (family.endswith(".") and " " not in family)


def is_note(text: str) -> bool:
    """Whether this reads as a title or a total. Ada Class and Ben List are children."""
    words = fold(bare(text)).split()
    return text.endswith(":") or not NOTE_WORDS.isdisjoint(words if len(words) > 2 else words[:1])
