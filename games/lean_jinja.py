"""Jinja with less work at run time. Its general machinery made a third of all a move's calls.

Templates may use no macro, and the one function that is given the context sees no loop's variables.
"""

from collections.abc import Mapping, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup, escape

_escaped_text = lru_cache(maxsize=4096, typed=True)(escape)


def _escape(value: object) -> str:
    """`markupsafe.escape` makes a new object even of what is markup already."""
    if type(value) is Markup:
        return value
    return _escaped_text(value) if type(value) in (str, int) else escape(value)


class _Values(dict[str, Any]):
    def __missing__(self, name: str) -> object:
        return missing


class _Context(Context):
    """One dictionary holds what a template was given and what it sets."""

    def __init__(self, environment: Environment, parent: dict[str, Any], *args: Any, **named: Any) -> None:
        super().__init__(environment, parent, *args, **named)
        self._hold(_Values(parent))

    def _hold(self, values: _Values) -> None:
        vars(self).update(parent=values, vars=values, resolve_or_missing=values.__getitem__)

    def get_all(self) -> dict[str, Any]:
        return self.vars

    def derived(self, locals: Mapping[str, Any] | None = None) -> "_Context":
        made, values = object.__new__(_Context), _Values(self.vars)
        values.update(each for each in (locals or {}).items() if each[1] is not missing)
        vars(made).update(vars(self))
        made._hold(values)
        return made

    def call(self, function: Any, /, *args: Any, **named: Any) -> Any:
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(self, *args) if hasattr(function, "jinja_pass_arg") else function(*args, **named)


class _CodeGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class LeanEnvironment(Environment):
    context_class = _Context
    code_generator_class = _CodeGenerator
    escape = staticmethod(_escape)

    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which every include would walk in Python."""
        return {**self.globals, **(own or {})}
