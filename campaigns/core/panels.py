"""Forms that open over the page, where no live update can disturb them."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse

from campaigns.core.viewer import Viewer
from campaigns.core.views import show
from rules.values import Value
from rules.web.controls import controls


def form_panel(
    viewer: Viewer,
    title: str,
    post: str,
    model: type[Value],
    values: Mapping[str, Any] | None = None,
    *,
    template: str = "parts/form_panel.html",
    **context: Any,
) -> HttpResponse:
    """A panel that asks for a model's fields. The template also takes `help`, `submit` and `preview`."""
    scene = context.pop("scene", None) or viewer.campaign.game.scene()
    return show(viewer, template, title=title, post=post, controls=controls(model, values, scene), **context)
