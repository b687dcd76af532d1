"""The catalogues under locale/: bringing them up to the source, and finding their faults."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

_NOT_SOURCE = ["tests", "bench", "docs", "dist", "requirements", "static", "test-results"]
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdfr]|%%|%|\{\w*\}")
_MARKUP = re.compile(r"<[^>]*>|[<>]")


def translated_languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_path(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES", "django.po")


def key(entry: polib.POEntry | polib.MOEntry) -> tuple[str, str, str]:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms(entry: polib.POEntry | polib.MOEntry) -> list[str]:
    return [text for _n, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


class _Extractor(makemessages.Command):
    """Django finds the messages. Its merge is left out, since that writes dates and fuzzy guesses."""

    found: polib.POFile

    def write_po_file(self, potfile: str, locale: str) -> None:
        self.found = polib.pofile(potfile)


def source_messages() -> polib.POFile:
    """Needs gettext's programs."""
    extractor = _Extractor()
    with chdir(settings.BASE_DIR):
        call_command(extractor, locale=["en"], ignore_patterns=_NOT_SOURCE, add_location="file", verbosity=0)
    return extractor.found


def refresh(path: Path, source: polib.POFile, plural_forms: str = "nplurals=2; plural=(n != 1);") -> None:
    """Adds new messages untranslated, drops those that have gone, and compiles."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {key(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header
    new.metadata = old.metadata or {
        "Language": path.parent.parent.name,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_forms,
    }
    for message in source:
        entry = known.get(key(message)) or polib.POEntry(
            msgctxt=message.msgctxt,
            msgid=message.msgid,
            msgid_plural=message.msgid_plural,
            msgstr_plural=dict.fromkeys(range(_plural_count(new) if message.msgid_plural else 0), ""),
        )
        entry.flags = [*(["fuzzy"] if entry.fuzzy else []), *message.flags]
        entry.comment, entry.occurrences, entry.obsolete = message.comment, message.occurrences[:1], False
        new.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path), newline="\n")
    new.save_as_mofile(str(path.with_suffix(".mo")))


def faults(path: Path, source: polib.POFile | None = None) -> list[str]:
    """Given no source, it judges the catalogue by itself."""
    if not (path.exists() and path.with_suffix(".mo").exists()):
        return ["the .po or its .mo does not exist"]
    catalogue = polib.pofile(str(path))
    found = [
        f"{fault}: {entry.msgid!r}"
        for entry in catalogue
        for fault in _faults_of(entry, _plural_count(catalogue))
    ]
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    written = {key(entry): forms(entry) for entry in catalogue.translated_entries()}
    if {key(entry): forms(entry) for entry in compiled} != written or compiled.metadata != catalogue.metadata:
        found.append("the .mo differs from the .po")
    if source is not None:
        wanted, held = set(map(key, source)), set(map(key, catalogue))
        found += [f"missing: {msgid!r}" for _context, msgid, _plural in sorted(wanted - held)]
        found += [f"no longer in the source: {msgid!r}" for _context, msgid, _plural in sorted(held - wanted)]
    return found


def _faults_of(entry: polib.POEntry, plural_count: int) -> Iterator[str]:
    if entry.obsolete:
        yield "obsolete"
    elif entry.fuzzy:
        yield "fuzzy"
    elif not all(forms(entry)):
        yield "untranslated"
    elif entry.msgid_plural and len(forms(entry)) != plural_count:
        yield "wrong number of plural forms"
    else:
        originals = [entry.msgid, entry.msgid_plural or entry.msgid]
        # A singular may spell its number out, in either language.
        one, many = (set(_PLACEHOLDER.findall(text)) for text in originals)
        for number, text in enumerate(forms(entry)):
            if not (many if number else one & many) <= set(_PLACEHOLDER.findall(text)) <= one | many:
                yield "placeholders differ"
            if _markup(text) not in map(_markup, originals):
                yield "markup differs"


def _markup(text: str) -> tuple[Counter[str], int]:
    # Templates do not escape a translation, so a straight quotation mark could end an attribute.
    return Counter(_MARKUP.findall(text)), text.count('"')


def _plural_count(catalogue: polib.POFile) -> int:
    found = re.search(r"nplurals=(\d+)", catalogue.metadata.get("Plural-Forms", ""))
    return int(found[1]) if found else 2
