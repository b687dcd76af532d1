"""Short codes that people read aloud and type."""

import secrets
import unicodedata

# No vowels, so no words; and none of the look-alikes 0/O, 1/I/L, 2/Z, 5/S, 8/B.
ALPHABET = "CDFGHJKMNPQRTVWXY34679"


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """A code as it is stored, whatever the case, width, spaces, dashes and digits it was typed with."""
    kept = filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())
    return "".join(str(unicodedata.decimal(each, each)) for each in kept)
