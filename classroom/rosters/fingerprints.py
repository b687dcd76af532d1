"""Recognises a listed name again without keeping it.

The hashes are keyed with the site's secret, so the database alone does not give a family name away.
"""

import re
import unicodedata
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from classroom.rosters.names import Name, is_shortened


class Fingerprint(NamedTuple):
    whole: str = ""
    given: str = ""
    family: str = ""

    @classmethod
    def of(cls, name: Name) -> "Fingerprint":
        # In any order, since two lists may divide or order one name differently.
        words = sorted(map(spelling, re.split(r"[\s-]+", str(name))))
        family = _hash(spelling(name.family))[:4] if name.family and not is_shortened(name.family) else ""
        return cls(_hash(" ".join(words)), _hash(spelling(name.given)), family)

    @classmethod
    def from_key(cls, key: str) -> "Fingerprint":
        """Empty for a key made under another secret, whose hashes could never match."""
        secret, *parts = key.split(":")
        return cls(*parts) if secret == _hash("") else cls()

    @property
    def key(self) -> str:
        return ":".join((_hash(""), *self))


def spelling(text: str) -> str:
    """Ignores case, punctuation and accents, but not the vowel signs of other scripts."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LMN")


def _hash(text: str) -> str:
    return salted_hmac("classroom.rosters", text, algorithm="sha256").hexdigest()[:8]
