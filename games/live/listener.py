"""One open page, and what it has been told."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

_VERSION = re.compile(r' data-version="\d+"')


class News(StrEnum):
    SCREEN = "screen"
    PAUSED = "paused"
    """Its data is "yes" or "no"."""
    CALLED = "called"
    """The room has been gathered, and this player has not yet come."""
    SIGNED_OUT = "signed-out"
    CROWDED = "crowded"
    """The player has too many streams, so this page is to poll."""
    PING = "ping"


LAST_NEWS = {News.SIGNED_OUT, News.CROWDED}


@dataclass(eq=False, slots=True)
class Listener:
    player_id: int
    sign_in_version: int
    session_key: str
    signed_in_until: float
    language: str
    site: str
    table_id: int | None
    follows_table: bool
    """False for a table that only this player's own taps change."""
    company_ids: tuple[int, ...] = ()
    """The children who share the device, and are here as much as its player is."""
    tell: Callable[[News, str], None] = lambda news, data: None
    version: int | None = None
    digest: str = ""
    paused: bool | None = None
    called: bool = False
    is_open: bool = True

    @property
    def is_watching(self) -> bool:
        """A table that it does not follow is sent only at first, and when the room is paused or resumed."""
        return self.is_open and self.table_id is not None and (self.follows_table or self.version is None)

    def show(self, html: str) -> None:
        if (digest := digest_of(html)) != self.digest:
            self.digest = digest
            self.tell(News.SCREEN, html)

    def hear_of_room(self, *, paused: bool, called: bool) -> None:
        if paused != self.paused:
            self.tell(News.PAUSED, "yes" if paused else "no")
        if called and not self.called:
            self.tell(News.CALLED, "")
        self.paused, self.called = paused, called


def digest_of(html: str) -> str:
    """The same for two screens that differ only in their version."""
    return hashlib.blake2b(_VERSION.sub("", html, count=1).encode(), digest_size=8).hexdigest()
