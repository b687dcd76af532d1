"""The lean environment draws just what Jinja's own would."""

from functools import cache

import pytest
from jinja2 import DictLoader, Environment
from markupsafe import Markup

from games import fragments
from games.catalogue import CATALOGUE
from games.lean_jinja import LeanEnvironment
from games.play.loading import load
from games.play.screen import screen
from tests.factories import PlayerFactory
from tests.tables import Sitter


@cache
def jinjas_own():
    made = fragments.environment("en").overlay(cache_size=-1)
    made.__class__ = Environment
    return made


@pytest.mark.django_db
@pytest.mark.parametrize("slug", [slug for slug, game in CATALOGUE.items() if not game.rules.is_race])
def test_a_games_screens_are_those_of_jinjas_own_environment(slug):
    sitter = Sitter.alone(slug, player=PlayerFactory(name="<Zoë & 'Al'>"))
    name = f"games/{slug}/table.jinja"
    for _ in range(25):
        loaded = load(sitter.table.pk)
        values = screen(loaded, loaded.seats[0])
        assert fragments.render_fragment(name, values) == jinjas_own().get_template(name).render(values)
        if 'id="play-again"' in sitter.html:
            break
        sitter.take_a_step()


def test_escaping_and_scopes_are_jinjas_own():
    templates = {
        "base": "{% for x in xs %}{% block each scoped %}{{ x }}{% endblock %}{% endfor %}[{{ x }}{{ set }}]",
        "part": "{% set inner = 1 %}{{ x }}{{ set }}{{ inner }}",
        "page": '{% extends "base" %}{% set set = "<" %}'
        '{% block each %}{{ super() }}{% include "part" %}{{ inner }}|{% endblock %}',
    }
    values = {"xs": ["<b>", Markup("<b>"), "<b>", 1, True, 1.0, None, ["'"]]}
    lean, own = (
        kind(loader=DictLoader(templates), autoescape=True).get_template("page").render(values)
        for kind in (LeanEnvironment, Environment)
    )
    assert lean == own
    assert lean.startswith("&lt;b&gt;&lt;b&gt;&lt;1|<b><b>&lt;1|")
