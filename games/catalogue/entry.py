"""What the site needs to know of a game besides its rules: its words and its table's defaults."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from games.engine import GAMES, AnyRules

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class HouseRule:
    name: str
    """A field of the engine's options."""
    label: StrOrPromise
    choices: Mapping[int, StrOrPromise] = field(default_factory=dict)
    """Empty for a rule that is simply on or off."""


@dataclass(frozen=True)
class Line:
    """What the table says of an event. Either may hold %(card)s and %(suit)s."""

    other: StrOrPromise
    """Follows a player's name: "took %(card)s"."""
    own: StrOrPromise = ""
    source: str = ""
    target: str = ""
    """The zones of the table that a card flies between, where {seat} and {place} are the event's."""


@dataclass(frozen=True)
class Game:
    slug: str
    title: StrOrPromise
    blurb: StrOrPromise
    practises: StrOrPromise
    minutes: int
    """About how long a usual game takes."""
    usual_seats: int
    cover: str
    """The cards that picture it in the chooser."""
    house_rules: tuple[HouseRule, ...]
    lines: Mapping[str, Line]
    """By event kind. Events of other kinds pass without a word."""
    present: Callable[[Any, bool], Mapping[str, Any]] = lambda view, has_added: {}
    """What the game's template needs besides the view. It may hold a total only once the child has added."""
    script: str = ""
    """A module under `static/`, for a table that needs more than taps on buttons."""
    variant_of: Game | None = None
    """A game whose table this one extends, and whose styles it needs."""
    shared_styles: tuple[str, ...] = ()
    """Stylesheets under `static/` that it has in common with games of its kind."""
    is_luck: bool = False
    """Whether every choice is blind, so that a bot's strength means nothing and its moves are no story."""

    @property
    def stylesheets(self) -> list[str]:
        shared = self.variant_of.stylesheets if self.variant_of else self.shared_styles
        return [*shared, f"css/games/{self.slug}.css"]

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.slug]
