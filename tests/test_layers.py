import re

from tests.servers import ROOT


def test_the_games_know_only_the_doors_of_the_classroom_that_the_architecture_lists():
    files = [*ROOT.glob("games/**/*.py"), *ROOT.glob("templates/games/**/*.*")]
    named = {
        name for path in files for name in re.findall(r"""["']classroom[:/]([\w./-]+)""", path.read_text())
    }
    assert named == {"join", "my-games", "family", "company", "languages/switch.html"}
