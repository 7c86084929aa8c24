from collections.abc import Container
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int = 50) -> "Page[Any]":
    """The page that `?page=` asks for, or the nearest one that exists."""
    return Paginator(items, size).get_page(request.GET.get("page"))


def sort_of(request: HttpRequest, keys: Container[str], default: str) -> str:
    """The order that `?sort=` asks for: a key, with a minus for descending."""
    asked = request.GET.get("sort", "")
    return asked if asked.removeprefix("-") in keys else default
