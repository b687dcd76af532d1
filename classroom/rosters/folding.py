import re
import unicodedata


def fold(text: str) -> str:
    """Text as it is looked up in word lists: lower case, with no accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters)))


def phrases(text: str) -> frozenset[str]:
    """A word list, written with commas."""
    return frozenset(fold(phrase) for phrase in text.split(","))
