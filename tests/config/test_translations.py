import polib
import pytest
from django.utils import dates, translation

from config import translations


def catalogue_with(tmp_path, **entry):
    path = tmp_path / "es" / "LC_MESSAGES" / "django.po"
    source = polib.POFile()
    source.append(polib.POEntry(msgid="Well done, <b>%(name)s</b>"))
    translations.refresh(path, source)
    written = polib.pofile(str(path))
    vars(written[0]).update(entry)
    written.save()
    translations.refresh(path, source)
    return path, source


@pytest.mark.parametrize(
    ("entry", "faults"),
    [
        ({"msgstr": "Muy bien, <b>%(name)s</b>"}, []),
        ({}, ["untranslated"]),
        ({"msgstr": "Muy bien, <b>%(name)s</b>", "flags": ["fuzzy"]}, ["fuzzy"]),
        ({"msgstr": "Muy bien, <b>%(nombre)s</b>"}, ["placeholders differ"]),
        ({"msgstr": "Muy bien, <b>%(name)s"}, ["markup differs"]),
    ],
)
def test_a_faulty_translation_is_named(tmp_path, entry, faults):
    found = translations.faults(*catalogue_with(tmp_path, **entry))
    assert [fault.partition(":")[0] for fault in found] == faults


def test_changed_words_and_a_stale_compiled_file_are_found(tmp_path):
    path, source = catalogue_with(tmp_path, msgstr="Muy bien, <b>%(name)s</b>")
    source[0].msgid = "Good work"
    path.write_text(path.read_text().replace("Muy bien", "Bravo"))
    found = [fault.partition(":")[0] for fault in translations.faults(path, source)]
    assert found == ["the .mo differs from the .po", "missing", "no longer in the source"]


@pytest.mark.parametrize("language", translations.translated_languages())
def test_the_shipped_catalogues_are_whole_and_compiled(language):
    assert translations.faults(translations.po_path(language)) == []


@pytest.mark.parametrize("language", translations.translated_languages())
def test_no_word_of_ours_replaces_one_of_djangos_days_or_months(language):
    """As a picture called "Sun" would, without a context."""
    ours = {entry.msgid for entry in polib.pofile(str(translations.po_path(language))) if not entry.msgctxt}
    with translation.override(None):
        names = (dates.WEEKDAYS, dates.WEEKDAYS_ABBR, dates.MONTHS, dates.MONTHS_3)
        assert not ours & {str(name) for each in names for name in each.values()}
