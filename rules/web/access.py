"""Every view declares who may use it. One that does not is never served."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


def declare[V: Callable[..., Any]](view: V, access: str) -> V:
    view.access = access  # type: ignore[attr-defined]
    return view


def public[V: Callable[..., Any]](view: V) -> V:
    """Open to anyone. A view that guards itself with a token in its address is public too."""
    return declare(view, "public")


class DeclaredAccess(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        if not hasattr(view, "access"):
            raise ImproperlyConfigured(f"{view.__module__}.{view.__name__} does not say who may use it.")
