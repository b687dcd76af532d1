"""The few statements that every move and every stream makes, with their SQL put together once.

The ORM builds each query anew, which took more than half of a move's time. Large batches are written
here too, since every move waits for them on SQLite. Use the ORM everywhere else.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime
from functools import cache
from types import GenericAlias
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model
from django.db.models.base import ModelState

from games.storage.statements import run, this_threads_database

M = TypeVar("M", bound=Model)
BATCH = 500
"""Rows to a statement. SQLite takes 32,766 values."""

_TYPES: dict[str, Any] = {
    "BooleanField": bool,
    "DateField": date,
    "DateTimeField": datetime,
    "FloatField": float,
}
"""Of the fields that JSON does not bring back as they were."""
_SQLITE_COLUMNS = {"DateTimeField": "{} || 'Z'", "JSONField": "json({})"}


class _Join(NamedTuple):
    model: type[Model]
    parent: int
    """The place, among the query's models, of the one that holds the foreign key."""
    key: Any


class _Written(NamedTuple):
    attribute: str
    adapt: Callable[[Any, Database], Any] | None


class Lookup(Generic[M]):
    """`model.objects.filter(**{by: value}).select_related(*related)`, in the model's own order.

    Name a relation before any that goes through it. `locks` takes the model's rows for update.
    `where` is a further condition in SQL, in which the model's table is `t0` and values go by name.

    A row comes as one JSON value. Python's SQLite driver gives way to other threads at every column,
    and Django converts each date in Python.
    """

    def __init__(self, model: type[M], by: str, *related: str, locks: bool = False, where: str = "") -> None:
        self._joins = [_Join(model, 0, None)]
        tables = [f'"{model._meta.db_table}" t0']
        for place, path in enumerate(related, 1):
            through, _, name = path.rpartition("__")
            parent = related.index(through) + 1 if through else 0
            key = _field(self._joins[parent].model, name)
            self._joins.append(_Join(key.related_model, parent, key))
            tables.append(
                f'LEFT JOIN "{key.related_model._meta.db_table}" t{place} '
                f'ON t{place}."{key.target_field.column}" = t{parent}."{key.column}"'
            )
        order = ", ".join(f't0."{_field(model, str(name)).column}"' for name in model._meta.ordering or ())
        source = f'FROM {" ".join(tables)} WHERE t0."{_field(model, by).column}" = %(value)s'
        source += (where and f" AND {where}") + (order and f" ORDER BY {order}")
        self._sql = {
            "sqlite": f"SELECT {self._packed('json_array', _SQLITE_COLUMNS)} {source}",
            "postgresql": f"SELECT {self._packed('json_build_array', {})}::text {source}"
            + " FOR NO KEY UPDATE OF t0" * locks,
        }
        shape: Any = GenericAlias(tuple, tuple(_shape(join.model) for join in self._joins))
        # Not strict, since SQLite's booleans are numbers.
        self._decode = msgspec.json.Decoder(shape, strict=False).decode

    def __call__(self, value: int | str, **further: int | str) -> list[M]:
        database = this_threads_database()
        found, _ = run(database, self._sql[database.vendor], {"value": value, **further})
        return [self._instances(self._decode(row))[0] for (row,) in found]

    def _packed(self, array: str, forms: dict[str, str]) -> str:
        def columns(place: int, model: type[Model]) -> str:
            return ",".join(
                forms.get(field.get_internal_type(), "{}").format(f't{place}."{field.column}"')
                for field in model._meta.concrete_fields
            )

        each_model = (f"{array}({columns(place, join.model)})" for place, join in enumerate(self._joins))
        return f"{array}({','.join(each_model)})"

    def _instances(self, row: Sequence[Sequence[Any]]) -> list[Any]:
        made: list[Any] = []
        for (model, parent, key), values in zip(self._joins, row, strict=True):
            is_there = key is None or (made[parent] and vars(made[parent])[key.attname] is not None)
            made.append(_instance(model, values) if is_there else None)
            if key and made[parent]:
                made[parent]._state.fields_cache[key.name] = made[-1]
        return made


def insert(row: Model) -> None:
    """`row.save()`, for a new row whose id the database gives."""
    database, (sql, fields) = this_threads_database(), _insertion(type(row))
    is_sqlite = database.vendor == "sqlite"
    found, cursor = run(
        database, sql if is_sqlite else f'{sql} RETURNING "id"', _values(row, fields, database)
    )
    row.pk = cursor.lastrowid if is_sqlite else found[0][0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str, **additions: float) -> bool:
    """`row.save(update_fields=names)`. The additions are made in the database, so that none is ever lost.

    Says whether the row was still there.
    """
    database, (sql, fields) = this_threads_database(), _updating(type(row), names, tuple(additions))
    _, cursor = run(database, sql, [*_values(row, fields, database), *additions.values(), row.pk])
    return bool(cursor.rowcount)


def insert_many(new: Sequence[Model]) -> None:
    """`bulk_create`, without its work for each value. Set a foreign key after its row has been saved."""
    database = this_threads_database()
    for start in range(0, len(new), BATCH):
        batch, (sql, fields) = new[start : start + BATCH], _insertion(type(new[0]))
        more = f", ({', '.join(['%s'] * len(fields))})" * (len(batch) - 1)
        values = [value for row in batch for value in _values(row, fields, database)]
        with database.cursor() as cursor:
            cursor.execute(f'{sql}{more} RETURNING "id"', values)
            # Ids rise in the order of the rows, whatever order they are returned in.
            for row, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def insert_values(model: type[Model], names: Sequence[str], values: Sequence[Sequence[Any]]) -> None:
    """For thousands of rows of plain values, whose ids nobody needs. Call it in a transaction."""
    columns = ", ".join(f'"{_field(model, name).column}"' for name in names)
    places = ", ".join(["%s"] * len(names))
    if values:
        with this_threads_database().cursor() as cursor:
            cursor.executemany(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', values)


def update_each(changed: Sequence[Model], *names: str) -> None:
    """`bulk_update`, which builds an expression for every value. Call it in a transaction."""
    if changed:
        database, (sql, fields) = this_threads_database(), _updating(type(changed[0]), names, ())
        with database.cursor() as cursor:
            cursor.executemany(sql, [[*_values(row, fields, database), row.pk] for row in changed])


def select_many(columns: str, source: str, params: Sequence[Any] = ()) -> list[Sequence[Any]]:
    """Hundreds of rows of plain values. SQLite packs them into one, for a busy thread would hold up each."""
    database = this_threads_database()
    with database.cursor() as cursor:
        if database.vendor != "sqlite":
            cursor.execute(f"SELECT {columns} FROM {source}", params)
            return list(cursor.fetchall())
        cursor.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", params)
        return list(msgspec.json.decode(cursor.fetchone()[0]))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def listed(ids: Iterable[int]) -> str:
    """For `IN`. The ORM takes longer to list hundreds of ids than the database takes to answer."""
    return f"({','.join(f'{each:d}' for each in ids) or 'NULL'})"


def _values(row: Model, fields: Sequence[_Written], database: Database) -> list[Any]:
    held = vars(row)
    return [adapt(held[name], database) if adapt else held[name] for name, adapt in fields]


def _written(fields: Iterable[Any]) -> list[_Written]:
    return [_Written(each.attname, _adapter(each)) for each in fields]


def _adapter(field: Any) -> Callable[[Any, Database], Any] | None:
    """The drivers take most values as they are."""
    if (kind := field.get_internal_type()) == "DateTimeField":
        return _moment
    return field.get_db_prep_save if kind in ("DateField", "JSONField") else None


def _moment(value: datetime | None, database: Database) -> object:
    """What the field's own `get_db_prep_save` gives, in a tenth of the calls."""
    return str(value.astimezone(UTC).replace(tzinfo=None)) if value and database.vendor == "sqlite" else value


def _shape(model: type[Model]) -> Any:
    kinds = (field.get_internal_type() for field in model._meta.concrete_fields)
    return GenericAlias(tuple, tuple(_TYPES[kind] | None if kind in _TYPES else Any for kind in kinds))


def _instance(model: type[Model], values: Sequence[Any]) -> Model:
    # As unpickling does. `Model.from_db` sends signals, of which we have none, and is far slower.
    row = model.__new__(model)
    vars(row).update(zip(_attribute_names(model), values, strict=True))
    row._state = ModelState()
    vars(row._state).update(adding=False, db=DEFAULT_DB_ALIAS, fields_cache={})
    return row


@cache
def _attribute_names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _insertion(model: type[Model]) -> tuple[str, list[_Written]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{each.column}"' for each in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', _written(fields)


@cache
def _updating(
    model: type[Model], names: tuple[str, ...], added: tuple[str, ...]
) -> tuple[str, list[_Written]]:
    fields = [_field(model, name) for name in names]
    changes = [f'"{each.column}" = %s' for each in fields]
    changes += ['"{0}" = "{0}" + %s'.format(_field(model, name).column) for name in added]
    table, key = model._meta.db_table, _field(model, "pk").column
    return f'UPDATE "{table}" SET {", ".join(changes)} WHERE "{key}" = %s', _written(fields)


def _field(model: type[Model], name: str) -> Any:
    return model._meta.pk if name == "pk" else model._meta.get_field(name)
