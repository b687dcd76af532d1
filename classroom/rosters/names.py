"""What can be a name, and where its given part ends and its family part begins."""

import re
import unicodedata
from dataclasses import dataclass

from classroom.rosters.folding import fold, phrases
from classroom.rosters.given_names import starts_with_given_name

PUNCTUATION = frozenset(" -‐‑–'’‘`´.,·・\u200c\u200d")
LIST_MARKER = re.compile(r"^(?:[(#]?\d{1,4}(?:\s?[.):\-–]+\s*|\s+)|[-–—*]\s+|[•·▪◦●☐]\s*|-(?=\w))")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*@[^<>]*>|(?<= )[\"“][^\"“”]*[\"”]|(?<= )\S+@\S+$|\*+$")
EMOJI = re.compile("(?:[\u2600-\u27bf\u2b50\U0001f300-\U0001faff][\u200d\ufe0f]*)+")
SUFFIXES = phrases("jr, sr, ii, iii, iv")
# Vietnamese names begin with the family name, which many children share.
LEADING_FAMILY_NAMES = phrases("nguyễn, trần, lê, phạm, huỳnh, hoàng, phan, vũ, võ, đặng, bùi, đỗ, ngô")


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
    text = bare(cell[:200])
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
        count = _given_word_count(words[::-1])
        return Name(" ".join(words[-count:]), " ".join(words[:-count]))
    if fold(words[0]) in LEADING_FAMILY_NAMES or unicodedata.east_asian_width(first[0]) == "W":
        return Name(first)
    count = _given_word_count(words)
    return Name(" ".join(words[:count]), " ".join(words[count:]))


def _given_word_count(words: list[str]) -> int:
    return 2 if len(words) > 2 and starts_with_given_name(words[1]) else 1
