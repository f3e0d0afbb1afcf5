"""Full addresses, for commands that a visitor copies from a page."""

from django import template
from django.urls import reverse

from ladder.web.links import absolute_url

register = template.Library()


@register.simple_tag(takes_context=True)
def full_url(context: template.Context, name: str) -> str:
    return absolute_url(context["request"], reverse(name))
