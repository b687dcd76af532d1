"""The few statements that every move and every stream makes, with their SQL put together once.

The ORM builds each query anew, which took more than half of a move's time. Use it everywhere else.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class _Join(NamedTuple):
    model: type[Model]
    parent: int
    """The place, among the query's models, of the one that holds the foreign key."""
    key: Any


class Lookup(Generic[M]):
    """`model.objects.filter(**{by: value}).select_related(*related)`, in the model's own order.

    Name a relation before any that goes through it. `locks` takes the model's rows for update.
    `where` is a further condition in SQL, in which the model's table is `t0`.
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
        columns = (
            f't{place}."{field.column}"'
            for place, join in enumerate(self._joins)
            for field in join.model._meta.concrete_fields
        )
        order = ", ".join(f't0."{_field(model, str(name)).column}"' for name in model._meta.ordering or ())
        self._sql = f"SELECT {', '.join(columns)} FROM {' '.join(tables)}"
        self._sql += f' WHERE t0."{_field(model, by).column}" = %s' + (where and f" AND {where}")
        self._sql += order and f" ORDER BY {order}"
        self._locks = locks

    def __call__(self, value: int | str, *further: int | str) -> list[M]:
        database = connections[DEFAULT_DB_ALIAS]
        locking = self._locks and database.features.has_select_for_update
        with database.cursor() as cursor:
            cursor.execute(self._sql + " FOR NO KEY UPDATE OF t0" * locking, [value, *further])
            return [self._instances(row, database)[0] for row in cursor.fetchall()]

    def _instances(self, row: Sequence[Any], database: Database) -> list[Any]:
        made: list[Any] = []
        for model, parent, key in self._joins:
            width = len(model._meta.concrete_fields)
            is_there = key is None or (made[parent] and getattr(made[parent], key.attname) is not None)
            made.append(_instance(model, list(row[:width]), database) if is_there else None)
            if key and made[parent]:
                key.set_cached_value(made[parent], made[-1])
            row = row[width:]
        return made


def insert(row: Model) -> None:
    """`row.save()`, for a new row whose id the database gives."""
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(row))
    is_sqlite = database.vendor == "sqlite"
    with database.cursor() as cursor:
        cursor.execute(sql if is_sqlite else f'{sql} RETURNING "id"', _values(row, fields, database))
        row.pk = cursor.lastrowid if is_sqlite else cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str, **additions: float) -> None:
    """`row.save(update_fields=names)`. The additions are made in the database, so that none is ever lost."""
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _updating(type(row), names, tuple(additions))
    with database.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, database), *additions.values(), row.pk])


def select_many(columns: str, source: str, params: Sequence[Any] = ()) -> list[Sequence[Any]]:
    """Hundreds of rows of plain values. SQLite packs them into one, for a busy thread would hold up each."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor != "sqlite":
            cursor.execute(f"SELECT {columns} FROM {source}", params)
            return list(cursor.fetchall())
        cursor.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", params)
        return list(json.loads(cursor.fetchone()[0]))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def listed(ids: Iterable[int]) -> str:
    """For `IN`. The ORM takes longer to list hundreds of ids than the database takes to answer."""
    return f"({','.join(f'{each:d}' for each in ids) or 'NULL'})"


def _values(row: Model, fields: Sequence[Any], database: Database) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def _instance(model: type[Model], values: list[Any], database: Database) -> Model:
    for place, column, convert in _converters(model, database.vendor):
        values[place] = convert(values[place], column, database)
    # As unpickling does. `Model.from_db` sends signals, of which we have none, and is far slower.
    row = model.__new__(model)
    vars(row).update(zip(_attribute_names(model), values, strict=True))
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _attribute_names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model], vendor: str) -> list[tuple[int, Any, Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{each.column}"' for each in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', fields


@cache
def _updating(model: type[Model], names: tuple[str, ...], added: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [_field(model, name) for name in names]
    changes = [f'"{each.column}" = %s' for each in fields]
    changes += ['"{0}" = "{0}" + %s'.format(_field(model, name).column) for name in added]
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(changes)} WHERE "id" = %s', fields


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)
