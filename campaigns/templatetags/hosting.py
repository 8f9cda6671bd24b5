from django import template
from django.template import Context

from campaigns.hosting.phones import Reach, reach

register = template.Library()


@register.simple_tag(takes_context=True)
def server_reach(context: Context) -> Reach | None:
    return reach(context.get("request"))
