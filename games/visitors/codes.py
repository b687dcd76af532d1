"""Short codes that people read aloud and type."""

import secrets

# No vowels, so no words; and none of the look-alikes 0/O, 1/I/L, 2/Z, 5/S, 8/B.
ALPHABET = "CDFGHJKMNPQRTVWXY34679"


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """A code as it is stored, whatever the case, spaces and dashes it was typed with."""
    return "".join(filter(str.isalnum, typed)).upper()
