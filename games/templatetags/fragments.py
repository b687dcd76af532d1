from typing import Any

from django import template

from games.fragments import render_fragment

register = template.Library()


@register.simple_tag(takes_context=True)
def fragment(context: Any, name: str, **values: Any) -> str:
    """`{% include %}` for a piece of a table, which is a Jinja template."""
    return render_fragment(name, context.flatten() | values)
