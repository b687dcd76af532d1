from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("components/demo_notice.html")
def demo_notice() -> dict[str, bool]:
    return {"is_demo": settings.DEMO}
