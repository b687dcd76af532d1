from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.servers import manage

CASES = Path(__file__).parent / "cases"


def test_it_prints_the_children_and_reports_other_rows_apart(capsys):
    call_command("import_roster", CASES / "canvas.csv", "--check")
    printed = capsys.readouterr()
    assert printed.out == "Ada Lindqvist\nStéphane Okoro\nMei Tan\n"
    assert "row 7 (A test account): Student, Test" in printed.err


def test_the_sample_roster_is_a_class_of_28(capsys, settings):
    call_command("import_roster", settings.BASE_DIR / "seeds" / "sample-roster.csv", "--check")
    assert len(capsys.readouterr().out.splitlines()) == 28


@pytest.mark.parametrize(("file", "cause"), [("empty.csv", "is empty"), ("missing.csv", "Cannot read")])
def test_it_fails_with_the_cause(file, cause):
    with pytest.raises(CommandError, match=cause) as failure:
        call_command("import_roster", CASES / file, "--check")
    assert failure.value.returncode == 1


def test_names_come_through_where_the_locale_is_plain_ascii():
    result = manage("import_roster", CASES / "canvas.csv", "--check", PYTHONIOENCODING="ascii")
    assert result.stdout == "Ada Lindqvist\nStéphane Okoro\nMei Tan\n"
