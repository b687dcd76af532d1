"""Dictionary order for names: Ada, Álvaro, bella, Zoe.

SQLite and PostgreSQL each have their own idea of it, and PostgreSQL's depends on how it was installed.
So one table turns a name into a key, in Python and in both databases, and keys compare by code point.
"""

import unicodedata
from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import Func, TextField
from django.dispatch import receiver

# Latin, Greek, Cyrillic and Armenian capitals, then the letters whose marks Unicode does not take apart.
_CAPITALS = [c for c in map(chr, range(0x560)) if c.isupper() and unicodedata.is_normalized("NFKD", c)]
_PLAIN = dict(zip("æðđħıłøœßþς-", "addhiloostσ ", strict=True))
_REPLACED = {c: _PLAIN.get(c.lower(), c.lower()) for c in _CAPITALS} | _PLAIN
_IGNORED = "".join(map(chr, range(0x300, 0x370))) + "'’‘ʻ."
_OLD, _NEW = "".join(_REPLACED), "".join(_REPLACED.values())
_TABLE = str.maketrans(_OLD, _NEW, _IGNORED)


def alphabetical(name: str) -> str:
    """The key to sort by in Python."""
    return unicodedata.normalize("NFKD", name).translate(_TABLE)


class Alphabetical(Func):
    """The key to order by in a query."""

    function = "alphabetical"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, tuple[Any, ...]]:
        name, params = compiler.compile(self.get_source_expressions()[0])
        return f'translate(normalize({name}, NFKD), %s, %s) COLLATE "C"', (*params, _OLD + _IGNORED, _NEW)


BY_NAME: list[Any] = [Alphabetical("name"), "pk"]


@receiver(connection_created)
def _teach_sqlite(connection: Any, **kwargs: Any) -> None:
    """Django has no setting by which to add a function to SQLite."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "alphabetical", 1, lambda name: alphabetical(name or ""), deterministic=True
        )
