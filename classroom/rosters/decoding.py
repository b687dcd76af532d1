"""Turns a file's bytes into text.

A class list is too short for statistical detection, which reads "Stéphane" as almost anything. So the old
Latin code pages are judged by whether their words could be spelt in some language, and charset-normalizer
is asked only about other scripts.
"""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from classroom.rosters.errors import RosterError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LATIN_CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1254", "iso8859_2")
OTHER_CODE_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
ALPHABETS = tuple(
    frozenset(letters + letters.upper())
    for letters in (
        "àâæçéèêëîïôœùûü",  # French
        "áéíóúüñ",  # Spanish, Irish
        "áàâãçéêíóôõú",  # Portuguese
        "àèéìòù",  # Italian
        "äöüßé",  # German
        "åäöæøé",  # Nordic languages
        "ąćęłńóśźż",  # Polish
        "áčďéěíľňóřšťúůýž",  # Czech, Slovak
        "čćđšž",  # Croatian
        "áéíóöőúüű",  # Hungarian
        "çğıİöşü",  # Turkish
    )
)
WORD_BYTES = re.compile(rb"[A-Za-z\x80-\xff]+")
# Signs that belong in a list: a hard space, apostrophes, dashes, quotation marks, "Nº" and the like.
SIGNS = re.compile("[\xa0’–—“”«»•º°ª€]")
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Padding, end-of-file marks, byte-order marks of joined files, and a terminal's colours.
DEBRIS = re.compile(r"[\x00\x1a\ufeff]+|\x1b\[[\d;]*m")
SAMPLE_BYTES = 50_000


def decode(data: bytes) -> str:
    try:
        text = DEBRIS.sub("", _decode(data))
    except UnicodeError:
        raise _unknown_encoding() from None
    if CONTROL_CHARACTERS.search(text):
        raise _not_text()
    return _undo_double_encoding(text)


def _decode(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    data = data.removeprefix(codecs.BOM_UTF8)
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(len(data) / 16, 4 * min(even, odd), 1):
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    if re.search(rb"[\x01-\x08]", data):
        raise _not_text()
    with suppress(UnicodeDecodeError):
        return data.decode()
    return _decode_code_page(data)


def _decode_code_page(data: bytes) -> str:
    # Lists joined from two sources can be UTF-8 in some lines only.
    lines = data.splitlines(keepends=True)
    sample = b"".join(line for line in lines if not _is_utf8(line))[:SAMPLE_BYTES]
    words = {word for word in WORD_BYTES.findall(sample) if not word.isascii()}
    if sum(not re.search(rb"[\x80-\xff]{4}", word) for word in words) > len(words) * 0.8:
        misspelt = {
            page: sum(not _could_be_spelt(word.decode(page, "replace")) for word in words)
            for page in LATIN_CODE_PAGES
        }
        best = min(misspelt, key=misspelt.__getitem__)
        if misspelt[best] <= len(words) / 3:
            return "".join(line.decode("utf-8" if _is_utf8(line) else best) for line in lines)
    match = from_bytes(sample, cp_isolation=OTHER_CODE_PAGES).best()
    if match is None or match.coherence < 0.5:
        raise _unknown_encoding()
    return data.decode(match.encoding)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _could_be_spelt(word: str) -> bool:
    if re.search(r"[^\W\d_][–—“”«»•º°ª€][^\W\d_]|’(?![^\W\d_]{2}|s$)[^\W\d_]", word):
        return False
    for part in SIGNS.split(word):
        accented = {letter for letter in part if not letter.isascii()}
        if not any(accented <= alphabet for alphabet in ALPHABETS):
            return False
        if not part.replace("ß", "").isupper() and any(c.isupper() for c in part[1:] if c in accented):
            return False
    return True


def _undo_double_encoding(text: str) -> str:
    """Mends "StÃ©phane": UTF-8 that a spreadsheet opened as Windows text and saved again."""
    with suppress(UnicodeError):
        return text.encode("cp1252").decode()
    return text


def _not_text() -> RosterError:
    return RosterError(_("This is not a text file or a workbook. Use a CSV, text or .xlsx file."))


def _unknown_encoding() -> RosterError:
    return RosterError(
        _("We cannot tell which encoding this file uses. Save it as “CSV UTF-8”, or paste the names instead.")
    )
